package org.parley.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.parley.relay.spi.Mongo;
import org.parley.wire.spi.Bytes;

/** Programs that some tests need. Without one a test is skipped, unless the build insists. */
final class Tools {
    private Tools() {}

    static void need(String... programs) {
        for (String program : programs) {
            boolean found = find(program).isPresent();
            if (Boolean.getBoolean("parley.requireTools")) {
                assertThat(found).as("%s on the PATH", program).isTrue();
            }
            Assumptions.assumeTrue(found, program + " is not on the PATH");
        }
    }

    static Optional<File> find(String program) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                .map(folder -> new File(folder, program))
                .filter(File::canExecute)
                .findFirst();
    }

    /** A database that nothing has used yet, on the mongod that {@code PARLEY_TEST_MONGO} names. */
    static Mongo newDatabase() {
        String uri = System.getenv("PARLEY_TEST_MONGO");
        if (Boolean.getBoolean("parley.requireTools")) {
            assertThat(uri).as("PARLEY_TEST_MONGO").isNotNull();
        }
        Assumptions.assumeTrue(uri != null, "PARLEY_TEST_MONGO names no MongoDB");
        return new Mongo(uri.replaceFirst(
                "(://[^/?]*)/?[^?]*", "$1/test-" + Bytes.random(8).hex()));
    }

    static HttpResponse<String> get(int port, String page) throws IOException, InterruptedException {
        return HttpClient.newHttpClient()
                .send(
                        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + page))
                                .build(),
                        HttpResponse.BodyHandlers.ofString());
    }
}
