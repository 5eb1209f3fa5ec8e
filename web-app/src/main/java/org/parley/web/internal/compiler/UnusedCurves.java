package org.parley.web.internal.compiler;

import java.util.Set;
import org.teavm.model.BasicBlock;
import org.teavm.model.ClassHolder;
import org.teavm.model.ClassHolderTransformer;
import org.teavm.model.ClassHolderTransformerContext;
import org.teavm.model.Instruction;
import org.teavm.model.MethodHolder;
import org.teavm.model.emit.ProgramEmitter;
import org.teavm.model.instructions.ConstructInstruction;

/** Bouncy Castle's tables of named curves would bring in the code of them all, a fifth of the client. Asking for one that is left out throws. */
public final class UnusedCurves implements ClassHolderTransformer {
    private static final Set<String> USED = Set.of(
            "org.bouncycastle.math.ec.custom.sec.SecP256K1Curve",
            "org.bouncycastle.math.ec.custom.sec.SecP256R1Curve",
            "org.bouncycastle.math.ec.custom.sec.SecP384R1Curve");

    @Override
    public void transformClass(ClassHolder type, ClassHolderTransformerContext context) {
        if ("org.bouncycastle.asn1.x9.X9ECParametersHolder".equals(type.getParent())
                && type.getMethods().stream().noneMatch(UnusedCurves::makesUsedCurve)) {
            type.getMethods().stream()
                    .filter(method -> method.getName().startsWith("create"))
                    .forEach(method -> ProgramEmitter.create(method, context.getHierarchy())
                            .construct(UnsupportedOperationException.class)
                            .raise());
        }
    }

    private static boolean makesUsedCurve(MethodHolder method) {
        for (BasicBlock block : method.getProgram().getBasicBlocks()) {
            for (Instruction instruction : block) {
                if (instruction instanceof ConstructInstruction made && USED.contains(made.getType())) {
                    return true;
                }
            }
        }
        return false;
    }
}
