package org.parley.it;

import com.mongodb.ConnectionString;
import com.mongodb.MongoClientSettings;
import com.mongodb.MongoCommandException;
import com.mongodb.MongoCredential;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.bson.Document;
import org.parley.cli.internal.terminal.UserFiles;
import org.parley.relay.spi.Mongo;

/** Does for {@code deploy/replicated-on-loopback} what mongosh would: joins new mongods into a set, and makes its users. The script runs this file as source. */
public final class LoopbackReplicaSet {
    /** MongoDB's codes for a step that an earlier, interrupted run has taken. */
    private static final int ALREADY_INITIALIZED = 23;

    private static final int UNAUTHORIZED = 13;
    private static final int USER_EXISTS = 51_003;

    private LoopbackReplicaSet() {}

    /** Takes the folder that {@code deploy/mongo-secrets} has filled. */
    public static void main(String[] arguments) {
        Path secrets = Path.of(arguments[0]);
        Optional<Path> authority = Optional.of(secrets.resolve("mongo-ca.pem"));
        List<String> hosts = new ConnectionString(UserFiles.secret(secrets.resolve("mongo.uri"))).getHosts();
        List<Document> members = IntStream.range(0, hosts.size())
                .mapToObj(i -> new Document("_id", i).append("host", hosts.get(i)))
                .toList();
        run(
                new Mongo("mongodb://" + hosts.get(0) + "/?directConnection=true", authority).settings(),
                new Document(
                        "replSetInitiate",
                        new Document("_id", "parley")
                                .append("members", members)
                                .append("settings", new Document("electionTimeoutMillis", 3000))),
                ALREADY_INITIALIZED);

        // MongoDB lets a client on its own machine make the first user, and then never again.
        MongoClientSettings anonymous = new Mongo(
                        "mongodb://" + String.join(",", hosts) + "/?replicaSet=parley&serverSelectionTimeoutMS=120000",
                        authority)
                .settings();
        String rootPassword = UserFiles.secret(secrets.resolve("mongo-root.password"));
        run(anonymous, user("root", rootPassword, "root", "admin"), UNAUTHORIZED);
        run(
                MongoClientSettings.builder(anonymous)
                        .credential(MongoCredential.createCredential("root", "admin", rootPassword.toCharArray()))
                        .build(),
                user("parley", UserFiles.secret(secrets.resolve("mongo.password")), "readWrite", "parley"),
                USER_EXISTS);
    }

    private static Document user(String name, String password, String role, String database) {
        return new Document("createUser", name)
                .append("pwd", password)
                .append("roles", List.of(new Document("role", role).append("db", database)));
    }

    private static void run(MongoClientSettings settings, Document command, int doneAlready) {
        try (MongoClient client = MongoClients.create(settings)) {
            client.getDatabase("admin").runCommand(command);
        } catch (MongoCommandException e) {
            if (e.getCode() != doneAlready) {
                throw e;
            }
        }
    }
}
