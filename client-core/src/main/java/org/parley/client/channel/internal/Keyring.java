package org.parley.client.channel.internal;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.parley.client.vault.spi.SecretKey;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.ChannelId;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.pki.Person;
import org.parley.wire.spi.pki.SealingKey;

/**
 * The keys of one channel that this user can reach.
 *
 * <p>A key is named by its hash, so it needs no signature, and grants can be gathered before the entries that carry
 * them are verified. A latecomer depends on that: their grant opens the newest key, and each key the one before.
 */
final class Keyring {
    private final Bytes context;
    private final UserId me;
    private final SealingKey sealing;
    private final Map<Bytes, SecretKey> keys = new HashMap<>();
    private final Map<Bytes, Set<Bytes>> locked = new HashMap<>();

    Keyring(ChannelId channel, UserId me, SealingKey sealing) {
        this.context = Bytes.hash("grant", channel.bytes());
        this.me = me;
        this.sealing = sealing;
    }

    /** The key that a link's holders share with the channel's members. */
    static SecretKey linkKey(Bytes seed) {
        return SecretKey.derive("link-key", seed);
    }

    Envelope.Grant grant(SecretKey key, Person to) {
        return new Envelope.Grant(to.id().bytes(), SealingKey.seal(to.sealingKey(), context, key.bytes()));
    }

    Envelope.Grant grant(SecretKey key, SecretKey under) {
        return new Envelope.Grant(under.id(), under.encrypt(context, key.bytes()));
    }

    synchronized void gather(List<Envelope.Grant> grants) {
        for (Envelope.Grant grant : grants) {
            SecretKey under = keys.get(grant.to());
            if (grant.to().equals(me.bytes())) {
                sealing.open(context, grant.sealed()).map(SecretKey::new).ifPresent(this::add);
            } else if (under != null) {
                unlock(under, grant.sealed());
            } else if (grant.to().length() == Bytes.DIGEST_LENGTH) {
                locked.computeIfAbsent(grant.to(), ignored -> new HashSet<>()).add(grant.sealed());
            }
        }
    }

    synchronized void add(SecretKey key) {
        keys.put(key.id(), key);
        Set<Bytes> waiting = locked.remove(key.id());
        if (waiting != null) {
            waiting.forEach(grant -> unlock(key, grant));
        }
    }

    synchronized Optional<SecretKey> find(Bytes id) {
        return Optional.ofNullable(keys.get(id));
    }

    private void unlock(SecretKey under, Bytes sealed) {
        under.decrypt(context, sealed).map(SecretKey::new).ifPresent(this::add);
    }
}
