package org.parley.client.meeting.internal.state;

import static java.util.stream.Collectors.toList;

import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.parley.api.BadInputException;
import org.parley.client.account.internal.Contacts;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.MeetingAction;
import org.parley.client.meeting.Rule;
import org.parley.client.text.spi.Texts;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.pki.Person;

/**
 * The one answer to "may this person do that now?".
 *
 * <p>An action is <em>forbidden</em> if the log alone rules it out; the reducer then gives it no effect, whoever posts it. It is
 * <em>pointless</em> if it would not help, which can depend on the result. Front ends offer, and the client posts, only what is neither.
 */
public record AllowedActions(MeetingState state, MeetingStatus status, UserId user) {
    /** What any member may do while the organiser's account has ended. */
    private static final Set<MeetingAction> WITHOUT_ORGANISER = EnumSet.of(
            MeetingAction.EXTEND, MeetingAction.CLOSE, MeetingAction.PICK, MeetingAction.NEXT, MeetingAction.RERUN);

    /** Put into words only when an action is refused, not each time that the actions are listed. */
    private interface Reason {
        String words();
    }

    /** Whether the reducer gives the act its effect. */
    static boolean counts(MeetingState state, UserId user, MeetingEvent.Act act) {
        boolean organiser = state.members().isOrganiser(user);
        return !forbidden(state, user, act.action()).isPresent()
                && (organiser || !(act instanceof MeetingEvent.Linked))
                // After closing, a guest who has lost a guard chooses afresh, but keeps the answer.
                && !(act instanceof MeetingEvent.Answered
                        && isAnswerFixed(state, state.seatOf(user).get()))
                && (organiser
                        || !(act instanceof MeetingEvent.Dropped dropped)
                        || state.seatOf(dropped.email()).filter(state::isVacant).isPresent());
    }

    /** Whether the seat's answer can only be given again as it is. */
    public static boolean isAnswerFixed(MeetingState state, Seat seat) {
        return state.phase() == Phase.CLOSED && seat.hasAnswered(state.slots());
    }

    public Set<MeetingAction> all() {
        return Stream.of(MeetingAction.values())
                .filter(this::permits)
                .collect(Collectors.toCollection(() -> EnumSet.noneOf(MeetingAction.class)));
    }

    public boolean permits(MeetingAction action) {
        return !refusal(action).isPresent();
    }

    /** Refuses, with a {@link BadInputException} that says why, an action that is not among {@link #all}. */
    public void require(MeetingAction action) {
        refusal(action).ifPresent(AllowedActions::refuse);
    }

    /** Whether a rerun could help, whoever may offer it. */
    public boolean isRerunPossible() {
        return state.epoch().isConcluded()
                && !state.fault().isPresent()
                && !rerunRefusal().isPresent();
    }

    public List<Seat> droppable() {
        return forbidden(state, user, MeetingAction.DROP).isPresent()
                ? List.of()
                : state.seatsWhere(seat -> !dropRefusal(seat.email()).isPresent());
    }

    public void requireDroppable(Email email) {
        forbidden(state, user, MeetingAction.DROP).ifPresent(AllowedActions::refuse);
        dropRefusal(email).ifPresent(AllowedActions::refuse);
    }

    /** The members under an address, who go with it. Someone who joined after closing is a member without a seat. */
    public List<UserId> accountsOf(Email email) {
        return state.members().present().stream()
                .filter(id -> state.members().person(id).email().equals(email))
                .collect(toList());
    }

    private Optional<Reason> refusal(MeetingAction action) {
        if (action == MeetingAction.EXPORT) {
            return unless(
                    status.state() == Meeting.State.DECIDED
                            || status.cancelledTime().isPresent(),
                    status.state() == Meeting.State.TIED ? "export.tied" : "export.undecided");
        }
        return state.fault().isPresent()
                ? inWords(state.fault())
                : first(forbidden(state, user, action), () -> pointless(action));
    }

    private static Optional<Reason> forbidden(MeetingState state, UserId user, MeetingAction action) {
        Optional<Seat> seat = state.seatOf(user);
        if (!state.members().isPresent(user)) {
            return because("state.dropped");
        } else if (state.phase() == Phase.CANCELLED && action != MeetingAction.REVOKE_LINK) {
            return because("state.cancelled");
        }
        return switch (action) {
            case ANSWER, DECLINE, AGREE ->
                seat.isPresent()
                        ? replyRefusal(state, seat.get(), action)
                        : because(state.members().claimants().contains(user) ? "answer.claimed" : "answer.outsider");
            default ->
                !mayOrganise(state, user, action)
                        ? roleRefusal(state)
                        : switch (action) {
                            case INVITE ->
                                first(
                                        unless(state.isBeforeClosing(), "state.closed"),
                                        () -> unless(
                                                !state.terms().method().quorum().isPresent(), "quorum.fixed"));
                            case EXTEND -> unless(state.isBeforeClosing(), "state.closed");
                            case CLOSE -> unless(state.phase() == Phase.OPEN, "state.closed");
                            case PICK -> Optional.<Reason>empty();
                            case NEXT -> fallbackRefusal(state);
                            case RERUN ->
                                unless(
                                        state.epoch().isConcluded()
                                                && state.epoch().fallbacksUsed() == 0,
                                        state.epoch().isConcluded() ? "rerun.fallback" : "rerun.needless");
                            default -> Optional.<Reason>empty();
                        };
        };
    }

    private static Optional<Reason> fallbackRefusal(MeetingState state) {
        Epoch epoch = state.epoch();
        return first(
                unless(
                        epoch.fallbacksUsed() < epoch.method().fallbacks(),
                        epoch.method().fallbacks() == 0 ? "next.none" : "next.used"),
                () -> unless(
                        epoch.conclusion()
                                .filter(last -> last.event() instanceof MeetingEvent.ProtocolStep)
                                .isPresent(),
                        "next.undecided"));
    }

    private static Optional<Reason> replyRefusal(MeetingState state, Seat seat, MeetingAction action) {
        String closed = seat.answer().isPresent() ? "answer.stands" : "answer.closed";
        if (action == MeetingAction.AGREE) {
            return unless(state.isFinishing(), "agree.needless");
        } else if (action == MeetingAction.DECLINE) {
            return unless(state.isBeforeClosing() || state.epoch().mayBeRefusedBy(seat), closed);
        } else if (seat.isDropped() || state.isBarred(seat)) {
            return because(seat.isDropped() ? "state.dropped" : "answer.barred");
        } else if (state.isFinishing() && Guests.hasLostGuard(state, seat)) {
            return Optional.empty();
        } else if (state.losses().revealed()) {
            return because(closed);
        }
        return switch (state.phase()) {
            case OPEN -> Optional.empty();
            // More time is not offered then, so a change of mind needs none.
            case TOO_FEW -> unless(state.everyoneHasReplied(), "answer.too-few");
            // Someone who is counted is asked about slots that they have not seen.
            default ->
                unless(state.isFinishing() && seat.answerKey().isPresent() && !seat.hasAnswered(state.slots()), closed);
        };
    }

    private static boolean mayOrganise(MeetingState state, UserId user, MeetingAction action) {
        if (state.members().isOrganiser(user)
                || !state.seatOf(user).filter(seat -> !seat.isDropped()).isPresent()) {
            return state.members().isOrganiser(user);
        }
        boolean orphaned =
                !state.members().isPresent(state.members().organiser().id());
        return switch (action) {
            case DROP -> state.seats().values().stream().anyMatch(state::isVacant);
            case CANCEL -> !state.epoch().isConcluded() && (orphaned || isHeldUpByLostAccount(state));
            // The link is how an organiser with a new account gets back in.
            case SHARE -> orphaned && state.link().isPresent();
            default -> orphaned && WITHOUT_ORGANISER.contains(action);
        };
    }

    private static boolean isHeldUpByLostAccount(MeetingState state) {
        int able = state.seatsWhere(
                        seat -> state.epoch().hasFinished(seat) || (state.holdsKey(seat) && !state.isVacant(seat)))
                .size();
        return able < state.method().quorum().orElse(0)
                || state.seats().values().stream()
                        .anyMatch(seat -> state.isBoundIn(seat)
                                && state.hasLostItsAuthor(seat)
                                && state.epoch().stillNeeds(seat));
    }

    private static Optional<Reason> roleRefusal(MeetingState state) {
        Person organiser = state.members().organiser();
        return because(
                state.members().isPresent(organiser.id()) ? "organiser.only" : "organiser.gone",
                Contacts.of(organiser));
    }

    private Optional<Reason> pointless(MeetingAction action) {
        boolean failed = status.state() == Meeting.State.FAILED;
        return switch (action) {
            case ANSWER, INVITE -> failed ? inWords(status.problem()) : Optional.empty();
            case AGREE ->
                unless(state.seatOf(user).filter(state.epoch()::mayBeRefusedBy).isPresent(), "agree.needless");
            case EXTEND -> failed ? inWords(status.problem()) : unless(!state.everyoneHasReplied(), "extend.useless");
            case CLOSE ->
                failed
                        ? inWords(status.problem())
                        : unless(status.state() == Meeting.State.OPEN, "close.too-few", state.minAnswers());
            case REMIND ->
                unless(status.awaited().due().stream().anyMatch(seat -> !seat.isHeldBy(user)), "remind.nobody");
            case DROP -> unless(!droppable().isEmpty(), "drop.nobody");
            case CHOOSE -> unless(!state.members().contenders().isEmpty(), "choose.nobody");
            case PICK -> unless(status.tied().size() > 1, "pick.untied");
            case NEXT -> nextRefusal();
            case RERUN -> rerunRefusal();
            case REVOKE_LINK -> unless(state.link().isPresent(), "link.none");
            case DECLINE, EDIT, SHARE, CANCEL, EXPORT -> Optional.empty();
        };
    }

    private Optional<Reason> nextRefusal() {
        if (status.winners().isEmpty()) {
            return because("next.undecided");
        } else if (state.epoch().chain().get().givenUp().size() + status.tied().size()
                == state.slots().size()) {
            return because("next.no-slot");
        } else if (state.hasCaught(user, Offence.Kind.BAD_STEP)) {
            return because("answer.barred");
        }
        return unless(
                state.seatsWhere(seat -> state.holdsKey(seat) && !seat.isDropped() && !state.isVacant(seat))
                                .size()
                        >= state.method()
                                .quorum()
                                .orElse(state.epoch().keyholders().size()),
                "next.gone");
    }

    private Optional<Reason> rerunRefusal() {
        boolean noSlot = status.state() == Meeting.State.NO_SLOT;
        if (!noSlot && status.state() != Meeting.State.FAILED) {
            return because("rerun.needless");
        } else if (state.epoch().fallbacksUsed() > 0) {
            return because("rerun.fallback");
        } else if (noSlot
                && (state.method().rule() == Rule.ATTENDANCE || state.method().rule() == Rule.AVAILABILITY)) {
            return because("rerun.same");
        }
        long keyHolders = state.seatsWhere(seat -> state.holdsKey(seat) && !state.isVacant(seat))
                .size();
        return unless(
                state.roster().stream()
                                .noneMatch(seat ->
                                        seat.isDropped() || state.hasLostItsAuthor(seat) || state.isBarred(seat))
                        && keyHolders >= state.method().quorum().orElse(0),
                "rerun.gone");
    }

    private Optional<Reason> dropRefusal(Email email) {
        Optional<Seat> seat = state.seatOf(email).filter(held -> !held.isDropped());
        if (!state.members().isOrganiser(user) && !seat.filter(state::isVacant).isPresent()) {
            return roleRefusal(state);
        } else if (email.equals(state.members().person(user).email())) {
            return because("drop.self");
        } else if (!seat.isPresent()) {
            return unless(!accountsOf(email).isEmpty(), "drop.unknown", email);
        } else if (state.isBoundIn(seat.get())
                && (state.losses().revealed() || !state.epoch().isRerunHeldUpBy(seat.get()))) {
            return because("drop.bound", email);
        } else if (state.epoch().isRevealed()
                && state.epoch().hasLayerOf(seat.get())
                && !state.epoch().consent().rerunOf().isPresent()
                && state.roster().stream().anyMatch(Seat::isDropped)) {
            return because("drop.another-left", email);
        }
        OptionalInt quorum = state.method().quorum();
        return unless(
                !quorum.isPresent()
                        || state.seatsWhere(held -> !held.email().equals(email) && state.holdsKey(held))
                                        .size()
                                >= quorum.getAsInt(),
                "drop.quorum",
                email);
    }

    private static Optional<Reason> first(Optional<Reason> refusal, Supplier<Optional<Reason>> next) {
        return refusal.isPresent() ? refusal : next.get();
    }

    private static Optional<Reason> unless(boolean holds, String key, Object... arguments) {
        return holds ? Optional.empty() : because(key, arguments);
    }

    private static Optional<Reason> because(String key, Object... arguments) {
        return Optional.of(() -> Texts.get(key, arguments));
    }

    private static Optional<Reason> inWords(Optional<String> problem) {
        return problem.map(words -> () -> words);
    }

    private static void refuse(Reason why) {
        throw new BadInputException(why.words());
    }
}
