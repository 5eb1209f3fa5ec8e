package org.parley.tally.internal;

import java.util.List;
import org.parley.crypto.spi.curve.Point;

/** A state whose header and size are sound. Its points are decoded, and so checked, by the task that needs them. */
public final class State {
    private final StateHeader header;
    private final byte[] bytes;
    private final int bodyOffset;

    State(StateHeader header, byte[] bytes, int bodyOffset) {
        this.header = header;
        this.bytes = bytes;
        this.bodyOffset = bodyOffset;
    }

    public StateHeader header() {
        return header;
    }

    List<Point> points(int from, int count) {
        return Points.decode(bytes, bodyOffset + from * Points.BYTES, count);
    }

    public void checkPoints() {
        for (int offset = bodyOffset; offset < bytes.length; offset += Points.BYTES) {
            Points.decode(bytes, offset, 1);
        }
    }
}
