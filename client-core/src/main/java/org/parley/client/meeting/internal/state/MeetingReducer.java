package org.parley.client.meeting.internal.state;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.parley.client.meeting.Proposal;
import org.parley.client.meeting.Slot;
import org.parley.tally.spi.TallyAction;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.UserId;

/** Gives each event its effect on a meeting. One that was not possible where it stands has none. */
public final class MeetingReducer {
    private MeetingReducer() {}

    /** The state after the first entry. Only a meeting of format 1 is not {@code proven}. */
    public static MeetingState open(Proposal terms, boolean proven, EventOrigin origin) {
        MeetingState state = new MeetingState(
                terms,
                new MeetingSchedule(terms.details(), terms.slots(), false, terms.deadline(), 0),
                Optional.empty(),
                MeetingMembers.under(origin.sender()).after(origin, terms.slots()),
                Map.of(),
                Phase.OPEN,
                Epoch.of(
                        1,
                        terms.method(),
                        List.of(),
                        EpochConsent.NONE,
                        Optional.of(TallyChain.over(terms.slots())).filter(chain -> proven)),
                Losses.NONE,
                List.of(),
                Optional.empty());
        state = Seating.arrive(Seating.reserve(state, terms.invitees()), origin);
        if (!terms.method().quorum().isPresent()) {
            return state;
        }
        return state.with(state.epoch()
                .dealtTo(state.seats().values().stream()
                        .map(seat -> seat.holder()
                                .orElseThrow(() -> Refusal.malformed(
                                        "a quorum's members must all be in the meeting from the start"))
                                .id())
                        .collect(toList())));
    }

    public static MeetingState reduce(MeetingState before, EventOrigin origin, MeetingEvent event) {
        // The channel's members change whatever the event, but its sender is judged as they were.
        MeetingState state = before.with(before.members().after(origin, before.slots()));
        if (before.fault().isPresent()) {
            return state;
        }
        Optional<Seat> seat = before.seatOf(origin.sender().id());
        if (event instanceof MeetingEvent.ProtocolStep) {
            return seat.isPresent() && origin.key().startsWith(state.epoch().job() + "/")
                    ? withoutReminder(state.epoch().protocol().afterStep(state, seat.get(), origin), seat.get())
                    : state;
        }
        if (event instanceof MeetingEvent.Act act) {
            state = act(state, origin, act);
        } else if (event instanceof MeetingEvent.Several several) {
            for (MeetingEvent.Act act : several.acts()) {
                state = act(state, origin, act);
            }
        } else if (state.phase() != Phase.CANCELLED) {
            state = seat.isPresent() ? hearFromSeat(state, seat.get(), origin, event) : state;
            state = hear(state, origin, event);
        }
        state = Seating.arrive(state, origin);
        return SecondResults.askIfNeeded(
                state.isBeforeClosing() && state.everyoneHasReplied() && state.hasEnoughAnswers()
                        ? state.closed()
                        : state);
    }

    private static MeetingState act(MeetingState state, EventOrigin origin, MeetingEvent.Act act) {
        UserId sender = origin.sender().id();
        if (!AllowedActions.counts(state, sender, act)) {
            return state;
        }
        return switch (act.action()) {
            case ANSWER, DECLINE, AGREE -> {
                Seat seat = state.seatOf(sender).get();
                yield withoutReminder(reply(state, seat, origin, act), seat);
            }
            default -> organise(state, origin, act);
        };
    }

    private static MeetingState reply(MeetingState state, Seat seat, EventOrigin origin, MeetingEvent.Act act) {
        Epoch epoch = state.epoch();
        if (act instanceof MeetingEvent.Agreed) {
            return state.with(epoch.with(epoch.consent().givenBy(seat.email(), origin)));
        } else if (act instanceof MeetingEvent.AnswerConfirmed confirmed) {
            // A guest whose answer is in stays one: a layer can only come with an answer.
            boolean settled = epoch.hasEntered(seat) && !state.isMissingFromEpoch(seat);
            return state.with((settled ? seat : seat.guardedBy(Guests.accepted(state, seat, confirmed.guards())))
                    .repliedIn(origin));
        } else if (act instanceof MeetingEvent.Answered answered) {
            // Its note has a rank for each slot that its sender knew of.
            GivenAnswer given = new GivenAnswer(origin, state.slots(), Guests.accepted(state, seat, answered.guards()));
            return !origin.sawAllBefore()
                    ? state
                    : Seating.takeBackAnswer(state, seat, origin)
                            .withSeat(
                                    seat.email(),
                                    empty -> empty.withGiven(given)
                                            .standingBy(Optional.of(origin.key()))
                                            .repliedIn(origin));
        }
        return state.isBeforeClosing()
                ? Seating.takeBackAnswer(state, seat, origin)
                        .withSeat(
                                seat.email(),
                                empty -> empty.with(Seat.Attitude.DECLINED).repliedIn(origin))
                : state.with(epoch.consent().rerunOf().orElseGet(() -> epoch.concludedBy(origin, act)));
    }

    private static MeetingState organise(MeetingState state, EventOrigin origin, MeetingEvent.Act act) {
        if (act instanceof MeetingEvent.Linked linked) {
            return state.withLink(Optional.of(linked.link()));
        } else if (act instanceof MeetingEvent.LinkRevoked) {
            return state.withLink(Optional.empty());
        } else if (act instanceof MeetingEvent.Edited edited) {
            MeetingSchedule schedule = state.schedule().withDetails(edited.details());
            return state.isBeforeClosing() && !edited.slots().equals(state.slots())
                    ? withSlots(state.with(schedule), edited.slots(), origin)
                    : state.with(schedule);
        } else if (act instanceof MeetingEvent.Invited invited) {
            return Seating.reserve(state, invited.invitees());
        } else if (act instanceof MeetingEvent.Extended extended) {
            return state.with(state.schedule().withDeadline(extended.deadline(), origin.sequence()))
                    .with(Phase.OPEN);
        } else if (act instanceof MeetingEvent.Reminded) {
            List<Seat> due = Awaited.in(state).due();
            return state.withEachSeat(
                    seat -> due.contains(seat) && !seat.isHeldBy(origin.sender().id())
                            ? seat.remindedAt(Optional.of(origin.time()))
                            : seat);
        } else if (act instanceof MeetingEvent.Dropped dropped) {
            return withoutLinkIfRemoving(
                    state.seatOf(dropped.email())
                            .map(seat -> Seating.drop(state, seat, origin))
                            .orElse(state),
                    origin);
        } else if (act instanceof MeetingEvent.ClaimChosen chosen) {
            return withoutLinkIfRemoving(Seating.settleClaims(state, chosen.account(), origin), origin);
        } else if (act instanceof MeetingEvent.Closed) {
            return state.closed();
        } else if (act instanceof MeetingEvent.Picked picked) {
            return state.with(state.epoch().picking(picked.slot()));
        } else if (act instanceof MeetingEvent.NextAsked next) {
            return fallBack(state, next.won(), origin);
        } else if (act instanceof MeetingEvent.RerunOffered rerun) {
            return rerun(state, origin, rerun.mostPeople());
        }
        return state.with(Phase.CANCELLED);
    }

    /** A proven tally drops a removed slot's rows. Any other change of slots needs a new epoch. */
    private static MeetingState withSlots(MeetingState before, List<Slot> slots, EventOrigin origin) {
        MeetingState state = before.with(before.schedule().withSlots(slots, origin.sequence()));
        if (before.restartsForSlots(slots)) {
            return state.restartedAt(origin);
        }
        TallyChain chain = state.epoch().chain().get();
        Set<Integer> removed = Copies.without(Set.copyOf(chain.numbersOf(before.slots())), chain.numbersOf(slots));
        return state.with(state.epoch().with(chain.with(new TallyAction.RemoveSlots(removed), origin)));
    }

    /** Whether those are the slots that have won is verified with the chain. */
    private static MeetingState fallBack(MeetingState state, List<Boolean> won, EventOrigin origin) {
        if (won.size() != state.slots().size() || !won.contains(true) || !won.contains(false)) {
            return state;
        }
        TallyChain chain = state.epoch().chain().get();
        Set<Integer> less = IntStream.range(0, won.size())
                .filter(won::get)
                .mapToObj(i -> chain.numberOf(state.slots().get(i)))
                .collect(toSet());
        return state.with(state.epoch().with(chain.with(new TallyAction.CloseAnswers(less), origin)))
                .withEachSeat(seat -> seat.remindedAt(Optional.empty()));
    }

    private static MeetingState hear(MeetingState state, EventOrigin origin, MeetingEvent event) {
        if (event instanceof MeetingEvent.Expired expired) {
            return state.closesAt(expired.deadline()) ? state.closed() : state;
        } else if (event instanceof MeetingEvent.BranchLost lost) {
            return lost.report().isNewTo(state)
                    ? Seating.seatAll(LostBranchMerge.apply(state, lost.report(), origin))
                    : state;
        } else if (event instanceof MeetingEvent.ObjectionJudged verdict) {
            return Objections.apply(state, origin, verdict);
        } else if (event instanceof MeetingEvent.AccountEnded ended) {
            return Seating.endAccount(state, ended.succession(), origin);
        } else if (event instanceof MeetingEvent.SeatClaimed && Seating.mayClaim(state, origin.sender())) {
            return state.with(state.members()
                    .withClaimants(Copies.with(
                            state.members().claimants(), List.of(origin.sender().id()))));
        }
        return state;
    }

    private static MeetingState hearFromSeat(MeetingState state, Seat seat, EventOrigin origin, MeetingEvent event) {
        if (event instanceof MeetingEvent.Left) {
            return Seating.leave(state, seat, origin);
        } else if (event instanceof MeetingEvent.AnswerRepeated repeated) {
            return state.with(seat.withGiven(
                    new GivenAnswer(origin, repeated.slots(), Guests.accepted(state, seat, repeated.guards()))));
        } else if (event instanceof MeetingEvent.Upgraded) {
            return state.nextStep(seat).equals(Optional.of(DecisionProtocol.NextStep.UPGRADE))
                    ? SecondResults.upgrade(state, origin)
                    : state;
        } else if (event instanceof MeetingEvent.KeyAnnounced announced) {
            return ProvenTallyDecision.afterAnnouncement(
                    state, seat, new TallyChain.AnnouncedKey(announced.key(), announced.roster(), origin.sender()));
        } else if (event instanceof MeetingEvent.ConsentAsked asked) {
            return SecondResults.askedBy(state, seat, asked.people());
        }
        // A failure before closing says that the state to build on is bad, and nobody can go on from it.
        return state.epoch().protocol().mayReport(state, seat, event)
                ? state.with(Phase.CLOSED).with(state.epoch().concludedBy(origin, event))
                : state;
    }

    private static MeetingState rerun(MeetingState state, EventOrigin origin, boolean mostPeople) {
        Epoch last = state.epoch();
        Set<Email> counted = state.isRevealed()
                ? Copies.with(
                        last.consent().needed(),
                        state.roster().stream().map(Seat::email).collect(toList()))
                : last.consent().needed();
        EpochConsent consent = new EpochConsent(
                counted, Map.of(), Optional.of(last), last.consent().abandoned());
        return state.with(Epoch.of(
                        origin.sequence() + state.losses().skipped(),
                        mostPeople ? TallyDecision.forMostPeople(state.method()) : last.method(),
                        last.shareholders(),
                        state.seatOf(origin.sender().id())
                                .map(seat -> consent.givenBy(seat.email(), origin))
                                .orElse(consent),
                        last.chain().map(chain -> chain.againOver(state.slots()))))
                .withEachSeat(seat -> seat.remindedAt(Optional.empty()))
                .closed();
    }

    /** Removing a member withdraws the link. */
    private static MeetingState withoutLinkIfRemoving(MeetingState state, EventOrigin origin) {
        return origin.removed().isEmpty() ? state : state.withLink(Optional.empty());
    }

    private static MeetingState withoutReminder(MeetingState state, Seat seat) {
        return seat.reminded().isPresent()
                ? state.withSeat(seat.email(), held -> held.remindedAt(Optional.empty()))
                : state;
    }
}
