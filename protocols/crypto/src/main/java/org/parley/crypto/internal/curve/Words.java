package org.parley.crypto.internal.curve;

/** A register that Bouncy Castle computes on. */
final class Words implements Register {
    private final Field field;
    private final int[] value;
    private final int[] wide;

    /** {@code wide} is scratch space for a product, which one thread's registers may share. */
    Words(Field field, int[] wide) {
        this.field = field;
        this.value = new int[wide.length / 2];
        this.wide = wide;
    }

    @Override
    public void load(int[] words) {
        System.arraycopy(words, 0, value, 0, value.length);
    }

    @Override
    public int[] words() {
        return value.clone();
    }

    @Override
    public void setSum(Register left, Register right) {
        field.add(((Words) left).value, ((Words) right).value, value);
    }

    @Override
    public void setDifference(Register left, Register right) {
        field.subtract(((Words) left).value, ((Words) right).value, value);
    }

    @Override
    public void setProduct(Register left, Register right) {
        field.multiply(((Words) left).value, ((Words) right).value, value, wide);
    }

    @Override
    public void setSquare(Register factor) {
        field.square(((Words) factor).value, value, wide);
    }
}
