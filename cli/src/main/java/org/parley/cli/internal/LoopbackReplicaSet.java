package org.parley.cli.internal;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoDatabase;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.bson.Document;
import org.parley.relay.internal.store.Mongo;

/** Does for {@code deploy/replicated-on-loopback} what mongosh would: joins new mongods into a set, and makes the relays' user. */
public final class LoopbackReplicaSet {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private LoopbackReplicaSet() {}

    /** Takes the CA's file, a file with the user's password, and the members as {@code HOST:PORT}. */
    public static void main(String[] arguments) {
        List<String> hosts = List.of(arguments).subList(2, arguments.length);
        // MongoDB lets a client on its own machine make the first user, and then never again.
        Mongo first =
                new Mongo("mongodb://" + hosts.get(0) + "/?directConnection=true", Optional.of(Path.of(arguments[0])));
        try (MongoClient client = MongoClients.create(first.settings())) {
            MongoDatabase admin = client.getDatabase("admin");
            List<Document> members = IntStream.range(0, hosts.size())
                    .mapToObj(i -> new Document("_id", i).append("host", hosts.get(i)))
                    .toList();
            admin.runCommand(new Document(
                    "replSetInitiate",
                    new Document("_id", "parley")
                            .append("members", members)
                            .append("settings", new Document("electionTimeoutMillis", 3000))));
        }
        Mongo set = new Mongo(
                "mongodb://" + String.join(",", hosts) + "/?replicaSet=parley&serverSelectionTimeoutMS="
                        + PATIENCE.toMillis(),
                first.authority());
        try (MongoClient client = MongoClients.create(set.settings())) {
            client.getDatabase("admin")
                    .runCommand(new Document("createUser", "parley")
                            .append("pwd", UserFiles.secret(Path.of(arguments[1])))
                            .append("roles", List.of(new Document("role", "readWrite").append("db", "parley"))));
        }
    }
}
