package org.parley.client.channel.internal;

import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.Optional;
import org.parley.client.vault.internal.SecretKey;
import org.parley.wire.Refusal;
import org.parley.wire.internal.Bytes;
import org.parley.wire.internal.ChannelId;
import org.parley.wire.internal.UserId;
import org.parley.wire.internal.log.Change;
import org.parley.wire.internal.pki.Certificate;
import org.parley.wire.internal.pki.Person;
import org.parley.wire.internal.pki.SealingKey;

/** Encrypts this user's letters to one channel. */
final class Sealer {
    /** A letter made ready for the relay. */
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

    /** To the letter's recipient, or else under the key that is in force after {@code log}. */
    Sealed seal(Letter letter, Log log, Optional<Change> change) {
        if (letter.recipient().isPresent()) {
            Person to = letter.recipient().get();
            Bytes sealed = SealingKey.seal(
                    to.sealingKey(), context(letter), new Envelope.Content(List.of(), letter.payload()).encode());
            return new Sealed(
                    letter.key(),
                    new Envelope(Optional.empty(), List.of(), sealed),
                    letter.note(),
                    Optional.of(to.id()),
                    change);
        }
        return seal(letter, key(log), List.of(), List.of(), change);
    }

    Sealed seal(
            Letter letter,
            SecretKey key,
            List<Envelope.Grant> grants,
            List<Certificate> newcomers,
            Optional<Change> change) {
        Envelope.Content content = new Envelope.Content(
                newcomers.stream().map(Certificate::encoded).collect(toList()), letter.payload());
        Envelope envelope = new Envelope(Optional.of(key.id()), grants, key.encrypt(context(letter), content.encode()));
        return new Sealed(letter.key(), envelope, letter.note(), Optional.empty(), change);
    }

    private Bytes context(Letter letter) {
        return Envelope.context(channel, me, letter.key());
    }
}
