package org.parley.multiset.internal.run;

import java.util.Optional;
import org.parley.api.Codec;
import org.parley.api.Draft;
import org.parley.api.Party;
import org.parley.api.ProtocolFault;
import org.parley.crypto.JointKeys;
import org.parley.crypto.KeyShare;
import org.parley.crypto.WrongShareException;
import org.parley.multiset.internal.plan.Settings;

/** Gets a party its share of the run's key: from the parties' own contributions where that can be, else from the keyserver. */
final class RunKey {
    private RunKey() {}

    static KeyShare share(Party party, Settings settings) {
        String scheme = settings.cryptosystem().name();
        Optional<JointKeys> joint = settings.jointKeys();
        if (!joint.isPresent()) {
            return settings.cryptosystem()
                    .readShare(party.keyShare(
                            scheme, settings.keyBits(), settings.committee().size()));
        }
        String step = "key-" + scheme.replaceAll("[^A-Za-z0-9]", "-") + "-" + settings.keyBits();
        return party.once(step, KeyShare.class, () -> makeTogether(party, joint.get(), step));
    }

    private static KeyShare makeTogether(Party party, JointKeys keys, String step) {
        Codec<byte[]> contribution = Codec.bytes(keys.contributionBytes());
        byte[] secret = party.post(step, contribution, Codec.bytes(keys.secretBytes()), () -> {
            byte[] fresh = keys.newSecret();
            return new Draft<>(keys.contribution(fresh, party.salt(), party.index()), fresh);
        });
        try {
            return keys.share(secret, party.salt(), party.index(), party.gather(step, contribution));
        } catch (WrongShareException e) {
            throw new ProtocolFault(e.sender(), "sent a part of the key without a valid proof in step " + step + ".");
        }
    }
}
