package org.parley.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.parley.client.Client;
import org.parley.client.meeting.Answer;
import org.parley.wire.spi.PrivateFiles;

/** Ada's folder after a failing disk, a careless copy or a full disk, seen through the command line. */
class DamagedVaultTest extends InMeetings {
    private static final String PASSPHRASE = "correct horse";

    private Client ada;
    private Client ben;
    private String meeting;
    private Path home;
    private Path vault;

    @BeforeEach
    void meetAndChat() {
        ada = world.register("ada");
        ben = world.register("ben");
        home = world.folder.resolve("ada");
        vault = home.resolve("vault");
        meeting = create(List.of(ben, ada), among(List.of(ben, ada), 3));
        ben.chats().send(meeting, "Hello");
        ada.refresh();
        ada.chats().markRead(meeting);
        ada.drafts().save(Map.of("chat", List.of("Hi")));
    }

    private Cli parley(Object... arguments) {
        return Cli.run(Map.of("PARLEY_HOME", home.toString(), "PARLEY_BACKUP_PASSPHRASE", PASSPHRASE), arguments);
    }

    private Path backupOf(Client client) throws IOException {
        return Files.write(
                Files.createTempFile(world.folder, "backup", ".txt"),
                client.account().backup(PASSPHRASE));
    }

    private static List<Path> filesIn(Path root) throws IOException {
        try (Stream<Path> all = Files.walk(root)) {
            return all.filter(Files::isRegularFile).toList();
        }
    }

    private void cutShort(String name) throws IOException {
        List<Path> files = filesIn(vault.resolve(name));
        assertThat(files).isNotEmpty();
        for (Path file : files) {
            Files.write(file, Arrays.copyOf(Files.readAllBytes(file), (int) Files.size(file) / 2));
        }
    }

    private void answerOffline() {
        int relay = world.servers.link().relays().get(0).port();
        int keyserver = world.servers.link().keyserver().port();
        world.moveServers(0, 0);
        ada.meetings().answer(meeting, Answer.parse(slots(3), "2"));
        ada.close();
        world.moveServers(relay, keyserver);
    }

    @ParameterizedTest
    @ValueSource(strings = {"header", "records/identity"})
    void theAdvisedRestoreMendsAFolderThatHasLostItsKeys(String name) throws IOException {
        Path backup = backupOf(ada);
        cutShort(name);
        byte[] damaged = Files.readAllBytes(vault.resolve(name));

        Cli refused = parley("meeting", "list");
        assertThat(refused.exit()).isOne();
        assertThat(refused.err()).contains(vault.resolve(name).toString(), "parley identity restore");
        assertThat(vault.resolve(name)).hasBinaryContent(damaged);

        parley("identity", "restore", backup).ok();
        assertThat(parley("meeting", "list").ok().out()).contains(DETAILS.title());
        assertThat(filesIn(vault.resolve("damaged")))
                .filteredOn(file -> file.endsWith(name))
                .singleElement()
                .satisfies(file -> assertThat(file).hasBinaryContent(damaged));
    }

    @Test
    void anUnsentAnswerOutlivesADamagedIdentityAndNobodyElseInheritsIt() throws IOException {
        Path backup = backupOf(ada);
        answerOffline();
        cutShort("records/identity");

        assertThat(parley("identity", "restore", backupOf(ben)).refused()).contains("ada@example.org");
        parley("identity", "restore", backup).ok();
        parley("sync").ok();
        answer(ben, meeting, "2");

        assertResult(settle(List.of(ben, world.open("ada")), meeting), 10, 2);
    }

    @Test
    void aBackupIsAskedForUntilOneIsInItsFile() {
        String prompt = "parley identity backup";
        assertThat(parley("identity", "backup", vault.resolve("header/backup.txt"))
                        .exit())
                .isOne();
        assertThat(parley("sync").ok().err()).contains(prompt);
        assertThat(parley("meeting", "answer", meeting, "1").ok().err()).contains(prompt);

        parley("identity", "backup", world.folder.resolve("backup.txt")).ok();

        assertThat(parley("sync").ok().err()).doesNotContain(prompt);
        assertThat(ada.needsBackup()).isFalse();
        assertThat(world.restore(ben, "laptop").needsBackup()).isFalse();
    }

    @Test
    void aDeletedIdentityIsNotTakenForAnEmptyFolder() throws IOException {
        Files.delete(vault.resolve("records/identity"));

        assertThat(parley("sync").err()).contains("parley identity restore");
    }

    @Test
    void everyOtherFileIsRebuiltOrItsLossIsToldOnce() throws IOException {
        String run =
                World.startAndJoin("mr-sb", Map.of(), List.of(ada, ben), List.of(List.of("a", "b"), List.of("b", "a")));
        Map<String, Object> result =
                World.resultOf(World.syncInTurn(run, List.of(ada, ben)).get(0));
        ben.meetings().edit(meeting, DETAILS, slots(4));
        ada.meetings().markSeen(seenBy(ada, meeting));
        ben.meetings().edit(meeting, DETAILS, slots(3));
        ada.refresh();
        answerOffline();
        for (String name : List.of(
                "cache",
                "records/owner",
                "records/read",
                "records/seen",
                "records/drafts",
                "records/outbox",
                "records/results")) {
            cutShort(name);
        }

        assertThat(parley("sync").ok().err())
                .contains("before it was sent", vault.resolve("damaged").toString());
        assertThat(parley("sync").ok().err()).doesNotContain("before it was sent");
        parley("chat", "list").ok();
        parley("meeting", "show", meeting).ok();
        parley("meeting", "answer", meeting, "2").ok();

        Client reopened = world.open("ada");
        assertThat(World.resultOf(reopened.runs().status(run))).isEqualTo(result);
        assertThat(reopened.drafts().load()).isEmpty();
        assertThat(reopened.unreadable()).hasSize(2).anyMatch(line -> line.contains("drafts were damaged"));
        answer(ben, meeting, "2");
        assertResult(settle(List.of(ben, reopened), meeting), 10, 2);
    }

    /** Permissions would not stop root, so files and folders stand in each other's way. */
    @Test
    void whereNothingCanBeWrittenTheNewsStillShowsAndAnAnswerIsRefusedBeforeItIsPosted() throws IOException {
        ben.chats().send(meeting, "Still there?");
        String changed = create(List.of(ben, ada), among(List.of(ben, ada), 2));
        ben.meetings().edit(changed, DETAILS, slots(4));
        ada.close();
        PrivateFiles.deleteTree(vault.resolve("cache"));
        Files.createFile(vault.resolve("cache"));
        Files.createFile(home.resolve("told"));
        Files.delete(vault.resolve(".lock"));
        Files.createDirectory(vault.resolve(".lock"));
        cutShort("records/read");
        int entries = RelayStore.entries(world, meeting).size();

        assertThat(parley("meeting", "list").ok().out()).contains(DETAILS.title());
        assertThat(parley("meeting", "show", changed, "--json").json().getAsJsonArray("slots"))
                .hasSize(4);
        assertThat(parley("chat", "show", meeting).ok().out()).contains("Still there?");
        for (String subject : List.of("chat", "friends", "run")) {
            parley(subject, "list").ok();
        }
        Cli answered = parley("meeting", "answer", meeting, "2");
        assertThat(answered.exit()).isOne();
        assertThat(answered.err()).contains(vault.toString());
        assertThat(RelayStore.entries(world, meeting)).hasSize(entries);
    }

    @Test
    void aRestoreOverALostHeaderLocksTheNewVaultOrSaysThatItDoesNot() throws IOException {
        Path backup = backupOf(ada);
        cutShort("header");
        assertThat(parley("identity", "restore", backup).ok().err()).contains("has no passphrase");

        cutShort("header");
        Map<String, String> variables =
                Map.of("PARLEY_BACKUP_PASSPHRASE", PASSPHRASE, "PARLEY_PASSPHRASE", "battery staple");
        Cli.run(variables, "--home", home, "identity", "restore", backup).ok();

        assertThat(parley("identity", "show").refused()).contains("A passphrase is needed");
        Cli.run(variables, "--home", home, "identity", "show").ok();
    }
}
