package org.parley.client.meeting.internal;

import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.parley.client.meeting.Meeting;
import org.parley.client.run.internal.Outcome;
import org.parley.client.text.internal.Texts;
import org.parley.wire.internal.UserId;

/** A meeting's state, whom it waits for, and what it has found. */
record Standing(Meeting.State state, List<Seat> waitingFor, Optional<Finding> finding, Optional<String> problem) {
    static Standing of(Meeting.State state, List<Seat> waitingFor) {
        return new Standing(state, waitingFor, Optional.empty(), Optional.empty());
    }

    static Standing failed(String problem) {
        return new Standing(Meeting.State.FAILED, List.of(), Optional.empty(), Optional.of(problem));
    }

    /**
     * @param fault why the log cannot be believed past the minutes, if so
     * @param run how far this user's MPROS run is, if they are in one
     */
    static Standing of(
            Minutes minutes,
            UserId me,
            Optional<Finding> finding,
            Optional<String> fault,
            Function<Minutes, Optional<Outcome>> run) {
        if (minutes.phase == Minutes.Phase.CANCELLED) {
            return of(Meeting.State.CANCELLED, List.of());
        }
        if (finding.isPresent()) {
            return concluded(minutes, finding.get());
        }
        if (fault.isPresent()) {
            return failed(fault.get());
        }
        if (!minutes.log.hasMember(me)) {
            return new Standing(
                    Meeting.State.CANCELLED, List.of(), Optional.empty(), Optional.of(Texts.get("state.dropped")));
        }
        if (minutes.holders.stream()
                        .filter(seat -> !seat.dropped || minutes.epoch.finishers.contains(seat))
                        .count()
                < minutes.method().quorum().orElse(0)) {
            return failed(Texts.get("state.no-quorum"));
        }
        if (minutes.phase == Minutes.Phase.TOO_FEW
                || (minutes.phase == Minutes.Phase.OPEN && minutes.everyoneHasReplied())) {
            return of(Meeting.State.TOO_FEW, List.of());
        }
        List<Seat> missing = minutes.missingFromEpoch();
        if (minutes.phase == Minutes.Phase.OPEN) {
            return of(
                    Meeting.State.OPEN,
                    among(
                            minutes,
                            seat -> (seat.isActive() && !seat.hasAnswered(minutes.slots)) || missing.contains(seat)));
        }
        Epoch epoch = minutes.epoch;
        if (epoch.lacksConsent()) {
            return of(
                    Meeting.State.NEEDS_CONSENT,
                    among(minutes, seat -> epoch.consentNeeded.contains(seat) && !epoch.agreed.contains(seat)));
        }
        if (!missing.isEmpty()) {
            return of(Meeting.State.FINISHING, missing);
        }
        return epoch.method.isTally()
                ? of(Meeting.State.FINISHING, yetToFinish(minutes))
                : running(minutes, me, run.apply(minutes));
    }

    /** With a quorum, those who declined may help, but are awaited only if the others are too few. */
    private static List<Seat> yetToFinish(Minutes minutes) {
        Epoch epoch = minutes.epoch;
        List<Seat> able = minutes.keyHolders().stream()
                .filter(seat -> !epoch.finishers.contains(seat))
                .collect(toList());
        List<Seat> willing = able.stream().filter(Seat::isActive).collect(toList());
        return epoch.finishers.size() + willing.size() >= epoch.method.quorum().orElse(0) ? willing : able;
    }

    private static Standing running(Minutes minutes, UserId me, Optional<Outcome> run) {
        Outcome outcome = run.orElse(null);
        if (outcome instanceof Outcome.Failed failed) {
            return failed(failed.reason());
        }
        if (outcome instanceof Outcome.Waiting waiting) {
            return of(
                    Meeting.State.FINISHING,
                    among(minutes, seat -> waiting.missing().stream().anyMatch(person -> seat.isHeldBy(person.id()))));
        }
        return of(
                Meeting.State.FINISHING,
                outcome == null ? minutes.roster() : among(minutes, seat -> seat.isHeldBy(me)));
    }

    private static Standing concluded(Minutes minutes, Finding finding) {
        if (finding.failure().isPresent()) {
            return failed(finding.failure().get());
        }
        int picked = minutes.epoch.pick == null ? 0 : minutes.slots.indexOf(minutes.epoch.pick) + 1;
        List<Integer> winners = finding.winners().contains(picked) ? List.of(picked) : finding.winners();
        Meeting.State state = winners.isEmpty()
                ? Meeting.State.NO_SLOT
                : winners.size() == 1 ? Meeting.State.DECIDED : Meeting.State.TIED;
        return new Standing(
                state,
                List.of(),
                Optional.of(new Finding(finding.score(), winners, finding.ranks(), Optional.empty())),
                Optional.empty());
    }

    private static List<Seat> among(Minutes minutes, Predicate<Seat> condition) {
        return minutes.seats().stream().filter(condition).collect(toList());
    }
}
