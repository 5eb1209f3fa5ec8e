package org.parley.client.meeting.internal;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.parley.client.account.internal.Session;
import org.parley.client.channel.internal.Channel;
import org.parley.client.channel.internal.Log;
import org.parley.client.channel.internal.VerifiedEntry;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.internal.state.MeetingEvent;
import org.parley.client.meeting.internal.state.MeetingState;
import org.parley.client.meeting.internal.state.MeetingStatus;
import org.parley.client.meeting.internal.state.Phase;
import org.parley.client.meeting.internal.state.Seat;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.pki.Person;
import org.parley.wire.spi.rpc.KeyserverRequest;
import org.parley.wire.spi.rpc.MailNotice;

/** Tells the keyserver whom a meeting should have mailed, and why, in terms that depend on no slot and no result. */
record MailReports(MeetingLog log, Session session, Function<MeetingState, MeetingStatus> status) {
    /** What happened longer ago is no news, as for a new device that reads all of its old meetings. */
    private static final Duration NEWS = Duration.ofDays(7);

    /** Does nothing if this device has said the same already. Mail is a help, so it never fails a visit: the next one tries again. */
    void report() {
        Channel channel = log.channel();
        Log entries = channel.log();
        if (!serverConfirmsAddresses(entries) || channel.fault().isPresent() || channel.isSuperseded()) {
            return;
        }
        MeetingState state = log.state(entries);
        if (state.fault().isPresent() || !state.members().isPresent(channel.me())) {
            return;
        }
        Optional<VerifiedEntry> ending = ending(state, entries);
        Instant changed = ending.orElse(entries.posts().get(entries.head() - 1)).time();
        if (changed.plus(NEWS).isBefore(session.clock().instant())) {
            return;
        }
        KeyserverRequest.PlanMail plan = new KeyserverRequest.PlanMail(
                KeyserverRequest.PlanMail.topicOf(channel.id()),
                channel.generation(),
                entries.head(),
                state.members().isOrganiser(channel.me()),
                ending.map(entry -> List.of(news(state, entry))).orElseGet(() -> requests(state, entries)),
                Optional.of(Locale.getDefault().getLanguage()));
        // Others' entries matter only if they change the plan. One's own may bring back a plan that theirs has
        // replaced.
        Fields said = plan.arguments().put("asOf", lastOwnEntry(entries));
        Bytes digest = said.encode().sha256();
        String name = "mail/" + channel.id();
        if (!session.vault().cached(name).equals(Optional.of(digest))) {
            try {
                session.keyserver().callOnce(plan);
                session.vault().cache(name, digest);
            } catch (Refusal e) {
                // Meetings go on while the keyserver is away.
            }
        }
    }

    /** Those whose apps must come back once the meeting has closed. */
    private static List<Seat> keyholders(MeetingState state) {
        return state.method().isTally() && !state.method().quorum().isPresent()
                ? state.seatsWhere(state.epoch()::hasLayerOf)
                : state.roster();
    }

    /** Where nobody is confirmed nobody could be mailed, and the keyserver is told nothing. */
    private boolean serverConfirmsAddresses(Log entries) {
        return session.person().confirmed() || entries.members().stream().anyMatch(Person::confirmed);
    }

    /** The entry that has cancelled the meeting, or last set its outcome. */
    private Optional<VerifiedEntry> ending(MeetingState state, Log entries) {
        if (state.phase() == Phase.CANCELLED) {
            return lastAfter(1, entries, MeetingEvent.Cancelled.class);
        }
        return state.epoch()
                .conclusion()
                .map(conclusion -> lastAfter(conclusion.origin().sequence(), entries, MeetingEvent.Picked.class)
                        .orElseGet(() -> log.entryAt(conclusion.origin())));
    }

    private Optional<VerifiedEntry> lastAfter(long sequence, Log entries, Class<? extends MeetingEvent> type) {
        return entries.posts().stream()
                .skip(sequence)
                .filter(entry -> type.isInstance(log.eventIn(entry)))
                .reduce((earlier, later) -> later);
    }

    private static MailNotice news(MeetingState state, VerifiedEntry ending) {
        return new MailNotice(
                state.phase() == Phase.CANCELLED ? MailNotice.Kind.CANCELLED : MailNotice.Kind.OUTCOME,
                ending.sequence(),
                Optional.empty(),
                Stream.concat(holders(state, state.seatsWhere(Seat::isActive)).stream(), organiser(state).stream())
                        .distinct()
                        .collect(toList()));
    }

    private List<MailNotice> requests(MeetingState state, Log entries) {
        MeetingStatus now = status.apply(state);
        List<Seat> due = now.awaited().due();
        Optional<Instant> deadline = state.schedule().deadline();
        // The same before and after closing, so that a deadline and the step that it calls for make one mail.
        long closing = deadline.map(Instant::toEpochMilli).orElse(0L);
        List<MailNotice> notices = new ArrayList<>();
        if (now.state() == Meeting.State.OPEN) {
            Set<UserId> heardFrom =
                    entries.posts().stream().map(entry -> entry.sender().id()).collect(toSet());
            List<UserId> invited = holders(state, due).stream()
                    .filter(user -> !heardFrom.contains(user))
                    .collect(toList());
            List<Seat> outdated = where(due, seat -> seat.answer().isPresent() && !seat.hasAnswered(state.slots()));
            // A new epoch with the same slots calls back those who answered before it, only to connect.
            List<Seat> calledBack = where(
                    due,
                    seat -> seat.answer()
                            .filter(answer -> seat.hasAnswered(state.slots())
                                    && state.isMissingFromEpoch(seat)
                                    && answer.origin().sequence()
                                                    + state.losses().skipped()
                                            < state.epoch().number())
                            .isPresent());
            notices.add(notice(MailNotice.Kind.INVITED, 0, invited));
            notices.add(notice(MailNotice.Kind.CHANGED, state.epoch().number(), holders(state, outdated)));
            // Negative, so that it is never the occasion of a closing.
            notices.add(notice(MailNotice.Kind.NEEDED, -state.epoch().number(), holders(state, calledBack)));
            if (state.closesAt(deadline)) {
                List<UserId> keyholders = holders(state, keyholders(state));
                notices.add(new MailNotice(
                        MailNotice.Kind.NEEDED,
                        closing,
                        deadline,
                        keyholders.isEmpty() ? organiser(state) : keyholders));
            } else if (!state.members().claimants().isEmpty()) {
                notices.add(notice(MailNotice.Kind.NEEDED, closing, organiser(state)));
            }
        } else {
            notices.add(notice(
                    MailNotice.Kind.NEEDED,
                    closing + state.epoch().fallbacksUsed(),
                    now.state() == Meeting.State.TOO_FEW ? organiser(state) : holders(state, due)));
        }
        where(due, seat -> seat.reminded().isPresent()).stream()
                .collect(groupingBy(seat -> seat.reminded().get().toEpochMilli(), TreeMap::new, toList()))
                .forEach((time, seats) -> notices.add(notice(MailNotice.Kind.REMINDED, time, holders(state, seats))));
        notices.removeIf(notice -> notice.users().isEmpty());
        return notices;
    }

    private long lastOwnEntry(Log entries) {
        return entries.posts().stream()
                .filter(entry -> entry.sender().id().equals(log.channel().me()))
                .mapToLong(VerifiedEntry::sequence)
                .max()
                .orElse(0);
    }

    private static MailNotice notice(MailNotice.Kind kind, long occasion, List<UserId> users) {
        return new MailNotice(kind, occasion, Optional.empty(), users);
    }

    private static List<Seat> where(List<Seat> seats, Predicate<Seat> condition) {
        return seats.stream().filter(condition).collect(toList());
    }

    private static List<UserId> holders(MeetingState state, List<Seat> seats) {
        return seats.stream()
                .filter(seat -> seat.holder().isPresent())
                .map(seat -> seat.holder().get().id())
                .filter(state.members()::isPresent)
                .collect(toList());
    }

    private static List<UserId> organiser(MeetingState state) {
        UserId organiser = state.members().organiser().id();
        return state.members().isPresent(organiser) ? List.of(organiser) : List.of();
    }
}
