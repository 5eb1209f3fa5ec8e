package org.parley.benchmarks.relay;

import io.netty.channel.EventLoopGroup;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.parley.wire.spi.Address;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.ChannelId;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.Link;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.log.Body;
import org.parley.wire.spi.log.Change;
import org.parley.wire.spi.log.EntryHeader;
import org.parley.wire.spi.log.SignedHeader;
import org.parley.wire.spi.pki.Credentials;
import org.parley.wire.spi.pki.Person;
import org.parley.wire.spi.pki.Role;
import org.parley.wire.spi.pki.SealingKey;
import org.parley.wire.spi.pki.SigningKey;
import org.parley.wire.spi.pki.SigningRequest;
import org.parley.wire.spi.pki.Subject;
import org.parley.wire.spi.pki.Tls;
import org.parley.wire.spi.pki.TlsKey;
import org.parley.wire.spi.rpc.KeyserverRequest;
import org.parley.wire.spi.rpc.Push;
import org.parley.wire.spi.rpc.Registration;
import org.parley.wire.spi.rpc.RelayRequest;
import org.parley.wire.spi.rpc.TlsConnection;

/** A registered account that speaks the wire protocol itself, so that a client's own work is not measured. */
final class User {
    static final int MESSAGE_BYTES = 200;

    private final SigningKey signingKey = new SigningKey(Bytes.random(32));
    private final EventLoopGroup loop;
    private final UserId id;
    private final Tls tls;

    User(Link link, EventLoopGroup loop) {
        this.loop = loop;
        TlsKey keys = TlsKey.generate();
        Person person = Person.of(
                new Email(Bytes.random(8).hex() + "@example.org"),
                "Load",
                keys.publicKey(),
                signingKey.publicKey(),
                new SealingKey(Bytes.random(32)).publicKey());
        Tls anonymous = Tls.client(link.authority(), Role.KEYSERVER, Optional.empty(), Clock.systemUTC());
        try (TlsConnection keyserver =
                TlsConnection.open(loop, link.keyserver(), anonymous, Role.KEYSERVER, push -> {})) {
            Registration given = keyserver.call(
                    new KeyserverRequest.Register(SigningRequest.create(Subject.user(person), keys), link.secret()));
            Credentials own = new Credentials(keys, given.certificate(), given.authority());
            tls = Tls.client(link.authority(), Role.RELAY, Optional.of(own), Clock.systemUTC());
        }
        id = person.id();
    }

    TlsConnection connect(Address relay, Consumer<Push> pushes) {
        return TlsConnection.open(loop, relay, tls, Role.RELAY, pushes);
    }

    /** The first entry of a new channel. */
    RelayRequest.Append open(User other) {
        Bytes nonce = Bytes.random(16);
        return entry(ChannelId.of(id, nonce), Optional.of(new Change.Open(nonce, List.of(other.id))));
    }

    RelayRequest.Append say(ChannelId channel) {
        return entry(channel, Optional.empty());
    }

    private RelayRequest.Append entry(ChannelId channel, Optional<Change> change) {
        Bytes message = Bytes.random(MESSAGE_BYTES);
        EntryHeader header = new EntryHeader(
                channel,
                id,
                "chat/" + Bytes.random(12).hex(),
                0,
                SignedHeader.NO_HISTORY,
                Body.of(message),
                Body.NONE,
                Optional.empty(),
                change);
        return new RelayRequest.Append(SignedHeader.sign(header, signingKey), List.of(message), Optional.empty());
    }
}
