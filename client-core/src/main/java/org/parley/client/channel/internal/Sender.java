package org.parley.client.channel.internal;

import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.parley.client.account.internal.Session;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.log.Body;
import org.parley.wire.spi.log.EntryHeader;
import org.parley.wire.spi.log.SignedHeader;
import org.parley.wire.spi.rpc.Appended;
import org.parley.wire.spi.rpc.RelayRequest;

/** Signs a sealed letter onto the head of a channel's log, again and again until the relay has stored it. */
final class Sender {
    private final Channel channel;
    private final Session session;
    private final Bodies bodies;

    Sender(Channel channel, Session session, Bodies bodies) {
        this.channel = channel;
        this.session = session;
        this.bodies = bodies;
    }

    /** Returns the post that stands under the letter's key, or nothing once the log no longer meets {@code condition}. */
    Optional<VerifiedEntry> send(Sealer.Sealed sealed, Optional<Predicate<Log>> condition) {
        UserId me = channel.me();
        List<Bytes> contents = List.of(sealed.message().encode(), bodies.sealNote(sealed.key(), sealed.note()));
        channel.requireCurrent();
        long generation = channel.generation();
        Body message = bodies.upload(contents.get(0));
        Body note = bodies.upload(contents.get(1));
        List<Bytes> attachments = contents.stream()
                .filter(content -> Body.of(content).isAttached())
                .collect(toList());
        while (true) {
            channel.requireSound();
            Log base = channel.log();
            Optional<VerifiedEntry> standing = base.find(me, sealed.key());
            if (standing.isPresent()
                    || !condition.map(holds -> holds.test(base)).orElse(true)) {
                return standing;
            }
            EntryHeader header = new EntryHeader(
                    channel.id(),
                    me,
                    sealed.key(),
                    base.head(),
                    base.history(),
                    message,
                    note,
                    sealed.recipient(),
                    sealed.change());
            Appended answer = session.relay()
                    .call(new RelayRequest.Append(
                            SignedHeader.sign(header, session.secrets().signing()),
                            attachments,
                            condition.map(present -> (long) base.head()),
                            Optional.of(generation).filter(known -> base.head() > 0)));
            channel.refresh();
            channel.requireSound();
            if (base.head() > 0 && generation != channel.generation()) {
                // The restore may have lost the chunks too.
                return send(sealed, condition);
            }
            boolean conflict = answer.outcome() == Appended.Outcome.CONFLICT;
            if (conflict
                    ? channel.log().head() == base.head()
                    : !channel.log().find(me, sealed.key()).isPresent()) {
                throw ChannelFault.relayed(
                        answer.sequence(), "is missing, although the relay has said that it is there");
            }
        }
    }
}
