package org.parley.relay.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Updates;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.bson.Document;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.parley.relay.internal.store.ChannelStore;
import org.parley.relay.internal.store.MongoStore;
import org.parley.relay.spi.Mongo;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.ChannelId;

class MongoStoreTest extends StoreContract {
    private static final String SERVER = Objects.toString(System.getenv("PARLEY_TEST_MONGO"), "");
    private static MongoClient admin;

    private final String name = "parley_test_" + Bytes.random(8).hex();

    /** A condition, since an assumption before all tests would leave no trace in the report. */
    @RegisterExtension
    static final ExecutionCondition SKIP = context -> SERVER.isEmpty() && !Boolean.getBoolean("parley.requireTools")
            ? ConditionEvaluationResult.disabled("PARLEY_TEST_MONGO does not hold the URI of a mongod")
            : ConditionEvaluationResult.enabled(null);

    @BeforeAll
    static void connect() {
        assertThat(SERVER).as("the URI of a mongod in PARLEY_TEST_MONGO").isNotEmpty();
        admin = MongoClients.create(SERVER);
    }

    @AfterAll
    static void disconnect() {
        if (admin != null) {
            admin.close();
        }
    }

    @AfterEach
    void dropDatabase() {
        admin.getDatabase(name).drop();
    }

    private String uri() {
        return SERVER.replaceFirst("(://[^/?]+)/?[^?]*", "$1/" + name);
    }

    @Override
    ChannelStore open() {
        return MongoStore.open(new Mongo(uri()), 1);
    }

    @Override
    ChannelStore openReadOnly() {
        return MongoStore.openReadOnly(new Mongo(uri()));
    }

    @Override
    void setVersion(int version) {
        admin.getDatabase(name).getCollection("meta").updateOne(new Document(), Updates.set("version", version));
    }

    @Test
    void noQueryLooksAtMoreThanItReturns() {
        log(opening, ada.say(channel, "a"), ada.say(channel, "b"), ada.say(channel, "c"));
        Bytes chunk = Bytes.random(9);
        for (int i = 0; i < 10; i++) {
            ChannelId other = log(ada.open()).get(0).header().channel();
            put(other, chunk);
        }
        MongoDatabase database = admin.getDatabase(name);
        database.runCommand(new Document("profile", 2));
        store.head(channel);
        store.sequenceOf(channel, ada.id(), "c");
        store.entries(channel, 2, 3, Long.MAX_VALUE);
        store.changes(channel, 0, 4);
        store.channelsOf(bob.id(), Optional.empty(), 9);
        store.chunk(channel, chunk.sha256());
        store.state(channel);
        store.heads(List.of(channel, new ChannelId(Bytes.random(ChannelId.LENGTH))));
        store.bytesOf(ada.id());
        store.channelAfter(Optional.empty());
        store.generation();
        database.runCommand(new Document("profile", 0));
        assertThat(database.getCollection("system.profile")
                        .find(Filters.exists("planSummary"))
                        .into(new ArrayList<>()))
                .hasSize(13)
                .allSatisfy(query -> {
                    assertThat(query.getString("planSummary")).doesNotContain("COLLSCAN");
                    assertThat(query.get("docsExamined", Number.class).intValue())
                            .isLessThanOrEqualTo(
                                    query.get("nreturned", Number.class).intValue());
                    if (query.toJson().contains("$first")) {
                        assertThat(query.getString("planSummary")).contains("DISTINCT_SCAN");
                    }
                });
    }

    @Test
    void aDroppedDatabaseIsNotWrittenToUntilItHasItsIndexesAgain() {
        admin.getDatabase(name).drop();

        assertThatThrownBy(() -> store.insert(List.of())).hasMessageContaining("database is gone");
        assertThatThrownBy(() -> store.bury(channel, 0)).hasMessageContaining("database is gone");
        assertThatThrownBy(store::probe).hasMessageContaining("database is gone");
        assertThat(admin.getDatabase(name).listCollectionNames()).isEmpty();

        open().close();
        assertThat(store.bury(channel, 0)).isTrue();
        assertThat(store.bury(channel, 0)).isFalse();
    }
}
