package org.parley.l1.internal.compiler;

import java.util.Map;
import java.util.Optional;
import org.parley.l1.internal.syntax.Operator;
import org.parley.l1.internal.syntax.Type;

/** The binary operators' types and their Java. */
final class Operators {
    private static final Map<Operator, String> BIG_METHODS = Map.of(
            Operator.PLUS,
            "add",
            Operator.MINUS,
            "subtract",
            Operator.TIMES,
            "multiply",
            Operator.DIVIDE,
            "divide",
            Operator.REMAINDER,
            "remainder",
            Operator.BIT_AND,
            "and",
            Operator.BIT_OR,
            "or",
            Operator.XOR,
            "xor",
            Operator.SHIFT_LEFT,
            "shiftLeft",
            Operator.SHIFT_RIGHT,
            "shiftRight");

    private Operators() {}

    /** Nothing, if the operator is not defined for these types. */
    static Optional<Code> apply(Operator operator, Code left, Code right) {
        return switch (operator) {
            case SHIFT_LEFT, SHIFT_RIGHT, SHIFT_UNSIGNED ->
                left.type().isNumber() && right.type().equals(Type.INT32)
                        ? arithmetic(operator, left, right)
                        : Optional.empty();
            default ->
                common(left.type(), right.type())
                        .flatMap(type -> onEqualTypes(
                                operator,
                                left.as(type).orElseThrow(),
                                right.as(type).orElseThrow()));
        };
    }

    /** The type that both convert to. */
    static Optional<Type> common(Type left, Type right) {
        if (left.equals(right)) {
            return Optional.of(left);
        } else if (left.equals(Type.STRING) || right.equals(Type.STRING)) {
            return Optional.of(Type.STRING);
        }
        return left.isNumber() && right.isNumber() ? Optional.of(Type.INT) : Optional.empty();
    }

    private static Optional<Code> onEqualTypes(Operator operator, Code left, Code right) {
        Type type = left.type();
        boolean bool = type.equals(Type.BOOL);
        return switch (operator) {
            case OR, AND -> bool ? infix(operator, left, right, type) : Optional.empty();
            case BIT_OR, XOR, BIT_AND -> bool ? infix(operator, left, right, type) : arithmetic(operator, left, right);
            case PLUS ->
                type.equals(Type.STRING) ? infix(operator, left, right, type) : arithmetic(operator, left, right);
            case EQUAL, UNEQUAL -> equality(operator, left, right);
            case LESS, AT_MOST, GREATER, AT_LEAST -> order(operator, left, right);
            default -> arithmetic(operator, left, right);
        };
    }

    private static Optional<Code> arithmetic(Operator operator, Code left, Code right) {
        if (left.type().equals(Type.INT)) {
            return Optional.ofNullable(BIG_METHODS.get(operator))
                    .map(method -> left.call(method, right.java(), Type.INT));
        }
        return left.type().equals(Type.INT32) ? infix(operator, left, right, Type.INT32) : Optional.empty();
    }

    private static Optional<Code> equality(Operator operator, Code left, Code right) {
        if (left.type().equals(Type.INT) || left.type().equals(Type.STRING)) {
            Code equal = left.call("equals", right.java(), Type.BOOL);
            return Optional.of(
                    operator == Operator.EQUAL ? equal : new Code("!" + equal.java(), Type.BOOL, Code.UNARY));
        }
        return left.type().java().isPrimitive() ? infix(operator, left, right, Type.BOOL) : Optional.empty();
    }

    private static Optional<Code> order(Operator operator, Code left, Code right) {
        if (left.type().equals(Type.INT)) {
            return infix(
                    operator,
                    left.call("compareTo", right.java(), Type.INT32),
                    Code.primary("0", Type.INT32),
                    Type.BOOL);
        }
        return left.type().equals(Type.INT32) ? infix(operator, left, right, Type.BOOL) : Optional.empty();
    }

    private static Optional<Code> infix(Operator operator, Code left, Code right, Type result) {
        String java =
                left.within(operator.precedence) + " " + operator.symbol + " " + right.within(operator.precedence + 1);
        return Optional.of(new Code(java, result, operator.precedence));
    }
}
