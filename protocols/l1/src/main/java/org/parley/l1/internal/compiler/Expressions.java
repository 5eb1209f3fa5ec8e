package org.parley.l1.internal.compiler;

import static java.util.stream.Collectors.joining;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.parley.crypto.spi.Lists;
import org.parley.l1.internal.library.Inputs;
import org.parley.l1.internal.runtime.Program;
import org.parley.l1.internal.syntax.Expr;
import org.parley.l1.internal.syntax.Position;
import org.parley.l1.internal.syntax.Type;
import org.parley.l1.spi.Builtins;
import org.parley.l1.spi.SourceException;
import org.parley.l1.spi.Translation;

/** Checks expressions in one scope, and turns them into Java. */
record Expressions(Unit unit, Routine routine, Scope scope) {
    private static final int MAX_PLAIN_CHOICES = 4;

    Code value(Expr expression, Type wanted) {
        if (expression instanceof Expr.Elements list && wanted.isArray()) {
            String elements = list.elements().stream()
                    .map(element -> value(element, wanted.element()).java())
                    .collect(joining(", "));
            return Code.primary("new " + Code.spelling(wanted) + " {" + elements + "}", wanted);
        }
        return value(expression).to(wanted, expression.at());
    }

    /** A call or an assignment, whose value is not needed. */
    String effect(Expr expression) {
        return (expression instanceof Expr.Call call ? call(call, false) : value(expression)).java();
    }

    private Code value(Expr expression) {
        if (expression instanceof Expr.Numeral number) {
            return numeral(number.value());
        } else if (expression instanceof Expr.Text text) {
            return Code.primary(Code.quote(text.value()), Type.STRING);
        } else if (expression instanceof Expr.Truth truth) {
            return Code.primary(String.valueOf(truth.value()), Type.BOOL);
        } else if (expression instanceof Expr.Name name) {
            return use(variable(name));
        } else if (expression instanceof Expr.Index index) {
            return element(index);
        } else if (expression instanceof Expr.Call call) {
            Code result = call(call, true);
            if (result.type().equals(Type.VOID)) {
                throw call.at().error(call.function() + " returns no value");
            }
            return result;
        } else if (expression instanceof Expr.Unary unary) {
            return unary(unary);
        } else if (expression instanceof Expr.Binary binary) {
            Code left = value(binary.left());
            Code right = value(binary.right());
            return Operators.apply(binary.operator(), left, right)
                    .orElseThrow(() -> binary.at()
                            .error("'" + binary.operator().symbol + "' is not defined for " + left.type() + " and "
                                    + right.type()));
        } else if (expression instanceof Expr.Choice choice) {
            return choice(choice);
        } else if (expression instanceof Expr.Assignment assignment) {
            return assignment(assignment);
        }
        throw expression.at().error("only an array is given by elements in braces");
    }

    private static Code numeral(BigInteger value) {
        if (value.bitLength() < Integer.SIZE) {
            return new Code(value.toString(), Type.INT32, value.signum() < 0 ? Code.UNARY : Code.PRIMARY);
        }
        return Code.primary("new BigInteger(\"" + value + "\")", Type.INT);
    }

    private Scope.Variable variable(Expr.Name name) {
        return scope.find(name.name()).orElseThrow(() -> unknown(name.at(), "variable", name.name(), scope.names()));
    }

    Code use(Scope.Variable variable) {
        if (variable.copy()) {
            unit.usedCopies.add(variable);
        } else if (!variable.isGlobal() && scope.isParallelTo(variable.scope())) {
            unit.captured.add(variable.declared());
        }
        return Code.primary(variable.java() + (unit.isBoxed(variable) ? "[0]" : ""), variable.type());
    }

    private Code element(Expr.Index index) {
        Code array = value(index.array());
        if (!array.type().isArray()) {
            throw index.at().error(array.type() + " is not an array");
        }
        return Code.primary(
                array.within(Code.PRIMARY) + "["
                        + value(index.index(), Type.INT32).java() + "]",
                array.type().element());
    }

    private Code unary(Expr.Unary unary) {
        Code operand = value(unary.operand());
        String operator = unary.operator();
        if (operator.equals("!")
                ? !operand.type().equals(Type.BOOL)
                : !operand.type().isNumber()) {
            throw unary.at().error("'" + operator + "' is not defined for " + operand.type());
        } else if (operator.equals("+")) {
            return operand;
        } else if (operand.type().equals(Type.INT)) {
            return operand.call(operator.equals("-") ? "negate" : "not", "", Type.INT);
        }
        return new Code(operator + operand.within(Code.PRIMARY), operand.type(), Code.UNARY);
    }

    private Code choice(Expr.Choice choice) {
        String condition = value(choice.condition(), Type.BOOL).within(Code.CHOICE + 1);
        Code yes = value(choice.yes());
        Code no = value(choice.no());
        Type type = Operators.common(yes.type(), no.type())
                .orElseThrow(() -> choice.at().error("one branch is " + yes.type() + " and the other " + no.type()));
        String java = condition + " ? " + yes.to(type, choice.at()).java() + " : "
                + no.to(type, choice.at()).within(Code.CHOICE);
        // Without a cast, javac checks the branches once more for each choice around them: 2^n times for n levels.
        return java.chars().filter(c -> c == '?').count() > MAX_PLAIN_CHOICES
                ? new Code("(" + Code.spelling(type) + ") (" + java + ")", type, Code.UNARY)
                : new Code(java, type, Code.CHOICE);
    }

    private Code assignment(Expr.Assignment assignment) {
        if (assignment.target() instanceof Expr.Name name) {
            Scope.Variable variable = variable(name);
            if (variable.copy()) {
                throw name.at()
                        .error("a parallel block has only a copy of the loop index '" + name.name()
                                + "', and cannot assign it");
            }
            unit.assigned.add(variable.declared());
        } else if (!(assignment.target() instanceof Expr.Index)) {
            throw assignment.at().error("only a variable or an array's element can be assigned");
        }
        Code target = value(assignment.target());
        return new Code(
                target.java() + " = " + value(assignment.value(), target.type()).java(),
                target.type(),
                Code.ASSIGNMENT);
    }

    private Code call(Expr.Call call, boolean valueNeeded) {
        Routine function = unit.functions.get(call.function());
        if (function == null) {
            return builtin(call, valueNeeded);
        } else if (function.mistake != null) {
            throw function.mistake;
        } else if (function.parameters.size() != call.arguments().size()) {
            throw call.at()
                    .error(call.function() + " takes " + function.parameters.size() + " arguments, not "
                            + call.arguments().size());
        }
        routine.callees.add(function);
        List<String> arguments = Lists.tabulate(
                function.parameters.size(),
                i -> value(call.arguments().get(i), function.parameters.get(i)).java());
        return Code.primary(function.java + "(" + String.join(", ", arguments) + ")", function.result);
    }

    private Code builtin(Expr.Call call, boolean valueNeeded) {
        List<Builtins.Builtin> overloads = unit.builtins.named(call.function());
        if (overloads.isEmpty()) {
            throw unknown(
                    call.at(),
                    "function",
                    call.function(),
                    Stream.concat(unit.functions.keySet().stream(), unit.builtins.names().stream()));
        }
        List<Code> given = Lists.map(call.arguments(), this::value);
        Builtins.Builtin chosen = overloads.stream()
                .filter(overload -> overload.distance(given).isPresent())
                .min(Comparator.comparingInt(
                        overload -> overload.distance(given).orElseThrow()))
                .orElseThrow(() -> call.at()
                        .error(call.function() + " takes "
                                + overloads.stream()
                                        .map(Builtins.Builtin::signature)
                                        .collect(joining(" or ")) + ", not "
                                + given.stream()
                                        .map(code -> code.type().toString())
                                        .collect(joining(", ", "(", ")"))));
        List<String> arguments = new ArrayList<>(chosen.leading());
        for (int i = 0; i < given.size(); i++) {
            arguments.add(Type.of(chosen.parameters().get(i))
                    .flatMap(given.get(i)::as)
                    .orElse(given.get(i))
                    .java());
        }
        if ((chosen.owner() == Inputs.class || chosen.method().equals("gcCircuit"))
                && !given.isEmpty()
                && call.arguments().get(0) instanceof Expr.Text file) {
            routine.loads.add(new Translation.Load(file.at(), chosen.method(), file.value()));
        }
        routine.libraries.add(chosen.owner());
        String java = (chosen.owner() == Program.class ? "" : Unit.reference(chosen.owner()) + ".") + chosen.method()
                + "(" + String.join(", ", arguments) + ")";
        return chosen.boxes() && valueNeeded
                ? new Code("(" + Code.spelling(chosen.result()) + ") " + java, chosen.result(), Code.UNARY)
                : Code.primary(java, chosen.result());
    }

    private SourceException unknown(Position at, String kind, String name, Stream<String> known) {
        String advice = known.filter(other -> isNear(name.toLowerCase(Locale.ROOT), other.toLowerCase(Locale.ROOT)))
                .sorted()
                .findFirst()
                .map(near -> "did you mean '" + near + "'?")
                .orElse("player " + unit.player + " has none of that name before this place");
        return at.error("unknown " + kind + " '" + name + "'; " + advice);
    }

    /** Whether two names differ by no more than a slip of the keyboard. */
    private static boolean isNear(String a, String b) {
        int shorter = Math.min(a.length(), b.length());
        int front = 0;
        int back = 0;
        while (front < shorter && a.charAt(front) == b.charAt(front)) {
            front++;
        }
        while (front + back < shorter && a.charAt(a.length() - 1 - back) == b.charAt(b.length() - 1 - back)) {
            back++;
        }
        return Math.max(a.length(), b.length()) - front - back <= Math.min(2, shorter / 3);
    }
}
