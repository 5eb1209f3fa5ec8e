package org.parley.client.meeting.internal.state;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.MeetingAction;
import org.parley.client.meeting.Method;
import org.parley.client.meeting.Proposal;
import org.parley.client.meeting.Rule;
import org.parley.client.meeting.Slot;
import org.parley.wire.spi.pki.Person;

class UpgradeTest {
    private final Person ada = SimulatedMeeting.person("ada", 0);
    private final List<Person> people = Stream.concat(
                    Stream.of(ada), IntStream.range(0, 29).mapToObj(i -> SimulatedMeeting.person("p" + i, 0)))
            .toList();
    private long head;

    private EventOrigin by(Person sender, List<Person> added) {
        return new EventOrigin(++head, "act/" + head, SimulatedMeeting.NOW, sender, true, added, List.of());
    }

    private MeetingStatus statusOf(MeetingState state) {
        return MeetingStatus.of(state, ada.id(), Optional.empty(), Optional.empty(), Optional.empty());
    }

    @Test
    void aMeetingThatIsTooLargeForProofsSaysSoAndGoesOnWithFewerSlots() {
        List<Slot> slots =
                IntStream.range(0, 500).mapToObj(SimulatedMeeting::slot).toList();
        Proposal terms = Proposal.of(SimulatedMeeting.DETAILS, slots, List.of())
                .openToAnyone()
                .withMinAnswers(3)
                .withMethod(Method.tally(Rule.SUM, 5)
                        .withKeyholders(Method.EVERYONE)
                        .withFallbacks(0));
        MeetingState state = MeetingReducer.open(terms, false, by(ada, people));
        for (Person person : people) {
            state = MeetingReducer.reduce(state, by(person, List.of()), new MeetingEvent.Answered(Set.of()));
        }
        state = MeetingReducer.reduce(state, by(people.get(1), List.of()), new MeetingEvent.Upgraded());

        assertThat(statusOf(state).problem().orElseThrow()).contains("removed some slots");
        assertThat(new AllowedActions(state, statusOf(state), ada.id()).all()).contains(MeetingAction.EDIT);

        state = MeetingReducer.reduce(
                state, by(ada, List.of()), new MeetingEvent.Edited(SimulatedMeeting.DETAILS, slots.subList(0, 50)));
        assertThat(statusOf(state).state()).isEqualTo(Meeting.State.OPEN);
        assertThat(state.nextStep(state.roster().get(0))).contains(DecisionProtocol.NextStep.ENTER);
    }
}
