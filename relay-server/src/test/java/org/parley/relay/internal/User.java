package org.parley.relay.internal;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.ChannelId;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.log.Body;
import org.parley.wire.spi.log.Change;
import org.parley.wire.spi.log.EntryHeader;
import org.parley.wire.spi.log.SignedHeader;
import org.parley.wire.spi.pki.Person;
import org.parley.wire.spi.pki.SealingKey;
import org.parley.wire.spi.pki.SigningKey;
import org.parley.wire.spi.pki.TlsKey;
import org.parley.wire.spi.rpc.RelayRequest;

/** Someone with keys, who writes entries. */
record User(Person person, TlsKey tlsKeys, SigningKey signingKey) {
    static User named(String name) {
        TlsKey tls = TlsKey.generate();
        SigningKey signing = new SigningKey(Bytes.random(32));
        Bytes sealing = new SealingKey(Bytes.random(32)).publicKey();
        return new User(
                Person.of(new Email(name + "@example.org"), name, tls.publicKey(), signing.publicKey(), sealing),
                tls,
                signing);
    }

    UserId id() {
        return person.id();
    }

    /** The first entry of a new channel. */
    RelayRequest.Append open(User... others) {
        Bytes nonce = Bytes.random(16);
        return change(
                ChannelId.of(id(), nonce),
                new Change.Open(nonce, Stream.of(others).map(User::id).toList()));
    }

    RelayRequest.Append change(ChannelId channel, Change change) {
        return entry(channel, Bytes.random(8).hex(), 0, Body.NONE, Optional.of(change), List.of());
    }

    RelayRequest.Append say(ChannelId channel, String key, Bytes message) {
        Body body = Body.of(message);
        return entry(channel, key, 0, body, Optional.empty(), body.isAttached() ? List.of(message) : List.of());
    }

    RelayRequest.Append say(ChannelId channel, String key) {
        return say(channel, key, Bytes.random(40));
    }

    RelayRequest.Append entry(
            ChannelId channel, String key, long seen, Body message, Optional<Change> change, List<Bytes> attachments) {
        EntryHeader header = new EntryHeader(
                channel, id(), key, seen, SignedHeader.NO_HISTORY, message, Body.NONE, Optional.empty(), change);
        return new RelayRequest.Append(SignedHeader.sign(header, signingKey), attachments, Optional.empty());
    }
}
