package org.parley.benchmarks.arithmetic;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import java.security.SecureRandom;
import java.util.List;
import org.parley.crypto.paillier.PaillierPrivateKey;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.modular.Backends;

/** Algorithm 5 as its paper implements it: g = N + 1 and CRT decryption, but a full r^N in each of three encryptions. */
final class Textbook {
    private final SecureRandom random = new SecureRandom();
    private final PaillierPrivateKey key = PaillierPrivateKey.generate(2048);
    private final BigInteger n = key.publicKey().modulus();
    private final BigInteger square = n.pow(2);

    /** Both parties' work for one 32-bit triple. */
    void triple() {
        List<BigInteger> a = Lists.tabulate(2, i -> new BigInteger(32, random));
        List<BigInteger> b = Lists.tabulate(2, i -> new BigInteger(32, random));
        BigInteger mask = new BigInteger(2 * 32 + 1 + 112, random);
        BigInteger reply = Backends.best()
                .pow(encrypt(a.get(0)), b.get(1), square)
                .multiply(Backends.best().pow(encrypt(b.get(0)), a.get(1), square))
                .multiply(encrypt(mask))
                .mod(square);
        BigInteger first = a.get(0).multiply(b.get(0)).add(key.decrypt(reply));
        BigInteger second = a.get(1).multiply(b.get(1)).subtract(mask);
        PaillierSuite.check(
                first.add(second)
                        .equals(a.get(0).add(a.get(1)).multiply(b.get(0).add(b.get(1)))),
                "a textbook triple");
    }

    private BigInteger encrypt(BigInteger m) {
        return m.multiply(n)
                .add(ONE)
                .multiply(Backends.best().pow(new BigInteger(2047, random), n, square))
                .mod(square);
    }
}
