package org.parley.client.run.internal;

import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.rpc.KeyserverRequest;

/** This user's share of a dealt key, and the tag that all shares of that key have. */
public record DealtShare(Bytes tag, Bytes share) {
    static DealtShare of(Bytes tagged) {
        int length = Math.min(KeyserverRequest.GetShare.TAG_BYTES, tagged.length());
        return new DealtShare(tagged.slice(0, length), tagged.slice(length, tagged.length()));
    }
}
