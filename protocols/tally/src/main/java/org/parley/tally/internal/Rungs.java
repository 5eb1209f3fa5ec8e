package org.parley.tally.internal;

import java.util.Collections;
import java.util.List;
import org.parley.crypto.spi.curve.Point;

/**
 * A state of the answers: for each slot a row with the A of every rung, and one with the B.
 *
 * @param digest of the state as it was sent, with slots that have since been removed
 */
@SuppressWarnings("ArrayRecordComponent")
record Rungs(List<List<Point>> a, List<List<Point>> b, byte[] digest) {
    /** Before any answer, each slot reaches every rung: (∞, G) encrypts 1 under any key. */
    static Rungs start(int slots, int rungs) {
        return new Rungs(
                Collections.nCopies(slots, Collections.nCopies(rungs, Point.INFINITY)),
                Collections.nCopies(slots, Collections.nCopies(rungs, Points.G)),
                new byte[0]);
    }

    static Rungs of(List<List<Point>> a, List<List<Point>> b) {
        return new Rungs(a, b, ChainHashes.state(encode(a, b)));
    }

    static Rungs read(BodyReader in, int slots, int rungs) {
        int start = in.position();
        return new Rungs(in.rows(slots, rungs), in.rows(slots, rungs), ChainHashes.state(in.since(start)));
    }

    byte[] encode() {
        return encode(a, b);
    }

    private static byte[] encode(List<List<Point>> a, List<List<Point>> b) {
        return Points.join(List.of(Points.encodeRows(a), Points.encodeRows(b)));
    }
}
