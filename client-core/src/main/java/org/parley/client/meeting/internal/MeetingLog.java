package org.parley.client.meeting.internal;

import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.OptionalInt;
import java.util.function.Predicate;
import org.parley.client.account.internal.Session;
import org.parley.client.channel.internal.Channel;
import org.parley.client.channel.internal.ChannelFault;
import org.parley.client.channel.internal.Log;
import org.parley.client.channel.internal.OutgoingEntry;
import org.parley.client.channel.internal.VerifiedEntry;
import org.parley.client.meeting.Answer;
import org.parley.client.meeting.internal.state.Epoch;
import org.parley.client.meeting.internal.state.EventOrigin;
import org.parley.client.meeting.internal.state.GivenAnswer;
import org.parley.client.meeting.internal.state.MeetingEvent;
import org.parley.client.meeting.internal.state.MeetingReducer;
import org.parley.client.meeting.internal.state.MeetingState;
import org.parley.client.meeting.internal.state.Objections;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.log.Change;

/** One meeting's channel, read as a {@link MeetingState} and written as {@link MeetingEvent}s. Thread-safe. */
public final class MeetingLog {
    private final Channel channel;
    private final MeetingEventCodec codec;
    private final ObjectionJudge judge;
    private final Reduced opening;
    private volatile Reduced latest;

    private record Reduced(int head, MeetingState state) {}

    /** Throws a {@link ChannelFault} if the channel's first entry is no proper meeting. */
    public MeetingLog(Channel channel, Session session) {
        Log log = channel.log();
        VerifiedEntry first = log.posts().get(0);
        this.channel = channel;
        this.opening = new Reduced(
                1,
                channel.read(
                        first,
                        fields -> MeetingReducer.open(
                                MeetingFormats.proposal(fields, first.sender().email()),
                                MeetingFormats.isProven(fields),
                                originOf(first, log))));
        this.codec = new MeetingEventCodec(channel.opening().fields("details").text("zone"), session.authority());
        this.judge = new ObjectionJudge(channel, session.vault());
        this.latest = opening;
    }

    public Channel channel() {
        return channel;
    }

    /** While the bodies that an objection is about cannot be fetched, this is the state before it. */
    public MeetingState state() {
        try {
            return state(channel.log());
        } catch (Refusal e) {
            if (!e.isTemporary()) {
                throw e;
            }
            return latest.state();
        }
    }

    /** Reads up to the first entry that makes no sense. */
    MeetingState state(Log log) {
        Reduced known = latest;
        // What could not be opened before may be readable with the keys of later entries.
        boolean complete =
                !known.state().fault().isPresent() && known.state().members().isPresent(channel.me());
        Reduced from = known.head() == log.head() || (known.head() < log.head() && complete) ? known : opening;
        MeetingState state = from.state();
        for (VerifiedEntry post : log.posts().subList(from.head(), log.head())) {
            MeetingEvent event = new MeetingEvent.MembersChanged();
            try {
                event = state.fault().isPresent() || post.sequence() > channel.legibleIn(log) ? event : eventIn(post);
            } catch (ChannelFault e) {
                state = state.stoppedBy(e.getMessage());
            }
            OptionalInt objected = event instanceof MeetingEvent.Objected objection
                    ? Objections.linkToJudge(state, post.sender().id(), objection)
                    : OptionalInt.empty();
            if (objected.isPresent()) {
                latest = new Reduced((int) post.sequence() - 1, state);
                try {
                    event = judge.judge(state, objected.getAsInt());
                } catch (ChannelFault withheld) {
                    return state.stoppedBy(withheld.getMessage());
                }
            }
            state = MeetingReducer.reduce(state, originOf(post, log), event);
        }
        latest = new Reduced(log.head(), state);
        return state;
    }

    /** What an entry after the first says. */
    public MeetingEvent eventIn(VerifiedEntry post) {
        Change change = post.change().orElse(null);
        if (!post.key().startsWith(OutgoingEntry.ACTION)) {
            return new MeetingEvent.ProtocolStep();
        } else if (change instanceof Change.Join || change instanceof Change.TakeOver) {
            return new MeetingEvent.MembersChanged();
        }
        return change instanceof Change.Leave ? new MeetingEvent.Left() : channel.read(post, codec::decode);
    }

    public OutgoingEntry entryFor(MeetingEvent event) {
        return OutgoingEntry.action(codec.encode(event));
    }

    public OutgoingEntry entryFor(MeetingEvent event, String key, Bytes note) {
        return new OutgoingEntry(key, codec.encode(event).encode(), note);
    }

    /** Appends an entry directly behind a log whose state meets the condition, and tells whether it is there. */
    public boolean appendIf(OutgoingEntry outgoing, Predicate<MeetingState> condition) {
        return channel.appendIf(outgoing, log -> condition.test(state(log))).isPresent();
    }

    /** Tells the others that an epoch cannot be finished, unless that is settled already. */
    void reportFailure(Epoch epoch, String reason) {
        appendIf(
                entryFor(new MeetingEvent.FailureReported(reason)),
                now -> now.epoch().number() == epoch.number() && !now.epoch().isConcluded());
    }

    public VerifiedEntry entryAt(EventOrigin origin) {
        return channel.log().posts().get((int) origin.sequence() - 1);
    }

    /** One of this user's own answers, from its note. */
    Answer read(GivenAnswer given) {
        return MeetingFormats.answer(given.slots(), noteAt(given.origin()));
    }

    Bytes noteAt(EventOrigin own) {
        return channel.note(entryAt(own));
    }

    private static EventOrigin originOf(VerifiedEntry post, Log log) {
        return new EventOrigin(
                post.sequence(),
                post.key(),
                post.time(),
                post.sender(),
                post.sawAllBefore(),
                post.added().stream().map(log::person).collect(toList()),
                post.change().map(change -> change.removed(post.sender().id())).orElse(List.of()));
    }
}
