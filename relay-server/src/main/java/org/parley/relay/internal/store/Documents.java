package org.parley.relay.internal.store;

import static com.mongodb.client.model.Filters.eq;
import static com.mongodb.client.model.Projections.include;

import com.mongodb.ErrorCategory;
import com.mongodb.MongoException;
import com.mongodb.MongoWriteException;
import com.mongodb.client.FindIterable;
import com.mongodb.client.MongoCursor;
import com.mongodb.client.MongoIterable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.bson.types.Binary;
import org.parley.server.spi.Faults;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.ChannelId;

/** Calls on MongoDB's driver, with its failures as refusals and its binaries as bytes. */
final class Documents {
    private static final int BATCH = 128;

    private Documents() {}

    static <T> Optional<T> first(FindIterable<Document> found, String field, Class<T> type) {
        return attempt(() ->
                        Optional.ofNullable(found.projection(include(field)).first()))
                .map(document -> document.get(field, type));
    }

    static Stream<Document> all(MongoIterable<Document> found) {
        return attempt(() -> found.into(new ArrayList<Document>())).stream();
    }

    /** Streams one binary field of what was found, fetching no more than {@code select} takes. */
    static <T> List<T> scan(FindIterable<Document> found, String field, Function<Stream<Bytes>, Stream<T>> select) {
        return attempt(() -> {
            try (MongoCursor<Document> cursor =
                    found.projection(include(field)).batchSize(BATCH).cursor()) {
                Stream<Document> documents =
                        StreamSupport.stream(Spliterators.spliteratorUnknownSize(cursor, Spliterator.ORDERED), false);
                return select.apply(documents.map(document -> bytes(document, field)))
                        .toList();
            }
        });
    }

    /** Runs a write; false if a unique index refused it. */
    static boolean unlessTaken(Runnable write) {
        try {
            write.run();
            return true;
        } catch (MongoWriteException e) {
            if (e.getError().getCategory() != ErrorCategory.DUPLICATE_KEY) {
                throw e;
            }
            return false;
        }
    }

    static <T> T attempt(Supplier<T> operation) {
        try {
            return operation.get();
        } catch (MongoException | IllegalStateException e) {
            // The driver throws the latter once it has been closed.
            throw Faults.storeFailure(e);
        }
    }

    static Bson in(ChannelId channel) {
        return eq("channel", binary(channel.bytes()));
    }

    static Binary binary(Bytes bytes) {
        return new Binary(bytes.toArray());
    }

    static Bytes bytes(Document document, String field) {
        return bytes(document.get(field, Binary.class));
    }

    static Bytes bytes(Binary binary) {
        return Bytes.of(binary.getData());
    }
}
