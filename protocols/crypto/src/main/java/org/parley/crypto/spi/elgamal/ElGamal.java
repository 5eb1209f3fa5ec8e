package org.parley.crypto.spi.elgamal;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import org.parley.crypto.Costs;
import org.parley.crypto.JointKeys;
import org.parley.crypto.spi.Randomness;
import org.parley.crypto.spi.curve.Curve;
import org.parley.crypto.spi.curve.Point;
import org.parley.crypto.spi.threshold.Shamir;
import org.parley.crypto.spi.threshold.ThresholdScheme;

/** The scheme {@code elgamal}. */
public final class ElGamal extends ThresholdScheme<Point> {
    @Override
    public String name() {
        return "elgamal";
    }

    @Override
    public List<Integer> keySizes() {
        return List.of(256, 384);
    }

    @Override
    public int defaultKeyBits() {
        return 256;
    }

    @Override
    public Costs costs(int keyBits) {
        Curve curve = curve(keyBits);
        return keyBits == 256
                ? new Costs(
                        2 * curve.elementBytes(), curve.blockBytes(), 300, new Costs.Micros(55, 190, 52, 3, 90, 40, 30))
                : new Costs(
                        2 * curve.elementBytes(),
                        curve.blockBytes(),
                        1600,
                        new Costs.Micros(420, 2850, 345, 14, 1575, 675, 150));
    }

    @Override
    public Optional<JointKeys> jointKeys(int keyBits) {
        return Optional.of(new SummedKeys(curve(keyBits)));
    }

    /** The curve behind a key size. */
    public Curve curve(int keyBits) {
        checkKeyBits(keyBits);
        return keyBits == 256 ? Curve.SECP256K1 : Curve.P384;
    }

    @Override
    protected Sharing<Point> share(int keyBits, byte[] prepared, int parties, int threshold) {
        Curve curve = curve(keyBits);
        BigInteger secret = Randomness.nonZeroBelow(curve.order());
        ElGamalKey key = new ElGamalKey(
                curve, curve.generator().multiply(List.of(secret)).get(0));
        return new Sharing<>(key, Shamir.split(secret, curve.order(), parties, threshold));
    }

    @Override
    protected ElGamalKey readKey(int keyBits, int parties, ByteBuffer in) {
        Curve curve = curve(keyBits);
        return new ElGamalKey(curve, readElement(in, curve));
    }
}
