package org.parley.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.parley.it.InMeetings.among;
import static org.parley.it.InMeetings.answer;
import static org.parley.it.InMeetings.answerAll;
import static org.parley.it.InMeetings.slots;

import com.google.gson.GsonBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.parley.app.spi.AnswerDraft;
import org.parley.app.spi.ProposalDraft;
import org.parley.client.Client;
import org.parley.client.meeting.Answer;
import org.parley.client.meeting.Invitee;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.Method;
import org.parley.client.meeting.Rule;

/** Records a meeting in each state that an upgrade can find it in, on servers of its own, for {@link ReleasedMeetingsTest}. */
@EnabledIfSystemProperty(named = "parley.record", matches = ".+", disabledReason = "it runs once for each release")
class MeetingsRecorder {
    private static final String[] RANKINGS = RecordedMeeting.RANKINGS.toArray(String[]::new);
    private static final Method MPROS = Method.mpros("sr-sb", Map.of());

    private final Map<String, RecordedMeeting> recorded = new TreeMap<>();
    private Path folder;
    private World world;
    private List<Client> people;

    private interface Situation {
        void bringAbout(String id) throws IOException;
    }

    @Test
    void record(@TempDir Path scratch) throws IOException {
        folder = scratch;
        Path out = Files.createDirectories(Release.ALL.resolve(System.getProperty("parley.record")));
        assertThat(out.resolve("meetings.zip"))
                .as("A release is recorded once.")
                .doesNotExist();
        Method sum = Method.tally(Rule.SUM, 5);

        record("half-finished", sum, 18, id -> {
            answerAll(people, id, RANKINGS);
            people.get(0).sync();
        });
        record("guest", sum, 18, id -> {
            answerAll(people, id, RANKINGS[0], RANKINGS[1], RANKINGS[2]);
            InMeetings.answerAsGuest(people.get(3), id, RANKINGS[3]);
            people.get(0).sync();
        });
        record("next-best", sum, 16, id -> {
            answerAll(people, id, "1 2", "1 2", "1 2", "1 2");
            people.forEach(Client::sync);
            people.get(0).refresh();
            people.get(0).meetings().next(id);
            people.get(0).sync();
        });
        record("second-epoch", sum, 18, id -> {
            answerAll(people, id, RANKINGS[0], "3", RANKINGS[2]);
            answer(people.get(1), id, RANKINGS[1]);
        });
        record("slot-added", sum, 18, id -> {
            people.get(0).meetings().edit(id, InMeetings.DETAILS, slots(2));
            answerAll(people, id, "1", "1");
            people.get(0).meetings().edit(id, InMeetings.DETAILS, slots(3));
            answer(people.get(2), id, RANKINGS[2]);
        });
        record("dropped", sum, 14, id -> {
            answerAll(people, id, RANKINGS[0], RANKINGS[1], RANKINGS[2]);
            people.get(3).meetings().answer(id, Answer.parse(slots(3), RANKINGS[3]));
            people.get(0).meetings().drop(id, World.email("p4"));
        });
        record("awaiting-consent", sum, 3, id -> {
            answerAll(people, id, "2", "2 1", "2 3", "");
            people.forEach(Client::sync);
            people.get(0).meetings().rerun(id);
            people.get(1).meetings().agree(id);
            people.get(1).sync();
        });
        record("picked", sum, 20, id -> {
            answerAll(people, id, "1=2", "1=2", "1=2", "1=2");
            people.forEach(Client::sync);
            people.get(0).meetings().pick(id, slots(3).get(1));
            people.forEach(Client::sync);
        });
        record("quorum", Method.tally(Rule.MIN, 5).withQuorum(3), 4, id -> answerAll(people, id, RANKINGS));
        record("mpros-open", MPROS, 10, id -> answerAll(people, id, RANKINGS[0], RANKINGS[1]));
        record("mpros-running", MPROS, 10, id -> {
            answerAll(people, id, RANKINGS);
            people.forEach(Client::sync);
        });
        record("parted", sum, 18, id -> {
            Path backup = world.backUp();
            answerAll(people, id, RANKINGS[0], RANKINGS[1], RANKINGS[2]);
            world.restoreServers(backup);
            answer(people.get(3), id, RANKINGS[3]);
            people.get(1).sync();
        });
        record("parted-revealed", sum, 14, id -> {
            Path backup = world.backUp();
            answerAll(people, id, RANKINGS[0], RANKINGS[1], RANKINGS[2]);
            people.get(0).meetings().close(id);
            people.subList(0, 3).forEach(Client::sync);
            world.restoreServers(backup);
            answer(people.get(3), id, "3");
            people.get(0).sync();
        });
        record("unsent", sum, 18, id -> {
            answerAll(people, id, RANKINGS[0], RANKINGS[1], "3");
            people.get(3).refresh();
            world.servers.stopRelay();
            people.get(2).meetings().answer(id, Answer.parse(slots(3), RANKINGS[2]));
            people.get(3).meetings().answer(id, Answer.parse(slots(3), RANKINGS[3]));
            keepDrafts(people.get(1), id);
            world.servers.startRelay();
        });

        Files.writeString(
                out.resolve("meetings.json"),
                new GsonBuilder().setPrettyPrinting().create().toJson(recorded) + "\n");
        ReleaseRecorder.pack(folder, out.resolve("meetings.zip"));
    }

    /** Four people and three slots, of which the second is due to win with that score. */
    private void record(String name, Method method, int score, Situation situation) throws IOException {
        try (World own = new World(folder.resolve(name), Duration.ofDays(-730))) {
            world = own;
            people = Stream.of("p1", "p2", "p3", "p4").map(world::register).toList();
            String id = InMeetings.create(people, among(people, 3).withMethod(method));
            people.forEach(Client::sync);
            situation.bringAbout(id);
            Meeting meeting = InMeetings.seenBy(people.get(0), id);
            recorded.put(
                    name, new RecordedMeeting(id, meeting.state(), InMeetings.emails(meeting.participants()), score));
        }
    }

    private static void keepDrafts(Client client, String id) {
        Meeting meeting = client.meetings().get(id);
        AnswerDraft ticks = new AnswerDraft(meeting.myAnswer(), meeting.slots(), true, List.of());
        ticks.tick(meeting.slots().get(0), false);
        ProposalDraft proposal = new ProposalDraft(
                InMeetings.DETAILS,
                slots(2),
                List.of(new Invitee(World.email("p3"), Invitee.Need.OPTIONAL)),
                false,
                true);
        client.drafts().save(Map.of("answer/" + id, ticks.edits(), ProposalDraft.NAME, proposal.lines()));
    }
}
