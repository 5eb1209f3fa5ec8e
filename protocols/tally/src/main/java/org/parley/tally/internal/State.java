package org.parley.tally.internal;

import java.util.List;
import org.parley.crypto.internal.curve.Point;

/** A state whose header and size are sound. Its points are decoded, and so checked, by the task that needs them. */
final class State {
    private final Header header;
    private final byte[] bytes;
    private final int bodyOffset;

    State(Header header, byte[] bytes, int bodyOffset) {
        this.header = header;
        this.bytes = bytes;
        this.bodyOffset = bodyOffset;
    }

    Header header() {
        return header;
    }

    List<Point> points(int from, int count) {
        return Points.decode(bytes, bodyOffset + from * Points.BYTES, count);
    }

    void checkPoints() {
        for (int offset = bodyOffset; offset < bytes.length; offset += Points.BYTES) {
            Points.decode(bytes, offset, 1);
        }
    }
}
