package org.parley.l1.internal.library;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;

import java.math.BigInteger;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.parley.crypto.spi.Lists;
import org.parley.l1.Library;
import org.parley.l1.PrivateKey;
import org.parley.l1.PublicKey;
import org.parley.l1.internal.runtime.Context;

/** Additive and Shamir sharing among all players. All make the same call, and each gets its own share. */
public final class Sharing implements Library {
    /** How much longer a mask is than what it hides. */
    private static final int SPARE_BITS = 112;

    private static final int KEY_BITS = 2048;

    private record OwnKey(PrivateKey key) {}

    private record Primes(Set<BigInteger> checked) {}

    public static BigInteger additiveShare(Context me, int owner, BigInteger secret, BigInteger modulus) {
        return deal(me, step(me, "additive", modulus), owner, () -> {
            List<BigInteger> shares = Lists.tabulate(me.players() - 1, i -> me.random(modulus));
            shares.add(secret.subtract(sum(shares)).mod(modulus));
            return shares;
        });
    }

    public static BigInteger additiveOpen(Context me, BigInteger share, BigInteger modulus) {
        String step = step(me, "additive-open", modulus);
        return sum(exchange(me, step, Collections.nCopies(me.players(), share.mod(modulus))))
                .mod(modulus);
    }

    /** Each pair of players shares its cross term by Paillier encryption, after Goethals, Laur, Lipmaa and Mielikäinen. */
    public static BigInteger additiveMultiply(Context me, BigInteger left, BigInteger right, BigInteger modulus) {
        String step = step(me, "additive-product", modulus);
        int maskBits = 2 * modulus.bitLength() + SPARE_BITS;
        Basics.require(maskBits + 2 < KEY_BITS, "the modulus is too long; it can have up to 966 bits");
        PrivateKey own = me.state(OwnKey.class, () -> new OwnKey(Encryption.generatePaillier(me, KEY_BITS)))
                .key();
        List<Integer> others = IntStream.rangeClosed(1, me.players())
                .filter(other -> other != me.id())
                .boxed()
                .toList();
        BigInteger encrypted = Encryption.encrypt(me, own, left.mod(modulus));
        for (int other : others) {
            me.tell(other, step + "/key", own.publicKey());
            me.tell(other, step + "/factor", encrypted);
        }
        BigInteger share = left.multiply(right);
        for (int other : others) {
            PublicKey key = me.hear(PublicKey.class, other, step + "/key");
            BigInteger term = Encryption.heMultiply(
                    me, key, me.hear(BigInteger.class, other, step + "/factor"), right.mod(modulus));
            BigInteger mask = me.random(ONE.shiftLeft(maskBits));
            me.tell(other, step + "/term", Encryption.heAdd(key, term, Encryption.encrypt(me, key, mask)));
            share = share.subtract(mask);
        }
        for (int other : others) {
            share = share.add(Encryption.decrypt(me, own, me.hear(BigInteger.class, other, step + "/term")));
        }
        return share.mod(modulus);
    }

    /** The polynomial has degree ⌊(n − 1)/2⌋, the most that allows products. */
    public static BigInteger shamirShare(Context me, int owner, BigInteger secret, BigInteger prime) {
        return deal(me, shamirStep(me, "shamir", prime), owner, () -> split(me, secret, prime));
    }

    public static BigInteger shamirOpen(Context me, BigInteger share, BigInteger prime) {
        String step = shamirStep(me, "shamir-open", prime);
        return interpolate(exchange(me, step, Collections.nCopies(me.players(), share.mod(prime))), prime);
    }

    /** Each player shares its product of shares again, which brings the degree back down (Gennaro, Rabin and Rabin). */
    public static BigInteger shamirMultiply(Context me, BigInteger left, BigInteger right, BigInteger prime) {
        String step = shamirStep(me, "shamir-product", prime);
        return interpolate(exchange(me, step, split(me, left.multiply(right), prime)), prime);
    }

    private static List<BigInteger> split(Context me, BigInteger secret, BigInteger prime) {
        List<BigInteger> coefficients = me.freshSeed().below(prime, (me.players() - 1) / 2);
        return Lists.tabulate(
                me.players(),
                i -> coefficients.stream()
                        .reduce(ZERO, (value, next) -> value.add(next).multiply(BigInteger.valueOf(i + 1L)))
                        .add(secret)
                        .mod(prime));
    }

    /** At the points 1 to n, the Lagrange coefficients for 0 are the binomial coefficients with alternating signs. */
    private static BigInteger interpolate(List<BigInteger> points, BigInteger prime) {
        BigInteger weight = ONE.negate();
        BigInteger value = ZERO;
        for (int i = 1; i <= points.size(); i++) {
            weight = weight.multiply(BigInteger.valueOf(i - 1L - points.size())).divide(BigInteger.valueOf(i));
            value = value.add(weight.multiply(points.get(i - 1)));
        }
        return value.mod(prime);
    }

    private static BigInteger deal(Context me, String step, int owner, Supplier<List<BigInteger>> shares) {
        if (me.checkPlayer(owner) != me.id()) {
            return me.hear(BigInteger.class, owner, step);
        }
        List<BigInteger> dealt = shares.get();
        scatter(me, step, dealt);
        return dealt.get(owner - 1);
    }

    /** Gives each player its number, and returns the number from each. */
    private static List<BigInteger> exchange(Context me, String step, List<BigInteger> numbers) {
        scatter(me, step, numbers);
        return Lists.tabulate(
                me.players(), i -> i + 1 == me.id() ? numbers.get(i) : me.hear(BigInteger.class, i + 1, step));
    }

    private static void scatter(Context me, String step, List<BigInteger> numbers) {
        IntStream.rangeClosed(1, me.players())
                .filter(to -> to != me.id())
                .forEach(to -> me.tell(to, step, numbers.get(to - 1)));
    }

    private static BigInteger sum(List<BigInteger> numbers) {
        return numbers.stream().reduce(ZERO, BigInteger::add);
    }

    private static String shamirStep(Context me, String kind, BigInteger prime) {
        Basics.require(me.players() >= 3, "Shamir sharing needs at least 3 players, or a share would be the secret");
        boolean isNew = me.state(Primes.class, () -> new Primes(new HashSet<>()))
                .checked()
                .add(prime);
        Basics.require(
                !isNew || (prime.compareTo(BigInteger.valueOf(me.players())) > 0 && prime.isProbablePrime(128)),
                "the modulus must be a prime above the number of players");
        return step(me, kind, prime);
    }

    /** Players who disagree on the modulus get stuck rather than a wrong result. */
    private static String step(Context me, String kind, BigInteger modulus) {
        Basics.require(modulus.compareTo(ONE) > 0, "the modulus must be at least 2");
        return me.strand().nextName(kind) + "/" + modulus.toString(Character.MAX_RADIX);
    }
}
