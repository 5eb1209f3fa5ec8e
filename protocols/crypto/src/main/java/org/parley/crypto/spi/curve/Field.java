package org.parley.crypto.spi.curve;

import org.bouncycastle.math.ec.custom.sec.SecP256K1Field;
import org.bouncycastle.math.ec.custom.sec.SecP384R1Field;

/** Bouncy Castle's field arithmetic behind one face. The result may be an operand; {@code wide} is scratch space. */
enum Field {
    SECP256K1 {
        @Override
        void add(int[] a, int[] b, int[] result) {
            SecP256K1Field.add(a, b, result);
        }

        @Override
        void subtract(int[] a, int[] b, int[] result) {
            SecP256K1Field.subtract(a, b, result);
        }

        @Override
        void multiply(int[] a, int[] b, int[] result, int[] wide) {
            SecP256K1Field.multiply(a, b, result, wide);
        }

        @Override
        void square(int[] a, int[] result, int[] wide) {
            SecP256K1Field.square(a, result, wide);
        }
    },
    P384 {
        @Override
        void add(int[] a, int[] b, int[] result) {
            SecP384R1Field.add(a, b, result);
        }

        @Override
        void subtract(int[] a, int[] b, int[] result) {
            SecP384R1Field.subtract(a, b, result);
        }

        @Override
        void multiply(int[] a, int[] b, int[] result, int[] wide) {
            SecP384R1Field.multiply(a, b, result, wide);
        }

        @Override
        void square(int[] a, int[] result, int[] wide) {
            SecP384R1Field.square(a, result, wide);
        }
    };

    abstract void add(int[] a, int[] b, int[] result);

    abstract void subtract(int[] a, int[] b, int[] result);

    abstract void multiply(int[] a, int[] b, int[] result, int[] wide);

    abstract void square(int[] a, int[] result, int[] wide);
}
