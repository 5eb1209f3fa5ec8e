package org.parley.tally.internal;

import static org.parley.tally.internal.Format.require;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import org.parley.crypto.spi.Hash;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.curve.Point;
import org.parley.tally.spi.TallyAction;

/**
 * A keyholder's X = x·G with Schnorr's proof of knowing x, so that nobody can pick a key that cancels or copies another's. The
 * proof is bound to the link that added the layer, and every later body repeats it.
 */
public final class LayerKey {
    static final int BYTES = Points.BYTES + (int) Sigma.bytes(1, 1);

    private final Point key;
    private final byte[] proof;

    LayerKey(Point key, byte[] proof) {
        this.key = key;
        this.proof = proof;
    }

    public static byte[] newSecret() {
        return Points.encode(Points.randomScalar());
    }

    public static byte[] hashOfSecret(byte[] secret) {
        return hash(Points.timesG(new BigInteger(1, secret)));
    }

    static byte[] hash(Point key) {
        return new Hash("tally-layer").add(Points.CURVE.encode(key)).finish();
    }

    static LayerKey prove(byte[] position, BigInteger secret) {
        Point key = Points.timesG(secret);
        return new LayerKey(key, relation(position, key).prove(List.of(secret), Lists::tabulate));
    }

    static LayerKey read(BodyReader in) {
        return new LayerKey(in.point(), in.take(BYTES - Points.BYTES));
    }

    Point key() {
        return key;
    }

    byte[] encode() {
        return Points.join(List.of(Points.CURVE.encode(key), proof));
    }

    /** Checks this against the link that added it. */
    void addCheck(ChainPlan plan, int link, PointSum batch) {
        require(
                plan.link(link).action() instanceof TallyAction.AddAnswer answer
                        && Arrays.equals(answer.layerHash().get(), hash(key)),
                "it lists a layer that its keyholder did not sign");
        require(!key.isInfinity(), "it lists a layer that guards nothing");
        relation(plan.position(link), key).addCheck(proof, batch);
    }

    private static Sigma relation(byte[] position, Point key) {
        return new Sigma(
                        new Hash("tally-layer-proof")
                                .add(position)
                                .add(Points.CURVE.encode(key))
                                .finish(),
                        1)
                .and(new Sigma.Equation(key, new Sigma.Summand(0, Points.G)));
    }
}
