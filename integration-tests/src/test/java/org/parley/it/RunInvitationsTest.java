package org.parley.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.parley.api.Codec;
import org.parley.api.Input;
import org.parley.api.Party;
import org.parley.api.Protocol;
import org.parley.api.Protocols;
import org.parley.api.Result;
import org.parley.api.Setup;
import org.parley.client.Client;
import org.parley.client.account.Contact;
import org.parley.client.account.PastedLink;
import org.parley.client.account.Subscription;
import org.parley.client.account.internal.Session;
import org.parley.client.channel.internal.OutgoingEntry;
import org.parley.client.run.RunParty;
import org.parley.client.run.RunStatus;
import org.parley.wire.spi.Bytes;

/** People come to a run late, twice, with too long a list or not at all. */
class RunInvitationsTest extends InMeetings {
    private static RunStatus start(Client starter, int size, String... others) {
        return starter.runs()
                .start(
                        "Members",
                        "common",
                        World.emails(others),
                        OptionalInt.of(size),
                        Map.of(),
                        Input.of("Ann", "ANN", "Bo"));
    }

    private Client registerBy(String link, String device, String name) {
        return world.track(Client.register(world.settings(device), link, name, World.email(name)));
    }

    @Test
    void oneComesByTheLinkAndOneByTheServersAndThenTheLinkIsVoid() {
        Client ada = world.register("ada");
        RunStatus run = start(ada, 3, "ben", "cleo");
        String link = ada.runs().link(run.id());
        assertThat(PastedLink.in(ada.runs().invitation(run.id())).kind()).isEqualTo(PastedLink.Kind.RUN);
        assertThat(run.waitingFor()).extracting(Contact::email).isEqualTo(World.emails("ben", "cleo"));
        assertThatThrownBy(() -> world.register("eve").runs().accept(link)).hasMessageContaining("not among them");

        Client cleo = registerBy(link, "cleo", "cleo");
        assertThatThrownBy(() -> cleo.meetings().join(link)).hasMessageContaining("desktop app");
        cleo.runs().join(run.id(), Input.of("ann", "Cy"));
        cleo.sync();
        assertThat(cleo.runs().status(run.id()).stepsTaken()).isZero();
        Client ben = world.register("ben");
        ada.sync();
        ben.runs().join(run.id(), Input.of("Bo", "Ann"));

        assertThat(World.syncInTurn(run.id(), List.of(ada, ben, cleo)))
                .extracting(each -> World.resultOf(each).get("elements"))
                .containsExactly(List.of("Ann"), List.of("Ann"), List.of("ann"));
        assertThatThrownBy(() -> registerBy(link, "other", "cleo")).hasMessageContaining("withdrawn");
    }

    @Test
    void aSecondAccountUnderAnInvitedAddressStopsTheRunBeforeAnyStep() {
        Client ada = world.register("ada");
        String id = start(ada, 3, "ben").id();
        Client first = registerBy(ada.runs().link(id), "first", "ben");
        first.runs().join(id, Input.of("Ann"));

        assertThatThrownBy(() -> registerBy(ada.runs().link(id), "second", "ben"))
                .hasMessageContaining("Two accounts");

        assertThat(World.syncInTurn(id, List.of(ada, first))).allSatisfy(run -> {
            assertThat(run.state()).isEqualTo(RunStatus.State.FAILED);
            assertThat(run.stepsTaken()).isZero();
        });
    }

    @Test
    void theStarterGoesOnWithoutTheAbsentAndWithTheRoomThatWasAskedFor() {
        Client ada = world.register("ada");
        Client ben = world.register("ben");
        String id = start(ada, 3, "ben", "cleo").id();
        Input longer = Input.of("Bo", "a", "b", "c");
        assertThat(ben.runs().askForSize(id, longer).wantedSize()).hasValue(32);
        assertThatThrownBy(() -> ben.runs().restart(id, List.of(), OptionalInt.empty()))
                .hasMessageContaining("Only the person");

        RunStatus again = ada.runs().restart(id, World.emails("cleo"), OptionalInt.empty());
        assertThat(ada.runs()
                        .restart(id, World.emails("cleo"), OptionalInt.empty())
                        .id())
                .isEqualTo(again.id());
        assertThatThrownBy(() -> ada.runs().restart(id, List.of(), OptionalInt.empty()))
                .hasMessageContaining(again.id());
        assertThat(ben.runs().accept(ada.runs().link(again.id())).replaces()).contains(id);
        ben.runs().join(again.id(), longer);

        assertThat(ben.runs().status(id).state()).isEqualTo(RunStatus.State.CANCELLED);
        assertThat(World.syncInTurn(again.id(), List.of(ada, ben)))
                .allSatisfy(run -> assertThat(World.resultOf(run)).containsEntry("elements", List.of("Bo")));
    }

    @Test
    void whoComesLateByAnEarlierLinkIsAdmittedToTheNewRun() {
        Client ada = world.register("ada");
        String id = start(ada, 3, "ben", "cleo").id();
        // The app visits the old run while the new one is still being opened.
        Subscription online = world.track(ada.stayOnline(health -> {}));
        String again = ada.runs()
                .restart(id, World.emails("cleo"), OptionalInt.empty())
                .id();

        online.close();
        Client ben = registerBy(ada.runs().link(id), "ben", "ben");
        ada.sync();
        ben.refresh();

        assertThat(ben.runs().status(again).awaitsMyAnswer()).isTrue();
        assertThatThrownBy(() -> registerBy(ada.runs().link(id), "cleo", "cleo"))
                .hasMessageContaining("withdrawn");
        assertThat(ada.runs().status(id).people().get(2).attendance()).isEqualTo(RunParty.Attendance.NEEDS_LINK);
    }

    @Test
    void aClientWithoutProtocolsKnowsTheTitleAndWhetherItsUserIsAwaited() {
        Client ben = world.register("ben");
        String id = start(world.register("ada"), 3, "ben").id();
        Client bare = world.track(Client.restore(
                world.settings("browser").withProtocols(new Protocols(List.of())),
                ben.account().personalLink()));
        bare.sync();
        assertThat(bare.runs().list())
                .singleElement()
                .matches(run -> run.title().equals("Members") && run.awaitsMyAnswer());

        ben.runs().join(id, Input.of("Bo"));
        bare.sync();

        assertThat(bare.runs().status(id).awaitsMyAnswer()).isFalse();
    }

    @Test
    void aCancelledRunsLinkRegistersNobody() {
        Client ada = world.register("ada");
        String id = start(ada, 3, "ben").id();
        ada.runs().cancel(id);
        ada.sync();
        assertThatThrownBy(() -> registerBy(ada.runs().link(id), "ben", "ben")).hasMessageContaining("withdrawn");
        assertThat(Client.open(world.settings("ben"))).isEmpty();
    }

    @Test
    void aStrangerUnderAFriendsAddressKeepsTheRunFromBeginning() {
        Client ada = world.register("ada");
        Client ben = world.register("ben");
        ada.friends().add(World.email("ben"));
        ben.refresh();
        ben.friends().accept(World.email("ada"));
        ada.sync();
        ben.deleteAccount();
        String id = start(ada, 3, "ben").id();
        Client stranger = registerBy(ada.runs().link(id), "stranger", "ben");
        stranger.runs().join(id, Input.of("Ann"));
        List.of(ada, stranger, ada).forEach(Client::sync);
        assertThat(ada.runs().status(id).problem())
                .hasValueSatisfying(why -> assertThat(why).contains("keys"));
        assertThat(ada.runs().status(id).stepsTaken()).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"stats", "common", "auction"})
    void whoHasHelpedToRevealAnythingCannotBeLeftOut(String protocol) {
        List<Client> people =
                Stream.of("ada", "ben", "cleo").map(world::register).toList();
        Client ada = people.get(0);
        List<String> cleo = World.emails("cleo");
        List<List<String>> inputs = List.of(List.of("1"), List.of("1"), List.of("2"));
        String early = World.startAndJoin(protocol, Map.of(), people, inputs);
        people.get(2).sync();
        assertThat(people.get(2).runs().status(early).stepsTaken()).isPositive();
        assertThat(ada.runs().restart(early, cleo, OptionalInt.empty()).parties())
                .hasSize(2);

        String late = World.startAndJoin(protocol, Map.of(), people, inputs);
        for (int round = 0; !hasOpened(late, "cleo"); round++) {
            assertThat(round).isLessThan(20);
            // Cleo comes last in each round, so the starter has no result yet.
            people.forEach(Client::sync);
        }
        assertThatThrownBy(() -> ada.runs().restart(late, cleo, OptionalInt.empty()))
                .hasMessageContaining("cleo@example.org may already have helped");
        String same = ada.runs().restart(late, List.of(), OptionalInt.empty()).id();
        assertThatThrownBy(() -> ada.runs().restart(same, cleo, OptionalInt.empty()))
                .hasMessageContaining("cleo@example.org may already have helped");
    }

    @Test
    void aStepThatWasBeingComputedDuringARestartIsNotPosted() {
        AtomicReference<Runnable> meanwhile = new AtomicReference<>(() -> {});
        Protocol<Result> slow = new Protocol<>() {
            @Override
            public String name() {
                return "slow";
            }

            @Override
            public String reveals(Setup setup) {
                return "Nothing.";
            }

            @Override
            public Result run(Party party, Input input) {
                party.post("open", Codec.integer(0, 1), () -> {
                    if (party.index() == 3) {
                        meanwhile.getAndSet(() -> {}).run();
                    }
                    return 1;
                });
                party.gather("open", Codec.integer(0, 1));
                return Map::of;
            }
        };
        List<Client> people = Stream.of("ada", "ben", "cleo")
                .map(name -> world.register(name, slow))
                .toList();
        String id = World.startAndJoin("slow", Map.of(), people, Collections.nCopies(3, List.of("1")));
        meanwhile.set(() -> people.get(0).runs().restart(id, World.emails("cleo"), OptionalInt.empty()));

        people.get(2).sync();

        assertThat(people.get(0).runs().list()).hasSize(2);
        assertThat(hasOpened(id, "cleo")).isFalse();
    }

    @Test
    void nobodyJoinsAgainOnceTheOneWhoIsLeftOutHasOpenedAfterAll() {
        List<Client> people = people(3);
        String id = World.startAndJoin("stats", Map.of(), people, Collections.nCopies(3, List.of("1")));
        String again = people.get(0)
                .runs()
                .restart(id, World.emails("p3"), OptionalInt.empty())
                .id();
        unchecked("p3", id).append(new OutgoingEntry("run/step/stats/open", Bytes.EMPTY, Bytes.EMPTY));

        assertThatThrownBy(() -> people.get(1).runs().join(again, Input.of("1")))
                .hasMessageContaining("p3@example.org may already have helped");
    }

    private boolean hasOpened(String run, String name) {
        try (Session session = InMeetings.sessionIn(world.folder.resolve(name), world.clock)) {
            return RelayStore.entries(world, run).stream()
                    .anyMatch(entry ->
                            entry.header().sender().equals(session.person().id())
                                    && entry.header().key().matches(".*/(open|decrypt).*"));
        }
    }
}
