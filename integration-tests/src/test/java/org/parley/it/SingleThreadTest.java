package org.parley.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.parley.api.Progress;
import org.parley.client.Client;
import org.parley.client.ClientSettings;
import org.parley.client.account.internal.TlsTransport;
import org.parley.client.account.spi.Transport;
import org.parley.client.meeting.Method;
import org.parley.client.meeting.Rule;
import org.parley.client.vault.internal.FileBlobStore;
import org.parley.client.vault.spi.BlobStore;
import org.parley.wire.spi.rpc.ServerConnection;

/** A platform with one thread, such as a browser, can take part: a visit does all its work on the thread that calls it. */
class SingleThreadTest extends InMeetings {
    private final Set<Thread> threads = ConcurrentHashMap.newKeySet();

    private <T> T watched(Class<T> type, T real) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    threads.add(Thread.currentThread());
                    try {
                        Object result = method.invoke(real, arguments);
                        return result instanceof ServerConnection connection
                                ? watched(ServerConnection.class, connection)
                                : result;
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                }));
    }

    @ParameterizedTest
    @ValueSource(strings = {"tally", "sr-sb"})
    void aWholeMeetingNeedsOnlyTheCallersThread(String protocol) {
        List<Client> people = Stream.of("p1", "p2", "p3")
                .map(name -> world.track(Client.register(
                        ClientSettings.on(
                                watched(BlobStore.class, FileBlobStore.in(world.folder.resolve(name))),
                                () -> watched(Transport.class, new TlsTransport(world.clock, Optional.empty()))),
                        world.servers.link().text(),
                        name,
                        World.email(name))))
                .toList();
        List<Progress> progress = new CopyOnWriteArrayList<>();
        people.forEach(client -> client.meetings().watch(meeting -> {
            threads.add(Thread.currentThread());
            meeting.progress().ifPresent(progress::add);
        }));
        int slots = protocol.equals("tally") ? 100 : 3;
        String id = create(
                people,
                among(people, slots).withMethod(new Method(protocol, Rule.SUM, 3, OptionalInt.empty(), Map.of())));

        answerAll(people, id, "1 2", "2 1", "2");

        assertResult(settle(people, id), 8, 2);
        assertThat(progress).isNotEmpty();
        assertThat(threads).containsExactly(Thread.currentThread());
    }
}
