package org.parley.client.channel.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.parley.client.account.internal.Session;
import org.parley.client.text.spi.Texts;
import org.parley.client.vault.spi.SecretKey;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.ChannelId;
import org.parley.wire.spi.log.Body;
import org.parley.wire.spi.log.Entry;
import org.parley.wire.spi.rpc.RelayRequest;

/** Moves a channel's messages and notes to and from the relay, and opens them. */
final class Bodies {
    private final ChannelId channel;
    private final Session session;
    private final LogCache cache;
    private final Keyring keyring;
    private final SecretKey noteKey;
    private final LongSupplier generation;

    Bodies(ChannelId channel, Session session, LogCache cache, Keyring keyring, LongSupplier generation) {
        this.generation = generation;
        this.channel = channel;
        this.session = session;
        this.cache = cache;
        this.keyring = keyring;
        this.noteKey = session.secrets().derive("note-key");
    }

    Bytes sealNote(String key, Bytes note) {
        return note.length() == 0
                ? note
                : noteKey.encrypt(Envelope.context(channel, session.person().id(), key), note);
    }

    /** Puts a body's chunks on the relay, unless it is small enough to go along with its entry. */
    Body upload(Bytes content) {
        Body body = Body.of(content);
        if (!body.isAttached()) {
            for (Bytes chunk : Body.split(content)) {
                session.relay().call(new RelayRequest.PutChunk(channel, chunk));
                cache.saveChunk(chunk.sha256(), chunk);
            }
        }
        return body;
    }

    Envelope envelope(Entry entry) {
        return Envelope.decode(fetch(entry, entry.header().message()));
    }

    /** What an entry says, or nothing if no key that this user has opens it. */
    Optional<Envelope.Content> content(Entry entry) {
        return open(entry, envelope(entry));
    }

    /** Nothing, if the message is malformed or not under a key that all share. One that cannot be fetched throws. */
    Optional<Bytes> payloadForAll(Entry entry, Predicate<Bytes> isShared) {
        Bytes message = fetch(entry, entry.header().message());
        return unlessMalformed(() -> Optional.of(Envelope.decode(message)))
                .filter(envelope -> envelope.key().filter(isShared).isPresent())
                .flatMap(envelope -> unlessMalformed(() -> open(entry, envelope)))
                .map(Envelope.Content::payload);
    }

    private static <T> Optional<T> unlessMalformed(Supplier<Optional<T>> decoding) {
        try {
            return decoding.get();
        } catch (Refusal malformed) {
            return Optional.empty();
        }
    }

    private Optional<Envelope.Content> open(Entry entry, Envelope envelope) {
        Bytes context = Envelope.context(entry.header());
        Optional<Bytes> plain = envelope.key().isPresent()
                ? keyring.find(envelope.key().get()).flatMap(key -> key.decrypt(context, envelope.sealed()))
                : session.secrets().sealing().open(context, envelope.sealed());
        return plain.map(Envelope.Content::decode);
    }

    /** The note of one of this user's own entries. */
    Bytes note(Entry entry) {
        Bytes sealed = fetch(entry, entry.header().note());
        return sealed.length() == 0
                ? sealed
                : noteKey.decrypt(Envelope.context(entry.header()), sealed)
                        .orElseThrow(() -> ChannelFault.relayed(entry.sequence(), "has a note that you did not write"));
    }

    /** Refuses an entry whose small bodies are not the ones that its header names. */
    void checkAttachments(Entry entry) {
        Stream.of(entry.header().message(), entry.header().note())
                .filter(Body::isAttached)
                .forEach(body -> fetch(entry, body));
    }

    private Bytes fetch(Entry entry, Body body) {
        List<Bytes> chunks = new ArrayList<>();
        for (Bytes digest : body.chunks()) {
            Optional<Bytes> chunk = body.isAttached()
                    ? entry.attachments().stream()
                            .filter(content -> content.sha256().equals(digest))
                            .findFirst()
                    : cache.chunk(digest).map(Optional::of).orElseGet(() -> download(digest));
            // An entry from before a restore may have been put back by someone who never fetched its content.
            if (!chunk.isPresent() && !body.isAttached() && entry.time().toEpochMilli() < generation.getAsLong()) {
                throw new Refusal(Refusal.Code.UNAVAILABLE, Texts.get("restored.content"));
            }
            chunks.add(chunk.orElseThrow(() -> ChannelFault.relayed(
                    entry.sequence(), "(" + entry.header().key() + ") lacks the content that its sender signed")));
        }
        return Bytes.concat(chunks);
    }

    private Optional<Bytes> download(Bytes digest) {
        try {
            Optional<Bytes> chunk = Optional.of(session.relay().call(new RelayRequest.GetChunk(channel, digest)))
                    .filter(content -> content.sha256().equals(digest));
            chunk.ifPresent(content -> cache.saveChunk(digest, content));
            return chunk;
        } catch (Refusal e) {
            if (e.code() == Refusal.Code.NOT_FOUND) {
                return Optional.empty();
            }
            throw e;
        }
    }
}
