package org.parley.benchmarks.arithmetic;

import java.io.IOException;
import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.parley.benchmarks.PerformancePage;
import org.parley.benchmarks.Suite;
import org.parley.benchmarks.Table;
import org.parley.crypto.Term;
import org.parley.crypto.paillier.PaillierPrivateKey;
import org.parley.crypto.paillier.PaillierPublicKey;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.modular.Backend;
import org.parley.crypto.spi.modular.Backend.Residue;
import org.parley.crypto.spi.modular.Backends;
import org.parley.crypto.spi.modular.Comb;
import org.parley.crypto.spi.modular.Units;

/** Encryption beside javallier's, and the methods of simultaneous exponentiation beside each other. */
public final class PaillierSuite implements Suite {
    private final Random random = new Random(1);

    @Override
    public boolean run(PerformancePage page) throws IOException {
        Targets targets = new Targets();
        PaillierPrivateKey key = PaillierPrivateKey.generate(2048);
        BigInteger m = new BigInteger(2000, random);
        com.n1analytics.paillier.PaillierPublicKey peer =
                new com.n1analytics.paillier.PaillierPublicKey(key.publicKey().modulus());
        check(key.decrypt(peer.raw_encrypt(m)).equals(m), "javallier's ciphertext");
        double javallier = Cpu.each(20, () -> peer.raw_encrypt(m));
        targets.baseline("Encryption in javallier 0.6.0", "", javallier);
        targets.faster(
                "Encryption, tables built",
                "",
                Cpu.each(300, () -> key.publicKey().encrypt(m)),
                javallier,
                5);
        targets.faster("The same by the key's owner", "", Cpu.each(300, () -> key.encrypt(m)), javallier, 10);
        page.write("paillier", targets + "\n\n" + variants(key, m));
        page.write("exponentiation", exponentiation() + "\n\n" + PerformancePage.machine());
        return targets.allMet();
    }

    private static Table variants(PaillierPrivateKey main, BigInteger m) {
        Table table =
                new Table("ms", "encrypt", "by the owner", "with precomputed randomness", "re-randomise", "decrypt");
        for (PaillierPrivateKey key : List.of(main, PaillierPrivateKey.generateSubgroup(2048))) {
            PaillierPublicKey open = key.publicKey();
            BigInteger c = open.encrypt(m);
            table.row(
                    key.equals(main) ? "main variant" : "subgroup variant",
                    Cpu.each(100, () -> open.encrypt(m)),
                    Cpu.each(100, () -> key.encrypt(m)),
                    Cpu.median(5, () -> {
                        open.precompute(100);
                        return Cpu.of(() -> IntStream.range(0, 100).forEach(i -> open.encrypt(m))) / 100;
                    }),
                    Cpu.each(10, () -> open.rerandomize(c)),
                    Cpu.each(30, () -> key.decrypt(c)));
        }
        return table;
    }

    private Table exponentiation() {
        Table table = new Table(
                "Bits of N",
                "two powers",
                "2^k-ary",
                "2^k-ary matrix",
                "sliding window",
                "Lim-Lee, tables built",
                "Lim-Lee's tables");
        Backend backend = Backends.best();
        for (int bits = 1024; bits <= 4096; bits += 1024) {
            int exponentBits = bits / 4;
            int calls = 2 * (4096 / bits) * (4096 / bits);
            Units group = new Units(
                    backend, new BigInteger(bits, random).setBit(bits - 1).setBit(0), 2);
            Function<BigInteger, Residue> residues = backend.residues(group.modulus());
            List<Term<BigInteger>> factors = Lists.tabulate(
                    2,
                    i -> new Term<>(
                            new BigInteger(exponentBits, random), new BigInteger(8 * exponentBits - 2, random)));
            Supplier<BigInteger> apart = () -> product(
                    group,
                    i -> backend.pow(factors.get(i).value(), factors.get(i).weight(), group.modulus()));
            BigInteger expected = apart.get();
            ToDoubleFunction<Supplier<BigInteger>> time = method -> {
                check(method.get().equals(expected), "a product of powers");
                return Cpu.each(calls, () -> Objects.requireNonNull(method.get()));
            };
            Supplier<List<Comb>> fresh =
                    () -> Lists.map(factors, factor -> new Comb(group, factor.value(), exponentBits, 8));
            Function<List<Comb>, BigInteger> limLee =
                    combs -> product(group, i -> combs.get(i).pow(factors.get(i).weight()));
            List<Comb> built = fresh.get();
            table.row(
                    bits,
                    time.applyAsDouble(apart),
                    bestWindow(k -> time.applyAsDouble(() -> FixedWindows.kAry(residues, factors, k))),
                    bestWindow(k -> time.applyAsDouble(() -> FixedWindows.matrix(residues, factors, k))),
                    time.applyAsDouble(() -> group.combine(List.of(factors)).get(0)),
                    time.applyAsDouble(() -> limLee.apply(built)),
                    Cpu.each(1, () -> Objects.requireNonNull(limLee.apply(fresh.get()))));
        }
        return table;
    }

    private static BigInteger product(Units group, IntFunction<BigInteger> power) {
        return group.times(power.apply(0), power.apply(1));
    }

    private static String bestWindow(IntToDoubleFunction millis) {
        List<Double> times = Lists.tabulate(4, i -> millis.applyAsDouble(i + 2));
        double best = Collections.min(times);
        return Table.format(best) + " (k = " + (times.indexOf(best) + 2) + ")";
    }

    static void check(boolean right, String what) {
        if (!right) {
            throw new IllegalStateException("The benchmark got a wrong result: " + what + ".");
        }
    }
}
