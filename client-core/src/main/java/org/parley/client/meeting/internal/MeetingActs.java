package org.parley.client.meeting.internal;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.parley.api.Protocols;
import org.parley.client.account.internal.Session;
import org.parley.client.account.spi.Offline;
import org.parley.client.meeting.Invitation;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.MeetingAction;
import org.parley.client.meeting.Slot;
import org.parley.client.meeting.internal.state.AllowedActions;
import org.parley.client.meeting.internal.state.MeetingChange;
import org.parley.client.meeting.internal.state.MeetingEvent;
import org.parley.client.meeting.internal.state.MeetingMembers;
import org.parley.client.meeting.internal.state.MeetingState;
import org.parley.client.meeting.internal.state.ProposalChecks;
import org.parley.client.text.spi.Texts;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.pki.Certificate;
import org.parley.wire.spi.pki.Person;

/** Posts what this user does in a meeting. Each action is checked against the very log that it follows. */
final class MeetingActs {
    private final MeetingDriver driver;
    private final MeetingLog log;
    private final Session session;

    private final Protocols protocols;
    private final MeetingLinks links;

    MeetingActs(MeetingDriver driver, Session session, Protocols protocols) {
        this.driver = driver;
        this.log = driver.log;
        this.session = session;

        this.protocols = protocols;
        this.links = driver.links;
    }

    void post(MeetingEvent.Act act) {
        post(act, allowed -> {});
    }

    Invitation invitation() {
        require(MeetingAction.SHARE);
        return links.invitation();
    }

    void revokeLink() {
        require(MeetingAction.REVOKE_LINK);
        links.revoke();
    }

    void decline() {
        post(new MeetingEvent.Declined());
        driver.answers.discardKept();
    }

    /** {@code lookUp} finds the account that an invitee is let in with at once. */
    void change(MeetingChange change, Function<Email, Optional<Certificate>> lookUp) {
        Instant now = session.clock().instant();
        Function<MeetingState, MeetingEvent> event =
                state -> change.toEvent(driver.allowedToPost(state), now, protocols);
        MeetingEvent planned = event.apply(log.state());
        Predicate<MeetingState> unchanged = state -> {
            Texts.require(event.apply(state).equals(planned), "edit.moved");
            return true;
        };
        if (change.invitees().isEmpty()) {
            log.appendIf(log.entryFor(planned), unchanged);
            return;
        }
        List<Certificate> registered = change.invitees().stream()
                .map(invitee -> lookUp.apply(new Email(invitee.email())))
                .filter(Optional::isPresent)
                .map(Optional::get)
                .collect(toList());
        log.channel().members().admit(log.entryFor(planned), registered, entries -> unchanged.test(log.state(entries)));
        // The change stands. Should the link miss it, sharing the link again mends that.
        Offline.tolerating(links::updateGuests);
    }

    void extend(Optional<Instant> deadline) {
        deadline.ifPresent(time -> ProposalChecks.deadline(time, session.clock().instant()));
        post(new MeetingEvent.Extended(deadline));
    }

    void drop(Email email) {
        askKeyserverIfNeeded(MeetingAction.DROP);
        postRemoving(new MeetingEvent.Dropped(email), allowed -> {
            allowed.requireDroppable(email);
            // Only the organiser can change the channel's members.
            return allowed.state().members().isOrganiser(allowed.user()) ? allowed.accountsOf(email) : List.of();
        });
    }

    void choose(String code) {
        require(MeetingAction.CHOOSE);
        Person chosen = Claims.named(log.state(), code);
        Person me = session.person();
        Texts.require(!chosen.email().equals(me.email()) || chosen.id().equals(me.id()), "choose.self");
        postRemoving(new MeetingEvent.ClaimChosen(chosen.id()), allowed -> {
            allowed.require(MeetingAction.CHOOSE);
            return allowed.accountsOf(Claims.named(allowed.state(), code).email()).stream()
                    .filter(id -> !id.equals(chosen.id()))
                    .collect(toList());
        });
    }

    void pick(Slot shown) {
        require(MeetingAction.PICK);
        MeetingState state = log.state();
        int index = state.schedule().shownSlots().indexOf(shown);
        post(new MeetingEvent.Picked(index < 0 ? shown : state.slots().get(index)), allowed -> {
            List<Integer> winners = allowed.status().tied();
            Texts.require(
                    winners.contains(index + 1),
                    "pick.loser",
                    winners.stream().map(String::valueOf).collect(joining(", ")));
        });
    }

    void next() {
        AllowedActions planned = require(MeetingAction.NEXT);
        MeetingState state = planned.state();
        List<Slot> givenUp = state.epoch().chain().get().givenUp();
        List<Boolean> won = IntStream.range(0, state.slots().size())
                .mapToObj(i -> givenUp.contains(state.slots().get(i))
                        || planned.status().tied().contains(i + 1))
                .collect(toList());
        post(
                new MeetingEvent.NextAsked(won),
                allowed -> Texts.require(
                        allowed.state()
                                .epoch()
                                .conclusion()
                                .equals(state.epoch().conclusion()),
                        "next.undecided"));
    }

    void rerun() {
        boolean mostPeople = require(MeetingAction.RERUN).status().state() == Meeting.State.NO_SLOT;
        long epoch = log.state().epoch().number();
        post(
                new MeetingEvent.RerunOffered(mostPeople),
                allowed -> Texts.require(allowed.state().epoch().number() == epoch, "rerun.needless"));
    }

    void cancel() {
        post(new MeetingEvent.Cancelled());
        // An account that is being deleted makes no further visit.
        driver.mail.report();
        if (log.state().members().isOrganiser(session.person().id())) {
            // A cancelled meeting's link should no longer register anyone, but the cancellation does not wait for that.
            Offline.tolerating(links::revoke);
        }
    }

    private void post(MeetingEvent.Act act, Consumer<AllowedActions> check) {
        askKeyserverIfNeeded(act.action());
        log.appendIf(log.entryFor(act), state -> {
            AllowedActions allowed = driver.allowedToPost(state);
            allowed.require(act.action());
            check.accept(allowed);
            return true;
        });
    }

    /** {@code leaving} refuses by throwing, or names the accounts that the act puts out of the channel. */
    private void postRemoving(MeetingEvent.Act act, Function<AllowedActions, List<UserId>> leaving) {
        List<UserId> accounts = leaving.apply(driver.allowedToPost(log.state()));
        Predicate<MeetingState> unchanged = state -> {
            Texts.require(leaving.apply(driver.allowedToPost(state)).equals(accounts), "drop.moved");
            return true;
        };
        if (!accounts.isEmpty()) {
            links.withdrawToken();
            log.channel().members().remove(log.entryFor(act), accounts, entries -> unchanged.test(log.state(entries)));
        } else if (log.appendIf(log.entryFor(act), unchanged)
                && log.state().members().isOrganiser(session.person().id())) {
            Offline.tolerating(links::updateGuests);
        }
    }

    private AllowedActions require(MeetingAction action) {
        askKeyserverIfNeeded(action);
        AllowedActions allowed = driver.allowedToPost(log.state());
        allowed.require(action);
        return allowed;
    }

    /** Before telling a member that only the organiser can act: the relay hears of an ended account a little later than the keyserver. */
    private void askKeyserverIfNeeded(MeetingAction action) {
        MeetingMembers members = log.state().members();
        UserId me = session.person().id();
        if (members.isPresent(me)
                && !members.isOrganiser(me)
                && !driver.allowedToPost(log.state()).all().contains(action)) {
            Offline.tolerating(
                    () -> driver.accounts.askAbout(members.organiser().id()));
        }
    }
}
