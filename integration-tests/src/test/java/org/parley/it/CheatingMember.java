package org.parley.it;

import static java.util.stream.Collectors.toSet;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.parley.client.account.internal.Session;
import org.parley.client.channel.internal.Channel;
import org.parley.client.channel.internal.OutgoingEntry;
import org.parley.client.meeting.Invitee;
import org.parley.client.meeting.internal.EpochTally;
import org.parley.client.meeting.internal.MeetingLog;
import org.parley.client.meeting.internal.state.DecisionProtocol.NextStep;
import org.parley.client.meeting.internal.state.EventOrigin;
import org.parley.client.meeting.internal.state.LostBranchReport;
import org.parley.client.meeting.internal.state.MeetingEvent;
import org.parley.client.meeting.internal.state.MeetingState;
import org.parley.client.meeting.internal.state.Phase;
import org.parley.client.meeting.internal.state.ProvenTallyDecision;
import org.parley.client.meeting.internal.state.Seat;
import org.parley.client.meeting.internal.state.TallyChain;
import org.parley.tally.internal.Cheat;
import org.parley.tally.spi.ProvenTally;
import org.parley.tally.spi.TallyAction;
import org.parley.tally.spi.TallyStep;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.pki.Person;

/** A member whose client is modified: it has their keys, and posts what it likes over the real relay. */
final class CheatingMember {
    private final MeetingLog log;

    CheatingMember(Channel channel, Session session) {
        this.log = new MeetingLog(channel, session);
    }

    MeetingState state() {
        log.channel().refresh();
        return log.state();
    }

    void post(MeetingEvent event) {
        log.channel().refresh();
        log.appendIf(log.entryFor(event), state -> true);
    }

    /** Says that they have answered, and puts in that step. */
    void answer(Cheat cheat) {
        Set<UserId> guards =
                state().epoch().keyholders().stream().map(Person::id).limit(2).collect(toSet());
        post(new MeetingEvent.Answered(cheat == Cheat.CANCEL_THE_KEYS ? Set.of() : guards));
        take(NextStep.ENTER, epoch -> cheat.forge(epoch.terms(), epoch.links(), me(), new byte[0]));
    }

    void withdraw(Cheat cheat) {
        post(new MeetingEvent.Declined());
        take(NextStep.WITHDRAW, epoch -> cheat.forge(epoch.terms(), epoch.links(), me(), new byte[0]));
    }

    void finish(Cheat cheat) {
        take(NextStep.FINISH, epoch -> {
            EventOrigin own = epoch.chain().keyholders().values().stream()
                    .map(TallyChain.Link::origin)
                    .filter(origin -> origin.sender().id().equals(log.channel().me()))
                    .findFirst()
                    .orElseThrow();
            return cheat.forge(
                    epoch.terms(),
                    epoch.closedLinks(),
                    me(),
                    log.channel().note(log.entryAt(own)).toArray());
        });
    }

    /** Enters a new epoch with a sound step, but with other ranks than before. */
    void enterAs(Integer... ranks) {
        byte[] layer = ProvenTally.newLayer();
        take(
                NextStep.ENTER,
                epoch -> new TallyStep(
                        new TallyAction.AddAnswer(false, Optional.of(ProvenTally.layerHash(layer))),
                        epoch.tally(EpochTally.ON_THIS_THREAD)
                                .answer(epoch.links(), me(), List.of(ranks), false, Optional.of(layer))
                                .body(),
                        layer));
    }

    /** Claims that a restore has lost a branch which had closed with the answers of those seats. */
    void claimRestore(MeetingState closed, boolean revealed, Predicate<Seat> counted) {
        Map<Invitee, Optional<String>> answers = new LinkedHashMap<>();
        closed.seatsWhere(counted)
                .forEach(seat -> answers.put(new Invitee(seat.email().address(), seat.need()), seat.answerKey()));
        long head = state().losses().skipped() + 1;
        post(new MeetingEvent.BranchLost(new LostBranchReport(
                1, head, head, Phase.CLOSED, revealed, closed.slots(), Optional.empty(), answers)));
    }

    /** A sound answer that only one member can read. */
    void answerFor(Email reader) {
        post(new MeetingEvent.Answered(
                state().epoch().keyholders().stream().map(Person::id).collect(toSet())));
        take(
                NextStep.ENTER,
                state().seatOf(reader).flatMap(Seat::holder),
                epoch -> Cheat.LEGAL_ANSWER.forge(epoch.terms(), epoch.links(), me(), new byte[0]));
    }

    void take(NextStep step, Function<EpochTally, TallyStep> forging) {
        take(step, Optional.empty(), forging);
    }

    private void take(NextStep step, Optional<Person> reader, Function<EpochTally, TallyStep> forging) {
        MeetingState state = state();
        TallyStep forged = forging.apply(new EpochTally(log.channel(), state));
        Optional<Bytes> layer = forged.action() instanceof TallyAction.AddAnswer answer
                ? answer.layerHash().map(Bytes::of)
                : Optional.empty();
        log.appendIf(
                new OutgoingEntry(
                        ProvenTallyDecision.keyOf(state.epoch(), step, layer),
                        Bytes.of(forged.body()),
                        Bytes.of(forged.note()),
                        reader),
                now -> true);
    }

    private byte[] me() {
        return log.channel().me().bytes().toArray();
    }
}
