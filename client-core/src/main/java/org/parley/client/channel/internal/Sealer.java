package org.parley.client.channel.internal;

import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.Optional;
import org.parley.client.vault.spi.SecretKey;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.ChannelId;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.log.Change;
import org.parley.wire.spi.pki.Certificate;
import org.parley.wire.spi.pki.Person;
import org.parley.wire.spi.pki.SealingKey;

/** Encrypts this user's entries to one channel. */
final class Sealer {
    /** An entry made ready for the relay. */
    record Sealed(String key, Envelope message, Bytes note, Optional<UserId> recipient, Optional<Change> change) {}

    private final ChannelId channel;
    private final UserId me;
    private final Keyring keyring;

    Sealer(ChannelId channel, UserId me, Keyring keyring) {
        this.channel = channel;
        this.me = me;
        this.keyring = keyring;
    }

    SecretKey key(Log under) {
        return keyring.find(under.key())
                .orElseThrow(() -> new Refusal(Refusal.Code.FORBIDDEN, "You are no longer a member of this channel."));
    }

    /** To the entry's recipient, or else under the key that is in force after {@code log}. */
    Sealed seal(OutgoingEntry outgoing, Log log, Optional<Change> change) {
        if (outgoing.recipient().isPresent()) {
            Person to = outgoing.recipient().get();
            Bytes sealed = SealingKey.seal(
                    to.sealingKey(), context(outgoing), new Envelope.Content(List.of(), outgoing.payload()).encode());
            return new Sealed(
                    outgoing.key(),
                    new Envelope(Optional.empty(), List.of(), sealed),
                    outgoing.note(),
                    Optional.of(to.id()),
                    change);
        }
        return seal(outgoing, key(log), List.of(), List.of(), change);
    }

    Sealed seal(
            OutgoingEntry outgoing,
            SecretKey key,
            List<Envelope.Grant> grants,
            List<Certificate> newcomers,
            Optional<Change> change) {
        Envelope.Content content = new Envelope.Content(
                newcomers.stream().map(Certificate::encoded).collect(toList()), outgoing.payload());
        Envelope envelope =
                new Envelope(Optional.of(key.id()), grants, key.encrypt(context(outgoing), content.encode()));
        return new Sealed(outgoing.key(), envelope, outgoing.note(), Optional.empty(), change);
    }

    private Bytes context(OutgoingEntry outgoing) {
        return Envelope.context(channel, me, outgoing.key());
    }
}
