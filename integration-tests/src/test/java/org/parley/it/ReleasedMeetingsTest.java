package org.parley.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.parley.app.spi.AnswerDraft;
import org.parley.app.spi.ProposalDraft;
import org.parley.client.Client;
import org.parley.client.ClientSettings;
import org.parley.client.meeting.Answer;
import org.parley.client.meeting.Invitee;
import org.parley.client.meeting.Meeting;

/** In whatever state a release has left a meeting, it reads the same and ends with the right result. */
class ReleasedMeetingsTest {
    @TempDir
    Path folder;

    static List<Arguments> situations() throws IOException {
        List<Arguments> all = new ArrayList<>();
        for (Release release : Release.all()) {
            release.meetings().keySet().forEach(name -> all.add(Arguments.of(release, name)));
        }
        return all;
    }

    @ParameterizedTest(name = "{1} in {0}")
    @MethodSource("situations")
    void itGoesOnToTheRightResult(Release release, String situation) throws IOException {
        RecordedMeeting recorded = release.meetings().get(situation);
        release.unpack("meetings.zip", situation + "/", folder);
        try (World world = new World(folder.resolve(situation))) {
            List<Client> people =
                    Stream.of("p1", "p2", "p3", "p4").map(world::open).toList();
            Meeting stored = people.get(0).meetings().get(recorded.id());
            assertThat(stored.state()).isEqualTo(recorded.state());
            assertThat(stored.details()).isEqualTo(InMeetings.DETAILS);
            assertThat(InMeetings.emails(stored.participants())).isEqualTo(recorded.participants());

            people.forEach(
                    client -> client.account().follow(world.servers.link().text()));
            int before;
            do {
                before = RelayStore.entries(world, recorded.id()).size();
                for (int i = 0; i < people.size(); i++) {
                    doWhatIsAsked(people.get(i), recorded.id(), RecordedMeeting.RANKINGS.get(i));
                }
            } while (RelayStore.entries(world, recorded.id()).size() > before);

            people.subList(0, 3)
                    .forEach(client ->
                            InMeetings.assertResult(client.meetings().get(recorded.id()), recorded.score(), 2));
        }
    }

    private static void doWhatIsAsked(Client client, String id, String ranking) {
        client.sync();
        Meeting meeting = client.meetings().get(id);
        if (meeting.task() == Meeting.Task.ANSWER) {
            InMeetings.answer(client, id, ranking);
        } else if (meeting.task() == Meeting.Task.AGREE) {
            client.meetings().agree(id);
        }
    }

    @ParameterizedTest
    @MethodSource("org.parley.it.Release#all")
    void unsentAnswersTicksAndProposalsAreStillThere(Release release) throws IOException {
        String id = release.meetings().get("unsent").id();
        release.unpack("meetings.zip", "unsent/", folder);
        try (Client ticking = open("p2");
                Client offline = open("p3")) {
            assertThat(offline.meetings().get(id).unsent()).isTrue();
            assertThat(offline.meetings().get(id).myAnswer()).contains(Answer.parse(InMeetings.slots(3), "2 3 1"));

            Meeting meeting = ticking.meetings().get(id);
            Map<String, List<String>> drafts = ticking.drafts().load();
            assertThat(new AnswerDraft(meeting.myAnswer(), meeting.slots(), true, drafts.get("answer/" + id))
                            .answer(meeting.slots()))
                    .isEqualTo(Answer.parse(meeting.slots(), "2 3"));
            assertThat(ProposalDraft.of(drafts.get(ProposalDraft.NAME)))
                    .contains(new ProposalDraft(
                            InMeetings.DETAILS,
                            InMeetings.slots(2),
                            List.of(new Invitee(World.email("p3"), Invitee.Need.OPTIONAL)),
                            false,
                            true));
        }
    }

    private Client open(String device) {
        return Client.open(ClientSettings.in(folder.resolve("unsent").resolve(device)))
                .orElseThrow();
    }
}
