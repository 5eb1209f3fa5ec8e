package org.parley.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import jakarta.mail.MessagingException;
import java.io.IOException;
import java.net.InetAddress;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.parley.api.Input;
import org.parley.client.Client;
import org.parley.client.account.CodeNeededException;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.Method;
import org.parley.client.meeting.Rule;
import org.parley.keyserver.spi.MeetingMail;
import org.parley.wire.spi.WebUrl;
import org.subethamail.smtp.server.SMTPServer;
import org.subethamail.wiser.Wiser;
import org.subethamail.wiser.WiserMessage;

/** Who is mailed in the course of real meetings, through a real mail server. */
class MeetingMailTest extends InMeetings {
    private static final String INVITED = "You are invited to a meeting";
    private static final String NEEDED = "A meeting needs you to finish";
    private static final String OUTCOME = "A meeting has its result";

    private final Wiser inbox = Wiser.create(SMTPServer.port(0).bindAddress(InetAddress.getLoopbackAddress()));
    private final List<String> secrets = new ArrayList<>(List.of("zymurgy", "Oast", "mugwort", "2091-03", "parley://"));

    private List<Client> people;
    private Client ada;
    private Client ben;
    private Client cleo;
    private Client host;
    private Client witness;
    private int read;

    @BeforeEach
    void setUpMail() throws Exception {
        inbox.start();
        world.restartWithMail(inbox.getServer().getPortAllocated());
        ada = confirmed("ada");
        ben = confirmed("ben");
        cleo = confirmed("cleo");
        host = confirmed("host");
        witness = confirmed("witness");
        people = List.of(ada, ben, cleo);
    }

    @AfterEach
    void noMailAndNoServerHoldsASecret() throws Exception {
        inbox.stop();
        for (WiserMessage mail : inbox.getMessages()) {
            assertThat(mail + textOf(mail)).doesNotContain(secrets);
        }
        World.assertNowhere(world.folder.resolve("servers"), secrets);
    }

    private Client confirmed(String name) throws Exception {
        assertThatThrownBy(() -> world.register(name)).isInstanceOf(CodeNeededException.class);
        String code = textOf(inbox.getMessages().get(read++)).replaceFirst("(?s)\\D*([\\d ]+).*", "$1");
        return world.track(
                Client.register(world.settings(name), world.servers.link().text(), name, World.email(name), code));
    }

    private static String textOf(WiserMessage mail) throws IOException, MessagingException {
        return (String) mail.getMimeMessage().getContent();
    }

    private String propose(Duration deadline) {
        String id = create(
                people,
                among(people, 3)
                        .withDeadline(world.clock.instant().plus(deadline).truncatedTo(ChronoUnit.SECONDS)));
        secrets.add(id);
        ada.sync();
        return id;
    }

    /** What is new once the apps have had their time. Mail goes out in order, so an invitation to the witness marks the end. */
    private List<String> mailed() throws MessagingException {
        world.clock.advance(MeetingMail.DEFAULT_DELAY.plusSeconds(1));
        create(List.of(host), among(List.of(host, witness), 1));
        host.sync();
        List<String> news = new ArrayList<>();
        while (true) {
            await().pollDelay(Duration.ZERO)
                    .pollInterval(Duration.ofMillis(20))
                    .atMost(Duration.ofMinutes(1))
                    .until(() -> inbox.getMessages().size() > read);
            WiserMessage mail = inbox.getMessages().get(read++);
            if (mail.getEnvelopeReceiver().equals(emailOf(witness))) {
                return news;
            }
            news.add(mail.getEnvelopeReceiver().replace("@example.org", ": ")
                    + mail.getMimeMessage().getSubject());
        }
    }

    @Test
    void aRunMailsTheInvitedThenWhoseTurnItIsThenThatItHasEnded() throws Exception {
        String id = ada.runs()
                .start("zymurgy", "common", List.of(emailOf(ben)), OptionalInt.of(2), Map.of(), Input.of("mugwort"))
                .id();
        ada.sync();
        assertThat(mailed()).containsExactly("ben: You are invited to a private comparison");

        ben.runs().join(id, Input.of("mugwort"));
        ben.sync();
        assertThat(mailed()).containsExactly("ada: It is your turn in a private comparison");

        ada.runs().cancel(id);
        ada.sync();
        assertThat(mailed()).containsExactly("ben: A private comparison has ended");
    }

    @Test
    void eachStepMailsThoseWhomItConcernsAndNobodyWhoseAppHasDoneIt() throws Exception {
        WebUrl page = world.servers.serveWeb(0);
        String id = propose(Duration.ofDays(5));
        assertThat(mailed()).containsExactlyInAnyOrder("ben: " + INVITED, "cleo: " + INVITED);
        assertThat(textOf(inbox.getMessages().get(read - 1))).contains("in your browser: " + page + "/");

        answerAll(people, id, "1=2", "1=2");
        ada.meetings().remind(id);
        ada.sync();
        world.restore(ada, "laptop").sync();
        assertThat(mailed()).containsExactly("cleo: Reminder: a meeting is waiting for you");

        answer(cleo, id, "1=2");
        ada.sync();
        assertThat(mailed()).containsExactly("ben: " + NEEDED);

        ben.sync();
        ada.sync();
        Meeting tied = seenBy(ada, id);
        assertThat(tied.state()).isEqualTo(Meeting.State.TIED);
        assertThat(mailed()).containsExactly("cleo: " + OUTCOME);

        ada.meetings().pick(id, tied.winners().get(1));
        ada.sync();
        assertThat(mailed())
                .containsExactlyInAnyOrder("ben: A meeting's time has changed", "cleo: A meeting's time has changed");

        ada.meetings().cancel(id);
        ben.sync();
        assertThat(mailed()).containsExactly("cleo: A meeting is cancelled");
    }

    @Test
    void theDeadlineMailsTheKeyholdersOnceThoughNobodyIsOnlineAndTheServersHaveRestarted() throws Exception {
        Client dan = confirmed("dan");
        people = List.of(ada, ben, cleo, dan);
        String id = propose(Duration.ofDays(1));
        assertThat(mailed()).hasSize(3);
        answerAll(people, id, "1", "1", "1");
        ada.meetings()
                .extend(
                        id,
                        Optional.of(
                                world.clock.instant().plus(Duration.ofDays(2)).truncatedTo(ChronoUnit.SECONDS)));
        ada.sync();
        world.clock.advance(Duration.ofDays(1));
        assertThat(mailed()).isEmpty();

        world.restartWithMail(inbox.getServer().getPortAllocated());
        world.clock.advance(Duration.ofDays(1));
        assertThat(mailed())
                .containsExactlyInAnyOrder(
                        "ada: A meeting's deadline has passed",
                        "ben: A meeting's deadline has passed",
                        "cleo: A meeting's deadline has passed");

        ben.sync();
        assertThat(seenBy(ben, id).state()).isEqualTo(Meeting.State.FINISHING);
        assertThat(mailed()).isEmpty();

        dan.account().wantMail(false);
        cleo.sync();
        ada.sync();
        assertThat(mailed()).containsExactlyInAnyOrder("ben: " + OUTCOME, "cleo: " + OUTCOME);
    }

    @Test
    void aGuestWhomADropCallsBackIsToldToReturnAndNotOfNewTimes() throws Exception {
        people = List.of(ada, ben, cleo, confirmed("dan"));
        String id = create(
                people, among(people, 2).withMethod(Method.tally(Rule.SUM, 5).withKeyholders(2)));
        ada.sync();
        assertThat(mailed()).hasSize(3);
        answerAll(people, id, "1", "1");
        answerAsGuest(cleo, id, "1");

        seenBy(ada, id);
        ada.meetings().drop(id, emailOf(ben));
        ada.sync();
        assertThat(mailed()).containsExactly("cleo: " + NEEDED);
    }

    @Test
    void newSlotsMailThoseWhoHadAnsweredAndADeletedOrganiserCancels() throws Exception {
        String id = propose(Duration.ofDays(5));
        assertThat(mailed()).hasSize(2);
        answer(ben, id, "1");

        ada.meetings().edit(id, DETAILS, slots(4));
        ada.sync();
        assertThat(mailed()).containsExactly("ben: A meeting has new times");

        ada.deleteAccount();
        assertThat(mailed()).containsExactlyInAnyOrder("ben: A meeting is cancelled", "cleo: A meeting is cancelled");
    }
}
