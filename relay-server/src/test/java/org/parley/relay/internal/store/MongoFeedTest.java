package org.parley.relay.internal.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoDatabase;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.bson.Document;
import org.bson.types.Binary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.ChannelId;

/** Against a replica set of one real mongod. */
class MongoFeedTest {
    private static final Duration PATIENCE = Duration.ofSeconds(90);

    private static final class Heard implements Feed.Listener {
        final List<Bytes> notices = new CopyOnWriteArrayList<>();
        final AtomicInteger resumptions = new AtomicInteger();

        @Override
        public void appended(ChannelId channel, long sequence, boolean changesMembers) {}

        @Override
        public void heard(Bytes notice) {
            notices.add(notice);
        }

        @Override
        public void resumed() {
            resumptions.incrementAndGet();
        }
    }

    @Test
    void theFeedGoesOnAfterItsDatabaseIsDropped(@TempDir Path data) throws IOException {
        assumeTrue(
                Boolean.getBoolean("parley.requireTools")
                        || Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                                .anyMatch(folder -> new File(folder, "mongod").canExecute()),
                "mongod is not on the PATH");
        int port;
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = socket.getLocalPort();
        }
        Process mongod = new ProcessBuilder(
                        "mongod",
                        "--replSet",
                        "feed",
                        "--dbpath",
                        data.toString(),
                        "--bind_ip",
                        "127.0.0.1",
                        "--port",
                        "" + port,
                        "--nounixsocket")
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        try (MongoClient client = MongoClients.create(
                "mongodb://127.0.0.1:" + port + "/?directConnection=true&serverSelectionTimeoutMS=90000")) {
            MongoDatabase admin = client.getDatabase("admin");
            admin.runCommand(new Document("replSetInitiate", new Document()));
            await().atMost(PATIENCE)
                    .until(() -> admin.runCommand(new Document("hello", 1)).getBoolean("isWritablePrimary"));
            hearAcrossDrops(client.getDatabase("parley"));
        } finally {
            mongod.destroyForcibly().onExit().join();
        }
    }

    private static void hearAcrossDrops(MongoDatabase database) {
        database.createCollection(MongoStore.NOTICES);
        Heard heard = new Heard();
        try (MongoFeed listening = new MongoFeed(database, new Binary(new byte[] {1}), heard);
                MongoFeed telling = new MongoFeed(database, new Binary(new byte[] {2}), new Heard())) {
            for (int drops = 0; drops < 3; drops++) {
                int expected = drops;
                if (drops > 0) {
                    database.drop();
                }
                await().atMost(PATIENCE).until(() -> heard.resumptions.get() >= expected);
                Bytes notice = Bytes.random(8);
                telling.tell(notice);
                await().atMost(PATIENCE).until(() -> heard.notices.contains(notice));
            }
            assertThat(heard.notices).hasSize(3);
            assertThat(heard.resumptions).hasValue(2);
        }
    }
}
