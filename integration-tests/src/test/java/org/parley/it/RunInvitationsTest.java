package org.parley.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.parley.api.Input;
import org.parley.api.Protocols;
import org.parley.client.Client;
import org.parley.client.account.Contact;
import org.parley.client.account.PastedLink;
import org.parley.client.account.internal.Session;
import org.parley.client.run.RunParty;
import org.parley.client.run.RunStatus;

/** People come to a run late, twice, with too long a list or not at all. */
class RunInvitationsTest extends InWorld {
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
        String again = ada.runs()
                .restart(id, World.emails("cleo"), OptionalInt.empty())
                .id();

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
            // Ben comes before Cleo has let him go on, so nobody has the result yet.
            people.forEach(Client::sync);
        }
        assertThatThrownBy(() -> ada.runs().restart(late, cleo, OptionalInt.empty()))
                .hasMessageContaining("cleo@example.org has already helped");
        String same = ada.runs().restart(late, List.of(), OptionalInt.empty()).id();
        assertThatThrownBy(() -> ada.runs().restart(same, cleo, OptionalInt.empty()))
                .hasMessageContaining("cleo@example.org has already helped");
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
