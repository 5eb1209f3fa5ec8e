package org.parley.l1;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.parley.l1.Programs.run;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.parley.api.ProtocolFault;
import org.parley.api.Simulator;
import org.parley.crypto.spi.Lists;
import org.parley.l1.spi.Executable;
import org.parley.l1.spi.RunFailure;
import org.parley.l1.spi.host.LocalHost;

class MessagesTest {
    private static List<String> stuck(int players, String text) {
        List<String> report = new ArrayList<>();
        assertThatThrownBy(() -> run(players, text))
                .isInstanceOfSatisfying(RunFailure.class, e -> report.addAll(e.report()));
        assertThat(report.get(0)).startsWith("The run is stuck");
        return report;
    }

    @Test
    void everyTypeTravelsAndIsReadByItsName() {
        assertThat(run(2, """
                1: {
                    prvk key = generatePaillier(2048);
                    int32 row[] = {1, 2}; int grid[][] = {{-1}, {4294967296, 3}}; string words[] = {"é", ""};
                    pubk keys[] = {getPublicKey(key)};
                    send(2, "row", row); row[0] = 9;
                    send(2, "grid", grid); send(2, "words", words); send(2, "keys", keys); send(2, "key", key);
                    send(2, "b", true); send(2, "s", "text"); send(2, "n", 1000); send(2, "n", 1000); send(2, "n", 3); send(2, "n", 4);
                }
                2: {
                    output(readString("s") + readBool("b") + (readInt32("n") == readInt32("n")) + readInt("n"));
                    readInt32("n");
                    output("" + readStringArray("words") + readIntMatrix("grid") + readInt32Array("row"));
                    prvk key = readPrvk("key");
                    output(decrypt(key, encrypt(readPubkArray("keys")[0], 42)) + " " + key);
                }
                """).get(1))
                .containsExactly("texttruetrue3", "[é, ][[-1], [4294967296, 3]][1, 2]", "42 Damgård-Jurik private key");
    }

    @Test
    void aBroadcastReachesAllOthersAndSynchronousSendsDoNotBlockEachOther() {
        assertThat(run(3, """
                sendSync(0, "id", id());
                output(readInt("id") + readInt("id"));
                3: broadcast("last", "bye");
                output(waitFor("last", 600000));
                """)).containsExactly(List.of("5", "true"), List.of("4", "true"), List.of("3", "false"));
    }

    @Test
    void timeOutsPassInTheirOrderWithoutAnyoneSleeping() {
        assertThat(run(2, """
                1: { int32 polls = 0; while (!waitFor("late", 1000000)) polls++; output(polls + " " + readInt("late", 0)); }
                2: { output(waitFor("never", 3500000)); output(sendSync(1, "late", 7, 600000)); }
                2: output(sendSync(1, "gone", 1, 600000));
                """)).containsExactly(List.of("3 7"), List.of("false", "true", "false"));
        assertThatThrownBy(() -> run(2, "2: readInt(\"x\", 600000);"))
                .hasMessageContaining("main.l1:1:4: player 2 failed: no message came within the time-out");
    }

    @Test
    void aSlowNetworkDelaysMessagesAndCanOutlastATimeOut() {
        Executable program = Programs.compile(
                Programs.source("1: output(sendSync(2, \"x\", pow(2, 80000), 20)); 2: readInt(\"x\");"), 2);
        List<String> lines = new CopyOnWriteArrayList<>();
        long start = System.nanoTime();

        program.runLocally(
                Programs.simulator(),
                new LocalHost(Duration.ofMillis(100), 400_000, (player, line) -> lines.add(player + line)),
                player -> Map.of());

        assertThat(lines).containsExactly("1false");
        assertThat(Duration.ofNanos(System.nanoTime() - start))
                .as("10 KB at 400 kbit/s, and the latency")
                .isGreaterThanOrEqualTo(Duration.ofMillis(300));
    }

    @Test
    void aBenchmarkCountsBufferedMessagesAsOneAndTheBlocksInsideIt() {
        List<List<String>> output = run(2, """
                startBenchmark("all");
                1: { sendBuffered(2, "a", 1); sendBuffered(2, "b", 2); flush(); }
                for (int32 i = 0; i < 2; i++) <
                    startBenchmark("part");
                    1: send(2, "c", i);
                    2: readInt32(i == 0 ? "a" : "b");
                    stopBenchmark("part");
                >
                stopBenchmark("all");
                """);

        assertThat(Lists.map(output, lines -> Lists.map(lines, line -> line.replaceFirst("[0-9]+\\.[0-9] ms", "T"))))
                .containsExactly(
                        List.of(
                                "benchmark part: T, sent 1 messages of 14 bytes, read 0 of 0 bytes",
                                "benchmark part: T, sent 1 messages of 14 bytes, read 0 of 0 bytes",
                                "benchmark all: T, sent 3 messages of 56 bytes, read 0 of 0 bytes"),
                        List.of(
                                "benchmark part: T, sent 0 messages of 0 bytes, read 1 of 14 bytes",
                                "benchmark part: T, sent 0 messages of 0 bytes, read 1 of 14 bytes",
                                "benchmark all: T, sent 0 messages of 0 bytes, read 2 of 28 bytes"));
    }

    @Test
    void aReadThatNobodyWillAnswerIsReportedWithEveryonesPlace() {
        assertThat(stuck(3, "1: { send(2, \"helo\", 1); readInt(\"reply\"); }\n2: < readInt(\"hello\"); >"))
                .contains(
                        "main.l1:1:26: player 1 waits for the message \"reply\"",
                        "main.l1:2:6: player 2 waits for the message \"hello\"; it has not read \"helo\"");
        assertThat(stuck(2, "sendBuffered(0, \"x\", 1); readInt(\"x\");").get(1))
                .endsWith("it has not flushed its buffered messages");
        assertThat(stuck(2, "1: sendSync(2, \"x\", 1);").get(1)).contains("a receipt for \"x\"");
        assertThat(stuck(2, "gcOpen(gcInput(2, 1, 7 + id()));").get(1)).contains("player 2 to make the same call");
    }

    @Test
    void aWrongTypeAndABrokenPacketNameTheSender() {
        assertThatThrownBy(() -> run(2, "1: send(2, \"x\", \"five\"); 2: readInt(\"x\");"))
                .hasMessageContaining("expected int, but player 1 sent string");
        Simulator spoiling = Programs.simulator()
                .intercepting((sender, step, message) ->
                        sender == 1 && step.equals("round/1") ? Arrays.copyOf(message, 12) : message);
        Executable program = Programs.compile(Programs.source("1: send(2, \"x\", 1); 2: readInt(\"x\");"), 2);
        assertThatThrownBy(() -> run(program, spoiling, player -> Map.of()))
                .isInstanceOf(ProtocolFault.class)
                .hasMessageStartingWith("Party 1 sent a bad message");
    }

    @Test
    void aRelayThatIsAwayIsNotTheProgramsFailure() {
        RuntimeException away = new IllegalStateException("The relay is away.");
        Simulator failing = Programs.simulator().intercepting((sender, step, message) -> {
            if (step.equals("note/1")) {
                throw away;
            }
            return message;
        });
        Executable program = Programs.compile(Programs.source("< startBenchmark(\"b\"); >"), 2);

        assertThatThrownBy(() -> run(program, failing, player -> Map.of())).isSameAs(away);
    }

    @Test
    void aRestartFindsTheSameRandomnessKeysTimeOutsAndOrderOfBlocks() {
        Executable program = Programs.compile(Programs.source("""
                int secret = rand(pow(2, 100));
                string order = "";
                1: prvk key = generatePaillier(2048);
                1: send(2, "cipher", encrypt(key, secret));
                for (int32 i = 0; i < 6; i++) < modPow(3, rand(pow(2, 600 * (6 - i))), pow(2, 1279) - 1); order += i + ":" + rand(1000); >
                order += waitFor("never", 50);
                send(3 - id(), "there", order + secret);
                send(3 - id(), "back", readString("there"));
                output(readString("back") == order + secret);
                2: send(1, "cipher", readInt("cipher"));
                1: output(decrypt(key, readInt("cipher")) == secret);
                output(secret);
                """), 2);

        List<List<String>> output = run(program, Programs.simulator().restartingAfterEveryStep(), player -> Map.of());

        assertThat(output.get(0)).startsWith("true", "true");
        assertThat(output.get(1))
                .startsWith("true")
                .doesNotContain(output.get(0).get(2));
    }

    @Test
    void aTimeOutPassesWhileThePartnerIsStillAtWork() {
        CountDownLatch timedOut = new CountDownLatch(1);
        Executable program = Programs.compile(Programs.source("""
                1: { output(waitFor("x", 20)); send(2, "y", 5); output(readInt("x")); }
                2: { output("working"); send(1, "x", 7); output(readInt("y")); }
                """), 2);
        List<String> lines = new CopyOnWriteArrayList<>();

        program.runLocally(
                Programs.simulator(),
                new LocalHost(Duration.ZERO, Double.POSITIVE_INFINITY, (player, line) -> {
                    if (line.equals("working")) {
                        assertThatCode(() -> timedOut.await(60, TimeUnit.SECONDS))
                                .doesNotThrowAnyException();
                    } else {
                        lines.add(player + line);
                        timedOut.countDown();
                    }
                }),
                player -> Map.of());

        assertThat(lines).containsExactlyInAnyOrder("1false", "17", "25");
    }

    @Test
    void playersWhoseConstantsDifferGetNoResult() {
        for (String use : List.of(
                "output(gcOpen(gcConstant(id(), 4)));",
                "output(gcOpenTo(2, gcAdd(gcInput(2, 1, 4), gcConstant(id(), 4))));",
                "output(gcOpenTo(1, gcResize(gcConstant(1, 3 + id()), 4)));")) {
            assertThatThrownBy(() -> run(2, use)).hasMessageContainingAll("main.l1:1:", "gcConstant different values");
        }
    }
}
