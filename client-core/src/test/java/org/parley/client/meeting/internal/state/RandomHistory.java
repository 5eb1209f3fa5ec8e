package org.parley.client.meeting.internal.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.parley.api.BadInputException;
import org.parley.client.meeting.Answer;
import org.parley.client.meeting.Details;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.MeetingAction;
import org.parley.client.meeting.Method;
import org.parley.client.meeting.Rule;
import org.parley.client.meeting.Slot;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.pki.Person;
import org.parley.wire.spi.pki.Succession;
import org.parley.wire.spi.rpc.Token;

/** Drives a {@link SimulatedMeeting} at random, and keeps beside it a plain model of who has said what. */
final class RandomHistory {
    private static final List<String> RANKINGS = List.of("1", "2 1", "1 2", "2", "");

    final SimulatedMeeting meeting;
    final List<String> story = new ArrayList<>();

    /** The model: each address's last answer, how often its account has replied, and who has agreed since the last result. */
    final Map<Email, Answer> lastAnswer = new HashMap<>();

    final Set<Email> agreed = new HashSet<>();
    private final Map<UserId, Integer> replies = new HashMap<>();
    private final Map<Person, Kept> offline = new LinkedHashMap<>();
    private final Random random;
    private int accounts;

    private record Kept(PendingAnswer answer, int repliesSeen) {}

    RandomHistory(long seed) {
        random = new Random(seed);
        List<Person> people = IntStream.range(0, 3 + random.nextInt(3))
                .mapToObj(i -> SimulatedMeeting.person("p" + i, 0))
                .toList();
        Method method = any(List.of(
                Method.tally(Rule.SUM, 5),
                Method.tally(Rule.SUM, 5).withKeyholders(2),
                Method.tally(Rule.ATTENDANCE, 5).withKeyholders(2),
                Method.tally(Rule.ATTENDANCE, 5).withKeyholders(2),
                Method.tally(Rule.SUM, 5).withQuorum(2),
                Method.mpros("sr-sb", Map.of())));
        boolean attending = random.nextInt(6) > 0;
        int least = 2 + random.nextInt(people.size() > 3 || attending ? 2 : 1);
        meeting = new SimulatedMeeting(
                people,
                proposal -> (attending ? proposal : proposal.notAttending())
                        .withMethod(method)
                        .withMinAnswers(least)
                        .withDeadline(SimulatedMeeting.NOW.plusSeconds(3600)));
    }

    /** A copy that shares nothing with this one but the past. */
    RandomHistory(RandomHistory other) {
        random = new Random(other.story.size());
        meeting = new SimulatedMeeting(other.meeting);
        accounts = other.accounts;
    }

    void step() {
        Person person = any(meeting.present());
        int dice = random.nextInt(100);
        if (dice < 4) {
            story.add(person.name() + " takes one step");
            meeting.takeStep(person);
        } else if (dice < 38) {
            story.add(person.name() + " visits");
            meeting.visit(person);
        } else if (dice < 66) {
            boolean agree = meeting.allowed(person).permits(MeetingAction.AGREE);
            takeIfOffered(person, agree ? MeetingAction.AGREE : MeetingAction.ANSWER);
        } else if (dice < 71) {
            story.add(person.name() + " answers offline");
            offline.put(person, new Kept(meeting.give(person, any(RANKINGS)), replies.getOrDefault(person.id(), 0)));
        } else if (dice < 76) {
            sendKept(person);
        } else if (dice < 95) {
            Person actor = random.nextBoolean()
                            && meeting.present()
                                    .contains(meeting.state.members().organiser())
                    ? meeting.state.members().organiser()
                    : person;
            Set<MeetingAction> offered = meeting.allowed(actor).all();
            if (random.nextInt(10) > 0) {
                offered.remove(MeetingAction.CANCEL);
            }
            if (!offered.isEmpty()) {
                takeIfOffered(
                        actor, offered.contains(MeetingAction.RERUN) ? MeetingAction.RERUN : any(List.copyOf(offered)));
            }
        } else if (meeting.present().size() > 2) {
            mishap(person);
        }
    }

    private void takeIfOffered(Person person, MeetingAction action) {
        if (meeting.allowed(person).permits(action)) {
            take(person, action);
        }
    }

    /** Takes an action as the client would, and checks that it has done what the person was promised. */
    void take(Person person, MeetingAction action) {
        story.add(person.name() + " " + action);
        MeetingState before = meeting.state;
        AllowedActions allowed = meeting.allowed(person);
        switch (action) {
            case ANSWER -> {
                answer(person, meeting.give(person, any(RANKINGS), random.nextInt(4) > 0));
                if (random.nextBoolean()) {
                    meeting.visit(person);
                }
                assertThat(seatOf(person).hasAnswered(meeting.state.slots())).isTrue();
            }
            case DECLINE -> {
                meeting.post(person, new MeetingEvent.Declined());
                if (before.isBeforeClosing()) {
                    lastAnswer.remove(person.email());
                    replies.merge(person.id(), 1, Integer::sum);
                }
                assertThat(
                                before.isBeforeClosing()
                                        ? !seatOf(person).isActive()
                                        : meeting.state.epoch().isConcluded())
                        .isTrue();
            }
            case AGREE -> {
                meeting.post(person, new MeetingEvent.Agreed());
                agreed.add(person.email());
                assertThat(meeting.state.epoch().awaitsConsentOf(seatOf(person)))
                        .isFalse();
            }
            case EDIT -> edit(person);
            case INVITE -> {
                Person newcomer = SimulatedMeeting.person("new" + ++accounts, 0);
                meeting.change(
                        person, before.schedule().details(), before.schedule().shownSlots(), List.of(newcomer));
                assertThat(meeting.allowed(newcomer).all()).contains(MeetingAction.ANSWER);
            }
            case EXTEND -> {
                meeting.post(person, new MeetingEvent.Extended(Optional.empty()));
                assertThat(meeting.status().state()).isEqualTo(Meeting.State.OPEN);
            }
            case REMIND -> {
                meeting.post(person, new MeetingEvent.Reminded());
                assertThat(meeting.state.seatsWhere(seat -> !seat.reminded()
                                .equals(before.seatOf(seat.email()).get().reminded())))
                        .isNotEmpty()
                        .noneMatch(seat -> seat.isHeldBy(person.id()));
            }
            case CLOSE -> {
                meeting.post(person, new MeetingEvent.Closed());
                assertThat(meeting.status().state()).isNotEqualTo(Meeting.State.OPEN);
            }
            case DROP -> {
                Email email = any(allowed.droppable()).email();
                story.add("  " + email);
                meeting.post(
                        person,
                        new MeetingEvent.Dropped(email),
                        List.of(),
                        before.members().isOrganiser(person.id()) ? allowed.accountsOf(email) : List.of());
                assertThat(meeting.status().awaited().needed())
                        .noneMatch(seat -> seat.email().equals(email));
            }
            case CHOOSE -> {
                Email email = any(before.members().contenders()).email();
                UserId chosen = email.equals(person.email()) ? person.id() : any(allowed.accountsOf(email));
                meeting.post(
                        person,
                        new MeetingEvent.ClaimChosen(chosen),
                        List.of(),
                        allowed.accountsOf(email).stream()
                                .filter(id -> !id.equals(chosen))
                                .toList());
                assertThat(meeting.state.members().contenders())
                        .noneMatch(other -> other.email().equals(email));
                assertThat(meeting.state.seatOf(email).filter(seat -> !seat.isDropped()))
                        .isEqualTo(meeting.state.seatOf(chosen).filter(seat -> !seat.isDropped()));
            }
            case PICK -> {
                meeting.post(
                        person,
                        new MeetingEvent.Picked(before.slots()
                                .get(any(allowed.status().result().get().winners()) - 1)));
                assertThat(meeting.status().state()).isEqualTo(Meeting.State.DECIDED);
            }
            case NEXT -> {
                List<Slot> givenUp = before.epoch().chain().get().givenUp();
                meeting.post(
                        person,
                        new MeetingEvent.NextAsked(IntStream.range(
                                        0, before.slots().size())
                                .mapToObj(i -> givenUp.contains(before.slots().get(i))
                                        || allowed.status().tied().contains(i + 1))
                                .toList()));
                assertThat(meeting.status().state()).isEqualTo(Meeting.State.FINISHING);
                assertThat(meeting.status().awaited().needed()).isNotEmpty().allMatch(meeting.state::holdsKey);
            }
            case RERUN -> {
                meeting.post(person, new MeetingEvent.RerunOffered(true));
                agreed.clear();
                agreed.add(person.email());
                assertThat(meeting.status().state()).isEqualTo(Meeting.State.NEEDS_CONSENT);
                assertThat(meeting.status().awaited().needed())
                        .allMatch(seat -> meeting.state
                                .members()
                                .isPresent(seat.holder().get().id()));
            }
            case SHARE -> {
                meeting.post(
                        person,
                        new MeetingEvent.Linked(
                                new MeetingLink(Bytes.EMPTY, new Token(Bytes.EMPTY, Instant.EPOCH, Optional.empty()))));
                assertThat(meeting.state.link()).isPresent();
            }
            case REVOKE_LINK -> {
                meeting.post(person, new MeetingEvent.LinkRevoked());
                assertThat(meeting.state.link()).isEmpty();
            }
            case CANCEL -> {
                meeting.post(person, new MeetingEvent.Cancelled());
                assertThat(meeting.status().state()).isEqualTo(Meeting.State.CANCELLED);
            }
            case EXPORT ->
                assertThat(allowed.status().winners())
                        .hasSize(allowed.status().cancelledTime().isPresent() ? 0 : 1);
        }
    }

    private void edit(Person person) {
        MeetingSchedule schedule = meeting.state.schedule();
        Duration length = random.nextInt(4) == 0
                ? Duration.ofHours(1 + random.nextInt(3))
                : schedule.details().duration();
        Details details =
                new Details("Title " + story.size(), "", "", schedule.details().zone(), length);
        Set<Slot> slots = new TreeSet<>(
                schedule.shownSlots().stream().map(slot -> slot.lasting(length)).toList());
        Slot toggled = SimulatedMeeting.slot(1 + random.nextInt(6)).lasting(length);
        if (meeting.state.isBeforeClosing() && (slots.size() == 2 || !slots.remove(toggled))) {
            slots.add(toggled);
        }
        meeting.change(person, details, List.copyOf(slots), List.of());
        assertThat(meeting.state.schedule().details()).isEqualTo(details);
        assertThat(meeting.state.schedule().shownSlots()).containsExactlyElementsOf(slots);
    }

    private void answer(Person person, PendingAnswer pending) {
        boolean fixed = AllowedActions.isAnswerFixed(meeting.state, seatOf(person));
        meeting.send(person, pending);
        if (!fixed) {
            lastAnswer.put(person.email(), pending.answer());
        }
        replies.merge(person.id(), 1, Integer::sum);
    }

    private void sendKept(Person person) {
        Kept kept = offline.remove(person);
        if (kept == null) {
            return;
        }
        story.add(person.name() + " sends the offline answer");
        if (kept.repliesSeen() == replies.getOrDefault(person.id(), 0)
                && meeting.allowed(person).permits(MeetingAction.ANSWER)
                && kept.answer().answer().seen().equals(meeting.state.schedule().shownSlots())
                && Guests.accepted(meeting.state, seatOf(person), kept.answer().guards())
                        .equals(kept.answer().guards())) {
            answer(person, kept.answer());
        } else {
            assertThatThrownBy(() -> meeting.send(person, kept.answer())).isInstanceOf(BadInputException.class);
        }
    }

    private void mishap(Person person) {
        Person twin = SimulatedMeeting.person(person.name(), ++accounts);
        Person witness = meeting.present().stream()
                .filter(other -> !other.equals(person))
                .findFirst()
                .get();
        int dice = random.nextInt(5);
        story.add(person.name() + " has mishap " + dice);
        if (dice == 0) {
            meeting.post(
                    person, new MeetingEvent.Expired(meeting.state.schedule().deadline()));
        } else if (dice == 1) {
            meeting.post(person, new MeetingEvent.Left(), List.of(), List.of(person.id()));
        } else if (dice == 2) {
            meeting.join(twin);
        } else {
            meeting.post(
                    witness,
                    new MeetingEvent.AccountEnded(
                            new Succession(person.id(), Optional.of(twin.id()).filter(id -> dice == 4), Bytes.EMPTY)));
            if (dice == 4) {
                meeting.join(twin);
            }
        }
    }

    private Seat seatOf(Person person) {
        return meeting.state.seatOf(person.id()).get();
    }

    private <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
