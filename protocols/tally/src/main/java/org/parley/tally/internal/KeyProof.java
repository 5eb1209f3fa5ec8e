package org.parley.tally.internal;

import static org.parley.tally.internal.Points.CURVE;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.parley.crypto.Term;
import org.parley.crypto.spi.Hash;
import org.parley.crypto.spi.curve.Point;

/**
 * Schnorr's proof of knowing x for a key X = x·G, so that nobody can pick a key that cancels or copies another's. It is
 * (c, s) with c = H(statement, s·G − c·X), where the statement holds X.
 */
final class KeyProof {
    static final int BYTES = Hash.BYTES + Points.SCALAR_BYTES;

    private KeyProof() {}

    static byte[] prove(byte[] statement, BigInteger secret) {
        BigInteger nonce = Points.randomScalar();
        byte[] challenge = challenge(statement, Points.timesG(nonce));
        BigInteger response =
                new BigInteger(1, challenge).multiply(secret).add(nonce).mod(CURVE.order());
        return ByteBuffer.allocate(BYTES)
                .put(challenge)
                .put(Points.encode(response))
                .array();
    }

    static boolean holds(byte[] statement, Point key, byte[] proof) {
        byte[] challenge = Arrays.copyOf(proof, Hash.BYTES);
        BigInteger response = new BigInteger(1, Arrays.copyOfRange(proof, Hash.BYTES, BYTES));
        List<Term<Point>> commitment =
                List.of(new Term<>(response, Points.G), new Term<>(new BigInteger(1, challenge).negate(), key));
        return Arrays.equals(
                challenge,
                challenge(statement, CURVE.combine(List.of(commitment)).get(0)));
    }

    private static byte[] challenge(byte[] statement, Point commitment) {
        return new Hash("tally-key-proof")
                .add(statement)
                .add(CURVE.encode(commitment))
                .finish();
    }
}
