package org.parley.client.meeting.internal;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.parley.client.channel.internal.Channel;
import org.parley.client.channel.internal.VerifiedEntry;
import org.parley.client.meeting.Method;
import org.parley.client.meeting.internal.state.EventOrigin;
import org.parley.client.meeting.internal.state.MeetingState;
import org.parley.client.meeting.internal.state.RevealedClosing;
import org.parley.client.meeting.internal.state.Seat;
import org.parley.client.meeting.internal.state.TallyChain;
import org.parley.client.meeting.internal.state.TallyDecision;
import org.parley.client.text.spi.Texts;
import org.parley.tally.spi.BadLinkException;
import org.parley.tally.spi.ChainTerms;
import org.parley.tally.spi.DealtKey;
import org.parley.tally.spi.ProvenTally;
import org.parley.tally.spi.Tally;
import org.parley.tally.spi.TallyAction;
import org.parley.tally.spi.TallyLink;
import org.parley.wire.spi.Bytes;

/** An epoch's chain as the {@link ProvenTally} takes it, with its bodies fetched from the channel as they are needed. */
public record EpochTally(Channel channel, MeetingState state) {
    /** For checks that run where no cores are shared out. */
    public static final Tally.Parallel ON_THIS_THREAD = new Tally.Parallel() {
        @Override
        public <T> List<T> map(int count, IntFunction<T> task) {
            return IntStream.range(0, count).mapToObj(task).collect(toList());
        }
    };

    private static final TallyLink FIRST_CLOSING =
            TallyLink.withoutBody(new TallyAction.CloseAnswers(Set.of()), new byte[0], new byte[0]);

    public TallyChain chain() {
        return state.epoch().chain().get();
    }

    public ProvenTally tally(Tally.Parallel parallel) {
        return new ProvenTally(terms(), parallel);
    }

    public ChainTerms terms() {
        Method method = state.method();
        Optional<DealtKey> dealt = chain().dealtKey()
                .map(announced -> new DealtKey(
                        method.quorum().getAsInt(),
                        state.epoch().shareholders().size(),
                        announced.key().toArray(),
                        announced.roster().toArray()));
        return new ChainTerms(
                TallyDecision.ruleOf(method),
                TallyDecision.levelsOf(method),
                chain().start(),
                dealt,
                context().toArray());
    }

    public List<TallyLink> links() {
        return IntStream.range(0, chain().links().size()).mapToObj(this::linkAt).collect(toList());
    }

    /** The links that a finish follows. */
    public List<TallyLink> closedLinks() {
        List<TallyLink> links = new ArrayList<>(links());
        if (!chain().isClosed()) {
            links.add(FIRST_CLOSING);
        }
        return links;
    }

    /** Refuses this user's next answer if the tally's limits would not let its step follow. */
    void requireRoomFor(Seat seat, boolean guest) {
        boolean addsLayer = !chain().dealtKey().isPresent()
                && !state.epoch().hasLayerOf(seat)
                && (!guest || chain().keyholders().isEmpty());
        TallyAction next = chain().standing().containsKey(seat.email())
                ? new TallyAction.ChangeAnswer()
                : new TallyAction.AddAnswer(
                        seat.isRequired(state.method().rule()),
                        addsLayer ? Optional.of(new byte[0]) : Optional.empty());
        List<TallyLink> links = new ArrayList<>(links());
        links.add(TallyLink.withoutBody(next, channel.me().bytes().toArray(), new byte[0]));
        try {
            tally(ON_THIS_THREAD).checkOrder(links);
        } catch (BadLinkException e) {
            // A bad link of someone else's is for the visit to object to.
            Texts.require(
                    e.link() < links.size() - 1,
                    chain().hasAnswerBy(channel.me()) ? "answer.no-more-changes" : "answer.full",
                    state.roster().size());
        }
    }

    /** The next finish as it is sent. A fallback's is as long as the first closing's, or its size would show how many slots had won. */
    Bytes padded(byte[] finish) {
        if (chain().fallbacksUsed() == 0) {
            return Bytes.of(finish);
        }
        int counterpart =
                chain().firstClosing() + 1 + state.epoch().steps().finishers().size();
        return Bytes.of(Arrays.copyOf(finish, bodyBytes(counterpart)));
    }

    /** Names the state that is closed, and is the same for its fallbacks. */
    Bytes closingId() {
        return Bytes.hash(
                "closing",
                context(),
                Bytes.concat(chain().links().stream()
                        .filter(link -> !link.isFinish() && !(link.action() instanceof TallyAction.CloseAnswers))
                        .map(link -> idOf(link.origin()))
                        .collect(toList())));
    }

    /** The hash of a signed entry, and so of its body and of the log that its sender had read. */
    Bytes idOf(EventOrigin origin) {
        return entryAt(origin).entry().signed().encoded().sha256();
    }

    /** The meeting with its terms, the epoch, and the times that the slots' numbers stand for. */
    private Bytes context() {
        return Bytes.hash(
                "proven-tally",
                channel.id().bytes(),
                channel.log().posts().get(0).entry().signed().encoded(),
                Bytes.utf8(state.epoch().job()),
                RevealedClosing.termsOf(state.method(), chain().numbered()));
    }

    private TallyLink linkAt(int index) {
        TallyChain.Link link = chain().links().get(index);
        if (link.isFirstClosing()) {
            return FIRST_CLOSING;
        }
        byte[] sender = link.origin().sender().id().bytes().toArray();
        byte[] id = idOf(link.origin()).toArray();
        return link.action() instanceof TallyAction.RemoveSlots || link.action() instanceof TallyAction.CloseAnswers
                ? TallyLink.withoutBody(link.action(), sender, id)
                : new TallyLink(link.action(), sender, id, () -> bodyAt(index));
    }

    private byte[] bodyAt(int index) {
        byte[] payload = channel.payloadForAll(
                        entryAt(chain().links().get(index).origin()))
                .orElse(Bytes.EMPTY)
                .toArray();
        return chain().isInFallback(index) ? Arrays.copyOf(payload, bodyBytes(index)) : payload;
    }

    private int bodyBytes(int index) {
        return (int) tally(ON_THIS_THREAD).bodyBytes(links(), index);
    }

    private VerifiedEntry entryAt(EventOrigin origin) {
        return channel.log().posts().get((int) origin.sequence() - 1);
    }
}
