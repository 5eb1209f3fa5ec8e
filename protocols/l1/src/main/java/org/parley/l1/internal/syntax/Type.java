package org.parley.l1.internal.syntax;

import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.parley.l1.PrivateKey;
import org.parley.l1.PublicKey;

/** A basic type, or an array of it in one or two dimensions. */
public record Type(Base base, int dimensions) {
    public static final Type BOOL = new Type(Base.BOOL, 0);
    public static final Type INT32 = new Type(Base.INT32, 0);
    public static final Type INT = new Type(Base.INT, 0);
    public static final Type STRING = new Type(Base.STRING, 0);
    public static final Type VOID = new Type(Base.VOID, 0);
    public static final int MAX_DIMENSIONS = 2;

    /** Messages name a type by its place here. */
    public enum Base {
        BOOL(boolean.class),
        INT32(int.class),
        INT(BigInteger.class),
        STRING(String.class),
        PRVK(PrivateKey.class),
        PUBK(PublicKey.class),
        VOID(void.class);

        private final Class<?> java;

        Base(Class<?> java) {
            this.java = java;
        }

        public String keyword() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** The type that a Java class stands for, if any. */
    public static Optional<Type> of(Class<?> java) {
        if (java.isArray()) {
            return of(java.getComponentType())
                    .filter(element -> element.dimensions < MAX_DIMENSIONS)
                    .map(Type::array);
        }
        return Stream.of(Base.values())
                .filter(base -> base.java == java)
                .findFirst()
                .map(base -> new Type(base, 0));
    }

    /** Every type that a value can have. */
    public static List<Type> all() {
        return Stream.of(Base.values())
                .filter(base -> base != Base.VOID)
                .flatMap(base -> IntStream.rangeClosed(0, MAX_DIMENSIONS).mapToObj(count -> new Type(base, count)))
                .toList();
    }

    public Class<?> java() {
        return isArray() ? element().java().arrayType() : base.java;
    }

    public boolean isArray() {
        return dimensions > 0;
    }

    public boolean isNumber() {
        return equals(INT32) || equals(INT);
    }

    public Type array() {
        return new Type(base, dimensions + 1);
    }

    public Type element() {
        return new Type(base, dimensions - 1);
    }

    @Override
    public String toString() {
        return base.keyword() + "[]".repeat(dimensions);
    }
}
