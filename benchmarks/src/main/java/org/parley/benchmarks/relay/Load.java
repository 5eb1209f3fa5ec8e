package org.parley.benchmarks.relay;

import static java.util.Objects.requireNonNull;

import io.netty.channel.EventLoopGroup;
import io.netty.channel.nio.NioEventLoopGroup;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.parley.relay.internal.store.ChannelStore;
import org.parley.relay.internal.store.MongoStore;
import org.parley.relay.internal.store.SqliteStore;
import org.parley.relay.spi.StoreLocation;
import org.parley.wire.spi.Address;
import org.parley.wire.spi.ChannelId;
import org.parley.wire.spi.log.Entry;
import org.parley.wire.spi.rpc.Appended;
import org.parley.wire.spi.rpc.Push;
import org.parley.wire.spi.rpc.RelayRequest;
import org.parley.wire.spi.rpc.Request;
import org.parley.wire.spi.rpc.TlsConnection;

/** Puts a deployment under load, and checks each answer. */
final class Load implements AutoCloseable {
    private static final int CONNECTIONS_PER_USER = 20;
    private static final int ENTRIES_PER_CHANNEL = 4;

    private final EventLoopGroup loop = new NioEventLoopGroup(1);
    private final Deployment deployment;
    private final List<Address> relays;
    private final User writer;
    private final User reader;

    Load(Deployment deployment) {
        this.deployment = deployment;
        relays = deployment.link().relays();
        writer = new User(deployment.link(), loop);
        reader = new User(deployment.link(), loop);
    }

    /** The relay's heap in MB with so many connections, once they have been idle for a while. Each must then still answer. */
    double heapWithIdle(int connections, Duration idle) throws Exception {
        List<TlsConnection> open = IntStream.range(0, connections / CONNECTIONS_PER_USER)
                .parallel()
                .mapToObj(i -> new User(deployment.link(), loop))
                .flatMap(user -> Stream.generate(() -> user.connect(relays.get(0), push -> {}))
                        .limit(CONNECTIONS_PER_USER))
                .toList();
        Thread.sleep(idle.toMillis());
        double megabytes = deployment.heapMegabytes();
        open.forEach(connection -> connection.call(new Request.Ping()));
        open.forEach(TlsConnection::close);
        return megabytes;
    }

    /** Signed entries for so many new channels, the opening first. */
    List<List<RelayRequest.Append>> channels(int count, int entries) {
        return IntStream.range(0, count)
                .parallel()
                .mapToObj(i -> {
                    RelayRequest.Append first = writer.open(reader);
                    return Stream.concat(
                                    Stream.of(first),
                                    Stream.generate(() -> writer.say(channelOf(first)))
                                            .limit(entries - 1))
                            .toList();
                })
                .toList();
    }

    /** Appends a second, with a writer for each channel that waits for each acknowledgement. Four share a connection. */
    double appendRate(List<List<RelayRequest.Append>> channels) throws Exception {
        List<TlsConnection> connections = Stream.generate(() -> writer.connect(relays.get(0), push -> {}))
                .limit((channels.size() + 3) / 4)
                .toList();
        try {
            return rate(
                    channels,
                    (channel, entry) -> store(
                            connections.get(channel / 4), channels.get(channel).get(entry)));
        } finally {
            connections.forEach(TlsConnection::close);
        }
    }

    /** How one entry of one channel is written. */
    interface Write {
        void run(int channel, int entry) throws Exception;
    }

    /** Entries a second, with a thread for each channel. */
    static double rate(List<List<RelayRequest.Append>> channels, Write write) throws Exception {
        List<Callable<Integer>> writers = IntStream.range(0, channels.size())
                .<Callable<Integer>>mapToObj(channel -> () -> {
                    for (int entry = 0; entry < channels.get(channel).size(); entry++) {
                        write.run(channel, entry);
                    }
                    return channels.get(channel).size();
                })
                .toList();
        ExecutorService threads = Executors.newFixedThreadPool(writers.size());
        try {
            long start = System.nanoTime();
            long written = 0;
            for (Future<Integer> done : threads.invokeAll(writers)) {
                written += done.get();
            }
            return written * 1e9 / (System.nanoTime() - start);
        } finally {
            threads.shutdownNow();
        }
    }

    /** Writes channels straight into the relay's store, and returns their ids. */
    List<ChannelId> fill(int count) {
        List<ChannelId> ids = new ArrayList<>();
        StoreLocation place = deployment.place();
        try (ChannelStore store = place.mongo()
                .map(mongo -> MongoStore.open(mongo, 1))
                .orElseGet(() -> SqliteStore.open(place.data().resolve("relay.db"), 1))) {
            while (ids.size() < count) {
                List<Entry> entries = new ArrayList<>();
                for (List<RelayRequest.Append> channel :
                        channels(Math.min(250, count - ids.size()), ENTRIES_PER_CHANNEL)) {
                    ids.add(channelOf(channel.get(0)));
                    IntStream.range(0, channel.size()).forEach(i -> entries.add(entry(channel.get(i), i + 1)));
                }
                require(!store.insert(entries).contains(false), "The store refused a new entry.");
            }
        }
        return ids;
    }

    /** The milliseconds, sorted, from sending an entry to each channel until the other member has heard of it and read it. */
    double[] deliveries(List<ChannelId> channels) throws InterruptedException {
        BlockingQueue<Push> pushes = new LinkedBlockingQueue<>();
        double[] millis = new double[channels.size()];
        try (TlsConnection out = writer.connect(relays.get(0), push -> {});
                TlsConnection in = reader.connect(relays.get(relays.size() - 1), pushes::add)) {
            for (int i = 0; i < millis.length; i++) {
                ChannelId channel = channels.get(i);
                RelayRequest.Append append = writer.say(channel);
                long start = System.nanoTime();
                out.tell(append);
                Push.News news;
                do {
                    news = (Push.News) requireNonNull(pushes.poll(1, TimeUnit.MINUTES), "No news came.");
                } while (!news.channel().equals(channel) || news.head() <= ENTRIES_PER_CHANNEL);
                Entry read = in.call(new RelayRequest.Read(channel, news.head() - 1))
                        .entries()
                        .get(0);
                millis[i] = (System.nanoTime() - start) / 1e6;
                require(read.signed().equals(append.signed()), "Another entry was delivered.");
            }
        }
        Arrays.sort(millis);
        return millis;
    }

    static Entry entry(RelayRequest.Append append, long sequence) {
        return new Entry(sequence, Instant.now(), append.signed(), append.attachments());
    }

    private static ChannelId channelOf(RelayRequest.Append append) {
        return append.signed().header().channel();
    }

    private static void store(TlsConnection connection, RelayRequest.Append append) {
        require(connection.call(append).outcome() == Appended.Outcome.STORED, "An append was not stored.");
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalStateException(otherwise);
        }
    }

    @Override
    public void close() {
        loop.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
    }
}
