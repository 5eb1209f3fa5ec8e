package org.parley.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.parley.it.World.emails;
import static org.parley.it.World.resultOf;
import static org.parley.it.World.startAndJoin;
import static org.parley.it.World.syncInTurn;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.parley.api.Input;
import org.parley.client.Client;
import org.parley.client.account.Contact;
import org.parley.client.run.RunStatus;
import org.parley.client.run.Runs;
import org.parley.wire.spi.log.Entry;

class RunsOverTheRelayTest extends InWorld {
    private static final List<List<String>> RANKINGS =
            List.of(List.of("A", "B", "C", "D"), List.of("A", "C", "B", "D"), List.of("E", "C", "D", "A"));
    private static final Map<String, Object> FAIREST = Map.of("score", 2, "winners", List.of("C"));

    private List<Client> three() {
        return List.of(world.register("ada"), world.register("ben"), world.register("cleo"));
    }

    @ParameterizedTest
    @CsvSource({
        "mr-sb,elgamal,2,2,C",
        "mr-sb,elgamal,1,2,C",
        "mr-sb,paillier,2,2,C",
        "sr-sb,elgamal,2,9,A",
        "mr-rb,elgamal,2,2,C",
        "sr-rb,elgamal,1,9,A"
    })
    void everyPartyGetsThePlainAnswer(
            String protocol, String cryptosystem, String colluders, int score, String winner) {
        List<Client> parties = three();
        String id =
                startAndJoin(protocol, Map.of("cryptosystem", cryptosystem, "colluders", colluders), parties, RANKINGS);

        assertThat(syncInTurn(id, parties))
                .allSatisfy(run -> assertThat(resultOf(run))
                        .containsEntry("score", score)
                        .containsEntry("winners", List.of(winner)));
    }

    @Test
    void aMultisetResultReachesThoseWhoNeverHeldItsElements() {
        List<Client> parties = three();
        String id = startAndJoin(
                "multiset",
                Map.of("expr", "rd(1, S1 + S2 + S3)"),
                parties,
                List.of(List.of("a", "a", "b"), List.of("a", "b"), List.of("c")));

        assertThat(syncInTurn(id, parties))
                .allSatisfy(run -> assertThat(resultOf(run)).isEqualTo(Map.of("elements", Map.of("a", 2, "b", 1))));
    }

    @Test
    void aShuffleTooLargeForOneEntryIsTakenInWhateverOrderThePartiesCome() {
        List<Client> parties = List.of(world.register("ada"), world.register("ben"));
        List<String> many = IntStream.range(0, 410).mapToObj(i -> "e" + i).toList();
        String id = startAndJoin("multiset", Map.of("expr", "S1 + S2"), parties, List.of(many, List.of("e7", "x")));
        Map<String, Integer> union = new HashMap<>(Map.of("e7", 1, "x", 1));
        many.forEach(element -> union.merge(element, 1, Integer::sum));

        assertThat(syncInTurn(id, List.of(parties.get(1), parties.get(0)))).allSatisfy(run -> {
            assertThat(resultOf(run)).isEqualTo(Map.of("elements", union));
            assertThat(run.stepsTaken()).isGreaterThan(20);
        });
    }

    @Test
    void clientsThatAreStoppedAfterEverySingleStepResume() {
        List<Client> parties = three();
        String id = startAndJoin("mr-sb", Map.of(), parties, RANKINGS);
        parties.forEach(Client::close);

        Map<String, RunStatus> last = new HashMap<>();
        for (int round = 0;
                last.size() < 3
                        || !last.values().stream().allMatch(run -> run.state().hasEnded());
                round++) {
            assertThat(round).isLessThan(200);
            for (String name : List.of("ada", "ben", "cleo")) {
                Client client = world.open(name);
                int before = client.runs().status(id).stepsTaken();
                client.runs().watch(run -> {
                    if (run.stepsTaken() > before) {
                        client.close();
                    }
                });
                client.sync();
                client.close();
                try (Client restarted = world.open(name)) {
                    last.put(name, restarted.runs().status(id));
                }
                assertThat(last.get(name).stepsTaken()).isBetween(before, before + 1);
            }
        }

        assertThat(last.values()).allSatisfy(run -> assertThat(resultOf(run)).isEqualTo(FAIREST));
    }

    @Test
    void aClientWithOnlyItsIdentityResumesFromTheRelay() {
        List<Client> parties = new ArrayList<>(three());
        String id = startAndJoin("mr-sb", Map.of(), parties, RANKINGS);
        parties.forEach(Client::sync);
        parties.forEach(Client::sync);
        assertThat(parties.get(0).runs().status(id).state().hasEnded()).isFalse();

        for (int i = 0; i < 2; i++) {
            parties.get(i).close();
            parties.set(i, world.restore(parties.get(i), "new-device-" + i));
        }

        assertThat(syncInTurn(id, parties))
                .allSatisfy(run -> assertThat(resultOf(run)).isEqualTo(FAIREST));
    }

    @Test
    void twoDevicesOfOneIdentityCanRaceForEveryStep() {
        List<Client> parties = new ArrayList<>(three());
        String id = startAndJoin("mr-sb", Map.of(), parties, RANKINGS);
        parties.add(world.restore(parties.get(0), "ada-phone"));
        parties.add(world.open("ben"));

        assertThat(runOnline(id, parties))
                .allSatisfy(run -> assertThat(resultOf(run)).isEqualTo(FAIREST));
    }

    @Test
    void turnsDirectMessagesAndLargeBodiesWorkWithEveryoneOnlineAtOnce() {
        List<Client> parties = IntStream.rangeClosed(1, 6)
                .mapToObj(i -> world.register("user" + i, new RelayRace()))
                .toList();
        String id = startAndJoin(
                "relay-race",
                Map.of(),
                parties,
                IntStream.rangeClosed(1, 6).mapToObj(i -> List.of("" + i)).toList());

        List<Map<String, Object>> results =
                runOnline(id, parties).stream().map(World::resultOf).distinct().toList();

        assertThat(results)
                .singleElement()
                .satisfies(result -> assertThat(result).containsEntry("sum", 21));
    }

    @Test
    void lookingAtARunPostsNothingAndSaysWhomItWaitsFor() {
        List<Client> parties = three();
        Client ada = parties.get(0);
        Client ben = parties.get(1);
        String id = ada.runs()
                .start("mr-sb", emails("ben", "cleo"), OptionalInt.empty(), Map.of(), Input.of("A", "B"))
                .id();
        ben.sync();
        assertThat(ben.runs().status(id).state()).isEqualTo(RunStatus.State.INVITED);

        ben.runs().join(id, Input.of("B"));
        assertThat(ben.runs().status(id).state()).isEqualTo(RunStatus.State.YOUR_TURN);
        assertThat(ben.runs().status(id).stepsTaken()).isZero();

        ada.sync();
        assertThat(ada.runs().status(id).waitingFor())
                .extracting(Contact::email)
                .isEqualTo(emails("cleo"));
    }

    @Test
    void theFirstInputStandsAndALongerOneIsRefused() {
        List<Client> parties = three();
        String id = startAndJoin("mr-sb", Map.of(), parties, RANKINGS);
        Runs ben = parties.get(1).runs();

        ben.join(id, Input.of(RANKINGS.get(1)));
        assertThatThrownBy(() -> ben.join(id, Input.of("Z"))).hasMessageContaining("another input");
        assertThatThrownBy(() -> ben.join(id, Input.of("1", "2", "3", "4", "5")))
                .hasMessageContaining("size is 4");
    }

    @Test
    void decliningEndsTheRunForEveryone() {
        List<Client> parties = three();
        String id = parties.get(0)
                .runs()
                .start("mr-sb", emails("ben", "cleo"), OptionalInt.empty(), Map.of(), Input.of("A"))
                .id();
        parties.get(2).runs().decline(id);

        assertThat(syncInTurn(id, parties)).allSatisfy(run -> {
            assertThat(run.state()).isEqualTo(RunStatus.State.CANCELLED);
            assertThat(run.problem().orElseThrow()).contains("cleo@example.org", "declined");
        });
        assertThatThrownBy(() -> parties.get(1).runs().join(id, Input.of("A"))).hasMessageContaining("has ended");
    }

    @Test
    void aTallyWithAGuestRunsOverTheRelay() {
        List<Client> parties = three();
        String id = parties.get(0)
                .runs()
                .start(
                        "tally",
                        emails("ben", "cleo"),
                        OptionalInt.empty(),
                        Map.of("rule", "availability", "keyholders", "2"),
                        Input.of("2", "1"))
                .id();
        parties.get(2).runs().join(id, Input.of("1", "1"));
        parties.get(1).runs().join(id, Input.of("0", "2"));

        assertThat(syncInTurn(id, parties))
                .allSatisfy(
                        run -> assertThat(run.result().orElseThrow().fields().toString())
                                .isEqualTo("{score=3, yeses=1, winners=[2]}"));
    }

    @Test
    void aMissingProtocolOrAnotherVersionOfItIsNamed() {
        Client ada = world.register("ada", new RelayRace());
        Client ben = world.register("ben");
        Client cleo = world.register("cleo", new RelayRace() {
            @Override
            public int version() {
                return 2;
            }
        });
        String id = ada.runs()
                .start("relay-race", emails("ben", "cleo"), OptionalInt.empty(), Map.of(), Input.of("1"))
                .id();

        assertThatThrownBy(() -> ben.runs().join(id, Input.of("1")))
                .hasMessageContaining("relay-race is not installed");
        assertThatThrownBy(() -> cleo.runs().join(id, Input.of("1")))
                .hasMessageContaining("uses version 1 of relay-race, but version 2");
        assertThat(ben.runs().status(id).state()).isEqualTo(RunStatus.State.NEEDS_PROTOCOL);
    }

    @Test
    void theRelaySeesTheSameSizesWhateverTheInputs() {
        List<Client> parties = three();
        List<List<List<String>>> inputs = List.of(
                List.of(List.of("a", "b"), List.of("a"), List.of("a")),
                List.of(
                        List.of("a much longer first choice"),
                        List.of("a much longer first choice", "x"),
                        List.of("a much longer first choice", "y")));
        List<List<String>> seen = new ArrayList<>();
        for (List<List<String>> input : inputs) {
            String id = startAndJoin("mr-sb", Map.of(), parties, input);
            syncInTurn(id, parties);
            seen.add(RelayStore.entries(world, id).stream()
                    .map(Entry::header)
                    .map(header -> header.sender() + header.key()
                            + header.message().size() + "/" + header.note().size())
                    .toList());
        }

        assertThat(seen.get(0)).isNotEmpty().isEqualTo(seen.get(1));
    }

    @Test
    void lapsedCertificatesRenewByThemselves() {
        List<Client> parties = three();
        String id = startAndJoin("mr-sb", Map.of(), parties, RANKINGS);
        Instant expiry = parties.get(0).account().certificateExpiry();
        parties.forEach(Client::close);

        world.clock.advance(Duration.between(Instant.now(), expiry).plusDays(1));
        world.restartServers();
        List<Client> back =
                Stream.of("ada", "ben", "cleo").map(name -> world.open(name)).toList();

        assertThat(syncInTurn(id, back))
                .allSatisfy(run -> assertThat(resultOf(run)).isEqualTo(FAIREST));
        assertThat(back.get(0).account().certificateExpiry()).isAfter(expiry);
    }

    @Test
    void clientsFollowTheirServersToANewAddress() {
        List<Client> parties = three();
        String id = startAndJoin("mr-sb", Map.of(), parties, RANKINGS);

        world.moveServers(0, 0);
        parties.forEach(client -> client.account().follow(world.servers.link().text()));

        assertThat(syncInTurn(id, parties))
                .allSatisfy(run -> assertThat(resultOf(run)).isEqualTo(FAIREST));
    }

    private static List<RunStatus> runOnline(String id, List<Client> parties) {
        Map<Client, RunStatus> ended = new ConcurrentHashMap<>();
        for (Client client : parties) {
            client.runs().watch(run -> {
                if (run.id().equals(id) && run.state().hasEnded()) {
                    ended.put(client, run);
                }
            });
            client.stayOnline(trouble -> {});
        }
        await().atMost(Duration.ofMinutes(2)).until(() -> ended.size() == parties.size());
        return List.copyOf(ended.values());
    }
}
