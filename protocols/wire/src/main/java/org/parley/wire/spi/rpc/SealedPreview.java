package org.parley.wire.spi.rpc;

import java.util.Optional;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Fields;

/**
 * What the relay tells a link's holder who has not joined.
 *
 * @param preview what the channel's owner has left for them, if anything
 * @param ended whether a member has reported the channel's run as ended
 */
public record SealedPreview(Optional<Bytes> preview, boolean ended) {
    static SealedPreview from(Fields fields) {
        return new SealedPreview(fields.optional("preview", Fields::bytes), fields.flag("ended"));
    }

    Fields toFields() {
        return new Fields().putIfPresent("preview", preview, bytes -> bytes).put("ended", ended);
    }
}
