package org.parley.client.run.internal;

import java.util.HashMap;
import java.util.Map;
import org.parley.api.ProtocolFault;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Fields;

/**
 * Makes sure that all parties hold shares of the same keys. Each step's message names the keys that its sender had;
 * without that, ciphertexts under another key would decrypt to noise, which reads as "nothing in common".
 */
final class KeyTags {
    private final Fields held = new Fields();
    private final Map<String, Bytes> seen = new HashMap<>();

    void add(Bytes deal, Bytes tag) {
        String name = deal.slice(0, 8).hex();
        held.put(name, tag);
        compare(name, tag);
    }

    Bytes wrap(Bytes message) {
        return new Fields().put("keys", held).put("message", message).encode();
    }

    Bytes unwrap(Bytes payload) {
        Fields fields = Fields.decode(payload);
        Fields theirs = fields.fields("keys");
        theirs.names().forEach(name -> compare(name, theirs.bytes(name)));
        return fields.bytes("message");
    }

    private void compare(String deal, Bytes tag) {
        if (!seen.computeIfAbsent(deal, first -> tag).equals(tag)) {
            throw new ProtocolFault(
                    "The keyserver has dealt two different keys for this run, perhaps after it was restored from a backup. Start a new run.");
        }
    }
}
