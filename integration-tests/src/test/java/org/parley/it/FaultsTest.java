package org.parley.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.parley.it.World.startAndJoin;
import static org.parley.it.World.syncInTurn;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.parley.api.Codec;
import org.parley.api.Party;
import org.parley.api.Protocol;
import org.parley.api.Protocols;
import org.parley.client.Client;
import org.parley.client.run.RunStatus;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.log.Entry;
import org.parley.wire.spi.log.EntryHeader;
import org.parley.wire.spi.log.SignedHeader;
import org.parley.wire.spi.pki.SigningKey;

/** A fault never passes for a result, and names its source. */
class FaultsTest extends InWorld {
    private static final List<List<String>> RANKINGS = List.of(List.of("A", "B"), List.of("B", "A"), List.of("B", "A"));

    private static final String SHARE_STEP = "decrypt";

    private Client ada;
    private Client ben;
    private Client cleo;
    private String id;

    /** Ada and Ben have taken their first steps, and Cleo has read only the opening and the joins. */
    private List<Entry> runUnderWay() {
        ada = world.register("ada");
        ben = world.register("ben");
        cleo = world.register("cleo");
        id = startAndJoin("mr-sb", Map.of(), List.of(ada, ben, cleo), RANKINGS);
        ben.sync();
        ada.sync();
        return RelayStore.entries(world, id);
    }

    private String problemOf(Client client) {
        client.sync();
        RunStatus run = client.runs().status(id);
        assertThat(run.state()).isEqualTo(RunStatus.State.FAILED);
        assertThat(run.result()).isEmpty();
        return run.problem().orElseThrow();
    }

    private static Bytes flipLastBit(Bytes bytes) {
        byte[] flipped = bytes.toArray();
        flipped[flipped.length - 1] ^= 1;
        return Bytes.of(flipped);
    }

    @Test
    void anAlteredBodyStopsTheRunUntilTheRelayIsMended() {
        Entry original = runUnderWay().get(3);
        RelayStore.replace(
                world,
                4,
                new Entry(
                        4,
                        original.time(),
                        original.signed(),
                        original.attachments().stream()
                                .map(FaultsTest::flipLastBit)
                                .toList()));

        assertThat(problemOf(cleo)).contains("The relay has altered the log: entry 4");

        RelayStore.replace(world, 4, original);
        assertThat(syncInTurn(id, List.of(ada, ben, cleo)))
                .allSatisfy(run -> assertThat(World.resultOf(run)).containsEntry("winners", List.of("A", "B")));
    }

    @Test
    void anAlteredHeaderNamesTheRelayAndWhoseEntryItWas() {
        Entry original = runUnderWay().get(3);
        EntryHeader header = original.header();
        EntryHeader renamed = new EntryHeader(
                header.channel(),
                header.sender(),
                "cancel",
                header.seen(),
                header.history(),
                header.message(),
                header.note(),
                header.recipient(),
                header.change());
        RelayStore.replace(
                world,
                4,
                new Entry(
                        4,
                        original.time(),
                        SignedHeader.sign(renamed, new SigningKey(Bytes.random(32))),
                        original.attachments()));

        assertThat(problemOf(cleo)).contains("The relay has altered", "ben@example.org", "signature");
    }

    @Test
    void entriesThatOthersBuiltOnCannotBeReordered() {
        List<Entry> entries = runUnderWay();
        RelayStore.replace(world, 2, entries.get(2));
        RelayStore.replace(world, 3, entries.get(1));

        assertThat(problemOf(world.restore(cleo, "cleo-phone")))
                .contains("The relay has altered", "written after other entries");
    }

    @Test
    void aReplayedEntryIsNoticed() {
        List<Entry> entries = runUnderWay();
        RelayStore.replace(world, entries.size(), entries.get(1));

        assertThat(problemOf(cleo)).contains("is there twice");
    }

    @Test
    void aRelayThatLosesAcknowledgedEntriesIsNoticed() {
        runUnderWay();
        world.servers.stopRelay();
        RelayStore.execute(world, "DELETE FROM entries WHERE sequence > 3");
        world.servers.startRelay();

        assertThat(problemOf(ben)).contains("entry 4 is missing");
    }

    @Test
    void aWrongDecryptionShareStopsEveryoneAndNamesItsSender() {
        Protocol<?> honest = Protocols.installed(getClass().getClassLoader()).named("mr-sb");
        List<Client> parties = List.of(
                world.register("ada"), world.register("ben", withSpoiledShares(honest)), world.register("cleo"));
        id = startAndJoin("mr-sb", Map.of(), parties, RANKINGS);

        List<RunStatus> runs = syncInTurn(id, parties);

        assertThat(List.of(runs.get(0), runs.get(2))).allSatisfy(run -> {
            assertThat(run.state()).isEqualTo(RunStatus.State.FAILED);
            assertThat(run.problem().orElseThrow()).contains("ben <ben@example.org> sent", "decryption share");
        });
    }

    @Test
    void aProtocolsOwnExceptionIsReportedWithoutItsText() {
        List<Client> parties = List.of(world.register("ada", new RelayRace()), world.register("ben", new RelayRace()));
        id = startAndJoin("relay-race", Map.of(), parties, List.of(List.of("private words"), List.of("2")));
        parties.get(1).sync();

        assertThat(problemOf(parties.get(0))).contains("NumberFormatException").doesNotContain("private words");
    }

    /** The same protocol, with one bit of each decryption share flipped before it is signed. */
    private static Protocol<?> withSpoiledShares(Protocol<?> honest) {
        return proxy(Protocol.class, honest, (method, arguments) -> {
            if (method.equals("run")) {
                arguments[0] = proxy(Party.class, (Party) arguments[0], FaultsTest::spoilShares);
            }
        });
    }

    private static void spoilShares(String method, Object[] arguments) {
        if ((method.equals("post") || method.equals("send"))
                && Stream.of(arguments).anyMatch(name -> name instanceof String step && step.contains(SHARE_STEP))) {
            for (int i = 0; i < arguments.length; i++) {
                if (arguments[i] instanceof Codec<?> codec) {
                    arguments[i] = spoiled(codec);
                    return;
                }
            }
        }
    }

    private static <T> Codec<T> spoiled(Codec<T> codec) {
        return Codec.of(
                (value, out) -> out.writeBytes(
                        flipLastBit(Bytes.of(codec.encode(value))).toArray()),
                codec::read);
    }

    private static <T> T proxy(Class<T> type, T target, BiConsumer<String, Object[]> before) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (self, method, arguments) -> {
                    before.accept(method.getName(), arguments);
                    try {
                        return method.invoke(target, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                }));
    }
}
