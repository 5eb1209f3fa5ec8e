package org.parley.crypto.spi.elgamal;

import static java.math.BigInteger.ZERO;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.bouncycastle.util.BigIntegers;
import org.parley.crypto.JointKeys;
import org.parley.crypto.KeyShare;
import org.parley.crypto.Term;
import org.parley.crypto.WrongShareException;
import org.parley.crypto.spi.Hash;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.Randomness;
import org.parley.crypto.spi.curve.Curve;
import org.parley.crypto.spi.curve.Point;
import org.parley.crypto.spi.threshold.ThresholdShare;

/**
 * The key P = Σ Pᵢ, where party i alone knows xᵢ with Pᵢ = xᵢ·G. A contribution is Pᵢ and Schnorr's proof (R, z) with
 * z·G = R + e·Pᵢ. Without the proof, the last party could choose its Pᵢ so that it knows the logarithm of the sum.
 */
record SummedKeys(Curve curve) implements JointKeys {
    private static final int WEIGHT_BITS = 128;

    private record Claim(Point key, Point commitment, BigInteger challenge, BigInteger response) {}

    @Override
    public int secretBytes() {
        return BigIntegers.getUnsignedByteLength(curve.order());
    }

    @Override
    public int contributionBytes() {
        return 2 * curve.elementBytes() + secretBytes();
    }

    @Override
    public byte[] newSecret() {
        return BigIntegers.asUnsignedByteArray(secretBytes(), Randomness.nonZeroBelow(curve.order()));
    }

    @Override
    public byte[] contribution(byte[] secret, byte[] context, int party) {
        BigInteger x = new BigInteger(1, secret);
        BigInteger mask = Randomness.nonZeroBelow(curve.order());
        List<Point> points = curve.generator().multiply(List.of(x, mask));
        BigInteger response =
                mask.add(challenge(context, party, points.get(0), points.get(1)).multiply(x));
        return ByteBuffer.allocate(contributionBytes())
                .put(curve.encode(points.get(0)))
                .put(curve.encode(points.get(1)))
                .put(BigIntegers.asUnsignedByteArray(secretBytes(), response.mod(curve.order())))
                .array();
    }

    @Override
    public KeyShare share(byte[] secret, byte[] context, int party, List<byte[]> contributions) {
        List<Claim> claims = Lists.tabulate(contributions.size(), i -> read(contributions.get(i), context, i + 1));
        if (!allHold(claims)) {
            for (int i = 0; i < claims.size(); i++) {
                if (!allHold(List.of(claims.get(i)))) {
                    throw new WrongShareException(i + 1);
                }
            }
        }
        List<Point> keys = Lists.map(claims, Claim::key);
        return ThresholdShare.ofSummand(
                new ElGamalKey(curve, curve.sum(List.of(keys)).get(0)), party, new BigInteger(1, secret), keys);
    }

    private Claim read(byte[] encoded, byte[] context, int sender) {
        if (encoded.length != contributionBytes()) {
            throw new WrongShareException(sender);
        }
        try {
            Point key = curve.decode(encoded, 0);
            Point commitment = curve.decode(encoded, curve.elementBytes());
            BigInteger response =
                    new BigInteger(1, Arrays.copyOfRange(encoded, 2 * curve.elementBytes(), encoded.length));
            if (key.isInfinity() || response.compareTo(curve.order()) >= 0) {
                throw new WrongShareException(sender);
            }
            return new Claim(key, commitment, challenge(context, sender, key, commitment), response);
        } catch (IllegalArgumentException e) {
            throw new WrongShareException(sender);
        }
    }

    /** Checks a random combination of the claims' equations. */
    private boolean allHold(List<Claim> claims) {
        List<Term<Point>> terms = new ArrayList<>();
        BigInteger responses = ZERO;
        for (Claim claim : claims) {
            BigInteger weight = Randomness.bits(WEIGHT_BITS);
            terms.add(new Term<>(weight, claim.commitment()));
            terms.add(new Term<>(weight.multiply(claim.challenge()), claim.key()));
            responses = responses.add(weight.multiply(claim.response()));
        }
        terms.add(new Term<>(responses.negate(), curve.generator().point()));
        return curve.combine(List.of(terms)).get(0).isInfinity();
    }

    private BigInteger challenge(byte[] context, int party, Point key, Point commitment) {
        return new BigInteger(
                1,
                new Hash("joint-key")
                        .add(context)
                        .add(party)
                        .add(curve.encode(key))
                        .add(curve.encode(commitment))
                        .finish());
    }
}
