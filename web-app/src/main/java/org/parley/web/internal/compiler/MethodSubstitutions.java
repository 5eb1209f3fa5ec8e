package org.parley.web.internal.compiler;

import java.time.ZoneId;
import java.time.zone.ZoneRules;
import java.util.Locale;
import java.util.SortedMap;
import java.util.stream.IntStream;
import org.parley.web.internal.platform.JdkMethods;
import org.teavm.model.AccessLevel;
import org.teavm.model.BasicBlock;
import org.teavm.model.ClassHolder;
import org.teavm.model.ClassHolderTransformer;
import org.teavm.model.ClassHolderTransformerContext;
import org.teavm.model.ElementModifier;
import org.teavm.model.Instruction;
import org.teavm.model.MethodDescriptor;
import org.teavm.model.MethodHolder;
import org.teavm.model.MethodReference;
import org.teavm.model.emit.ProgramEmitter;
import org.teavm.model.emit.ValueEmitter;
import org.teavm.model.instructions.InvokeInstruction;

/** Mends single methods of TeaVM's class library, mostly by having them call their namesakes in {@link JdkMethods}. */
public final class MethodSubstitutions implements ClassHolderTransformer {
    @Override
    public void transformClass(ClassHolder type, ClassHolderTransformerContext context) {
        switch (type.getName()) {
            case "java.lang.String" -> {
                MethodHolder method = type.getMethod(new MethodDescriptor("toLowerCase", Locale.class, String.class));
                ProgramEmitter body = ProgramEmitter.create(method, context.getHierarchy());
                body.invoke(JdkMethods.class, "toLowerCase", String.class, body.var(0, String.class))
                        .returnValue();
            }
            case "java.security.SecureRandom" -> {
                MethodHolder method = type.getMethod(new MethodDescriptor("nextBytes", byte[].class, void.class));
                ProgramEmitter body = ProgramEmitter.create(method, context.getHierarchy());
                body.invoke(JdkMethods.class, "nextBytes", body.var(1, byte[].class))
                        .exit();
            }
            case "java.time.zone.ZoneRulesProvider" -> {
                MethodHolder method =
                        type.getMethod(new MethodDescriptor("getRules", String.class, boolean.class, ZoneRules.class));
                ProgramEmitter body = ProgramEmitter.create(method, context.getHierarchy());
                body.invoke(
                                "java.time.zone.BrowserZoneRules",
                                "named",
                                method.getResultType(),
                                body.var(1, String.class))
                        .returnValue();
            }
            case "java.time.ZoneId" ->
                ProgramEmitter.create(
                                type.getMethod(new MethodDescriptor("systemDefault", ZoneId.class)),
                                context.getHierarchy())
                        .invoke(JdkMethods.class, "systemDefault", ZoneId.class)
                        .returnValue();
            case "java.util.regex.UnicodeCategory", "java.util.regex.UnicodeCategoryScope" ->
                keepWholeCodePoint(type.getMethod(new MethodDescriptor("contains", int.class, boolean.class)));
            case "java.lang.Math" -> add(type, context, "multiplyHigh", long.class, long.class, long.class);
            case "java.util.Collections" ->
                add(type, context, "unmodifiableSortedMap", SortedMap.class, SortedMap.class);
            default -> {}
        }
    }

    /** TeaVM's patterns look up the category of a code point's lower 16 bits. */
    private static void keepWholeCodePoint(MethodHolder method) {
        for (BasicBlock block : method.getProgram().getBasicBlocks()) {
            for (Instruction instruction : block) {
                if (instruction instanceof InvokeInstruction call
                        && call.getMethod().getName().equals("getType")) {
                    call.setMethod(new MethodReference(Character.class, "getType", int.class, int.class));
                    call.setArguments(method.getProgram().variableAt(1));
                }
            }
        }
    }

    /** A static method. Its signature ends with the result. */
    private static void add(
            ClassHolder type, ClassHolderTransformerContext context, String name, Class<?>... signature) {
        MethodHolder method = new MethodHolder(new MethodDescriptor(name, signature));
        method.setLevel(AccessLevel.PUBLIC);
        method.getModifiers().add(ElementModifier.STATIC);
        type.addMethod(method);
        ProgramEmitter body = ProgramEmitter.create(method, context.getHierarchy());
        ValueEmitter[] arguments = IntStream.range(1, signature.length)
                .mapToObj(place -> body.var(place, signature[place - 1]))
                .toArray(ValueEmitter[]::new);
        body.invoke(new MethodReference(JdkMethods.class, name, signature), arguments)
                .returnValue();
    }
}
