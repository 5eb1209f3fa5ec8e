package org.parley.wire.spi.rpc;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.ChannelId;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.Limits;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.log.Entry;
import org.parley.wire.spi.log.EntryHeader;
import org.parley.wire.spi.log.RunState;
import org.parley.wire.spi.log.SignedHeader;
import org.parley.wire.spi.pki.Certificate;
import org.parley.wire.spi.pki.Role;

/** What a user can ask of the relay. */
public sealed interface RelayRequest<R> extends Request<R> {
    Set<String> OPERATIONS = Set.of(
            "append",
            "read",
            "put-chunk",
            "get-chunk",
            "list",
            "set-state",
            "take-turn",
            "end-turn",
            "watch",
            "generation",
            "put-back",
            "lacking",
            "preview",
            "find-ended");

    static RelayRequest<?> parse(String operation, Fields in) {
        return switch (operation) {
            case "append" ->
                new Append(
                        SignedHeader.parse(in.bytes("header"), in.bytes("signature")),
                        in.list("attachments", Bytes.class, content -> content),
                        in.optional("ifHead", Fields::number),
                        in.optional("generation", Fields::number));
            case "find-ended" -> new FindEnded(in.list("users", Bytes.class, UserId::new));
            case "read" -> new Read(channelIn(in), in.number("after"));
            case "put-chunk" -> new PutChunk(channelIn(in), in.bytes("content"));
            case "get-chunk" -> new GetChunk(channelIn(in), in.bytes("digest"));
            case "list" -> new ListChannels(in.optional("after", Fields::bytes).map(ChannelId::new));
            case "set-state" -> new SetState(channelIn(in), RunState.from(in.fields("state")));
            case "take-turn" ->
                new TakeTurn(channelIn(in), in.text("step"), Duration.ofMillis(in.number("waitMillis")));
            case "end-turn" -> new EndTurn(channelIn(in), in.text("step"));
            case "watch" -> new Watch(in.list("users", Bytes.class, UserId::new));
            case "generation" -> new GetGeneration();
            case "put-back" ->
                new PutBack(
                        Entry.from(in.fields("entry")), Certificate.parse(in.bytes("sender")), in.number("generation"));
            case "lacking" -> new Lacking(channelIn(in), in.list("digests", Bytes.class, digest -> digest));
            case "preview" -> new GetPreview(channelIn(in), in.bytes("pass"));
            default -> throw Request.unknownOperation(Role.RELAY);
        };
    }

    private static ChannelId channelIn(Fields fields) {
        return new ChannelId(fields.bytes("channel"));
    }

    private static Fields about(ChannelId channel) {
        return new Fields().put("channel", channel.bytes());
    }

    /**
     * Adds an entry. Bodies that are not attached must have been put as chunks first.
     *
     * @param ifHead stores the entry only while this is the channel's last sequence number
     * @param generation the one in which the sender read the log; in another, the answer is a conflict
     */
    record Append(SignedHeader signed, List<Bytes> attachments, Optional<Long> ifHead, Optional<Long> generation)
            implements RelayRequest<Appended> {
        public Append(SignedHeader signed, List<Bytes> attachments, Optional<Long> ifHead) {
            this(signed, attachments, ifHead, Optional.empty());
        }

        @Override
        public String operation() {
            return "append";
        }

        @Override
        public Fields arguments() {
            return new Fields()
                    .put("header", signed.encoded())
                    .put("signature", signed.signature())
                    .putAll("attachments", attachments, content -> content)
                    .putIfPresent("ifHead", ifHead, head -> head)
                    .putIfPresent("generation", generation, number -> number);
        }

        @Override
        public Reply<Appended> reply() {
            return new Reply<>(Appended::toFields, Appended::from);
        }
    }

    /** The entries after a sequence number, as many as fit a frame. */
    record Read(ChannelId channel, long after) implements RelayRequest<EntryPage> {
        @Override
        public String operation() {
            return "read";
        }

        @Override
        public Fields arguments() {
            return about(channel).put("after", after);
        }

        @Override
        public Reply<EntryPage> reply() {
            return new Reply<>(EntryPage::toFields, EntryPage::from);
        }
    }

    /** Stores a chunk under its SHA-256. It counts towards the caller's storage. */
    record PutChunk(ChannelId channel, Bytes content) implements RelayRequest<Boolean> {
        public PutChunk {
            if (content.length() > Limits.CHUNK_BYTES) {
                throw new Refusal(Refusal.Code.TOO_LARGE, "A chunk has at most " + Limits.CHUNK_BYTES + " bytes.");
            }
        }

        @Override
        public String operation() {
            return "put-chunk";
        }

        @Override
        public Fields arguments() {
            return about(channel).put("content", content);
        }

        @Override
        public Reply<Boolean> reply() {
            return Reply.DONE;
        }
    }

    /** Fetches a chunk, for a present or former member. */
    record GetChunk(ChannelId channel, Bytes digest) implements RelayRequest<Bytes> {
        @Override
        public String operation() {
            return "get-chunk";
        }

        @Override
        public Fields arguments() {
            return about(channel).put("digest", digest);
        }

        @Override
        public Reply<Bytes> reply() {
            return Reply.bytes("content");
        }
    }

    /** The channels that the caller is or was in, in order of their ids. */
    record ListChannels(Optional<ChannelId> after) implements RelayRequest<Listing> {
        @Override
        public String operation() {
            return "list";
        }

        @Override
        public Fields arguments() {
            return new Fields().putIfPresent("after", after, ChannelId::bytes);
        }

        @Override
        public Reply<Listing> reply() {
            return new Reply<>(Listing::toFields, Listing::from);
        }
    }

    /** The store's generation: when it was made, or last restored from a backup. It never falls. */
    record GetGeneration() implements RelayRequest<Long> {
        @Override
        public String operation() {
            return "generation";
        }

        @Override
        public Fields arguments() {
            return new Fields();
        }

        @Override
        public Reply<Long> reply() {
            return new Reply<>(number -> new Fields().put("generation", number), fields -> fields.number("generation"));
        }
    }

    /**
     * Gives a restored relay back an entry that it has lost, whoever wrote it. The answer is a duplicate if just this entry
     * stands at its number, and a conflict if another does. Its chunks may follow later.
     */
    record PutBack(Entry entry, Certificate sender, long generation) implements RelayRequest<Appended> {
        @Override
        public String operation() {
            return "put-back";
        }

        @Override
        public Fields arguments() {
            return new Fields()
                    .put("entry", entry.toFields())
                    .put("sender", sender.encoded())
                    .put("generation", generation);
        }

        @Override
        public Reply<Appended> reply() {
            return new Reply<>(Appended::toFields, Appended::from);
        }
    }

    /** Those of these chunks that the relay does not have, for a present or former member. */
    record Lacking(ChannelId channel, List<Bytes> digests) implements RelayRequest<List<Bytes>> {
        public static final int MAX_DIGESTS = 128;

        public Lacking {
            if (digests.size() > MAX_DIGESTS) {
                throw new Refusal(Refusal.Code.TOO_LARGE, "Ask about at most " + MAX_DIGESTS + " chunks at once.");
            }
        }

        @Override
        public String operation() {
            return "lacking";
        }

        @Override
        public Fields arguments() {
            return about(channel).putAll("digests", digests, digest -> digest);
        }

        @Override
        public Reply<List<Bytes>> reply() {
            return new Reply<>(
                    lacking -> new Fields().putAll("digests", lacking, digest -> digest),
                    fields -> fields.list("digests", Bytes.class, digest -> digest));
        }
    }

    /** Reports where the channel's run stands. */
    record SetState(ChannelId channel, RunState state) implements RelayRequest<Boolean> {
        @Override
        public String operation() {
            return "set-state";
        }

        @Override
        public Fields arguments() {
            return about(channel).put("state", state.toFields());
        }

        @Override
        public Reply<Boolean> reply() {
            return Reply.DONE;
        }
    }

    /**
     * Queues for the turn at a step, or renews it; false if {@code patience} ran out first. The turn belongs to the
     * connection, and lapses with it or after {@link #LEASE}.
     */
    record TakeTurn(ChannelId channel, String step, Duration patience) implements RelayRequest<Boolean> {
        public static final Duration LEASE = Duration.ofSeconds(15);
        public static final Duration MAX_PATIENCE = Duration.ofSeconds(20);

        public TakeTurn {
            EntryHeader.checkKey(step);
            if (patience.isNegative() || patience.compareTo(MAX_PATIENCE) > 0) {
                throw Refusal.malformed("field waitMillis is outside 0 to " + MAX_PATIENCE.toMillis());
            }
        }

        @Override
        public String operation() {
            return "take-turn";
        }

        @Override
        public Fields arguments() {
            return about(channel).put("step", step).put("waitMillis", patience.toMillis());
        }

        @Override
        public Reply<Boolean> reply() {
            return new Reply<>(granted -> new Fields().put("granted", granted), fields -> fields.flag("granted"));
        }
    }

    /** Gives the turn back, if this connection has it. */
    record EndTurn(ChannelId channel, String step) implements RelayRequest<Boolean> {
        @Override
        public String operation() {
            return "end-turn";
        }

        @Override
        public Fields arguments() {
            return about(channel).put("step", step);
        }

        @Override
        public Reply<Boolean> reply() {
            return Reply.DONE;
        }
    }

    /**
     * Shares this connection's presence with these users, in place of any earlier list. Two users see each other only
     * while each names the other. Answers with those seen now; {@link Push.Presence} tells of changes.
     */
    record Watch(List<UserId> users) implements RelayRequest<List<UserId>> {
        public Watch {
            if (users.size() > Limits.MEMBERS) {
                throw new Refusal(
                        Refusal.Code.TOO_LARGE, "Presence is shared with at most " + Limits.MEMBERS + " users.");
            }
        }

        @Override
        public String operation() {
            return "watch";
        }

        @Override
        public Fields arguments() {
            return new Fields().putAll("users", users, UserId::bytes);
        }

        @Override
        public Reply<List<UserId>> reply() {
            return new Reply<>(
                    online -> new Fields().putAll("online", online, UserId::bytes),
                    fields -> fields.list("online", Bytes.class, UserId::new));
        }
    }

    /** Those of these accounts that have been revoked or deleted, as far as the relay has heard. */
    record FindEnded(List<UserId> users) implements RelayRequest<List<UserId>> {
        @Override
        public String operation() {
            return "find-ended";
        }

        @Override
        public Fields arguments() {
            return new Fields().putAll("users", users, UserId::bytes);
        }

        @Override
        public Reply<List<UserId>> reply() {
            return new Reply<>(
                    ended -> new Fields().putAll("ended", ended, UserId::bytes),
                    fields -> fields.list("ended", Bytes.class, UserId::new));
        }
    }

    /** What a link's holder may read before joining. This alone needs no certificate. */
    record GetPreview(ChannelId channel, Bytes pass) implements RelayRequest<SealedPreview> {
        public static final String OPERATION = "preview";

        @Override
        public String operation() {
            return OPERATION;
        }

        @Override
        public Fields arguments() {
            return about(channel).put("pass", pass);
        }

        @Override
        public Reply<SealedPreview> reply() {
            return new Reply<>(SealedPreview::toFields, SealedPreview::from);
        }
    }
}
