package org.parley.crypto.internal.curve;

/**
 * A changeable field element, in the form in which its field computes fastest. Operands are registers of the same field,
 * and may be this one. An operand is a sum or difference of at most eight loaded values or products.
 */
interface Register {
    /** Takes the value of fully reduced, little-endian words. */
    void load(int[] words);

    /** The value as new, fully reduced words. */
    int[] words();

    void setSum(Register left, Register right);

    void setDifference(Register left, Register right);

    void setProduct(Register left, Register right);

    void setSquare(Register factor);
}
