package org.parley.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.gson.JsonElement;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.parley.api.Input;
import org.parley.api.Party;
import org.parley.api.Protocol;
import org.parley.api.Result;
import org.parley.api.Setup;
import org.parley.arithmetic.Arithmetic;
import org.parley.arithmetic.Orlandi;
import org.parley.arithmetic.Secrets;
import org.parley.arithmetic.internal.protocols.DotProduct;
import org.parley.arithmetic.internal.protocols.Stats;
import org.parley.client.Client;
import org.parley.client.run.RunStatus;
import org.parley.crypto.spi.Lists;
import org.parley.wire.spi.PrivateFiles;

/** The protocols on numbers as users run them, and Orlandi's multiplication over a real relay. */
class PrivateNumbersTest extends InWorld {
    private static final class Product implements Protocol<Result> {
        @Override
        public String name() {
            return "product";
        }

        @Override
        public String reveals(Setup setup) {
            return "The product.";
        }

        @Override
        public Result run(Party party, Input input) {
            Arithmetic engine = Orlandi.standard().withSecurity(1).start(party, "product");
            List<Secrets> factors = engine.input(List.of(1, 2), 1, Lists.map(input.lines(), BigInteger::new));
            BigInteger product =
                    engine.open(engine.multiply(factors.get(0), factors.get(1))).get(0);
            return () -> Map.of("value", product);
        }
    }

    private Path file(String name, String text) throws IOException {
        return Files.writeString(world.folder.resolve(name), text);
    }

    private Cli user(String name, Object... arguments) {
        return Cli.in(world.folder.resolve(name), arguments);
    }

    private JsonElement finish(String id, String... names) {
        for (int round = 0; round < 4; round++) {
            Stream.of(names).forEach(name -> user(name, "sync").ok());
        }
        return user(names[0], "run", "show", id, "--json").json().get("result");
    }

    @Test
    void simulatePrintsPlainNumbers() throws IOException {
        Path first = file("a.csv", "\uFEFFPay\r\n\"1,000.5\"\r\n-0.5\r\n");
        Path second = file("b.txt", "2 000,0\n-1000\n");

        assertThat(user("ada", "simulate", "stats", first, second, "--json")
                        .ok()
                        .out()
                        .replaceAll("\\s", ""))
                .startsWith("{\"sum\":2000,\"mean\":500,\"variance\":1250250.125,");
        assertThat(user("ada", "simulate", "dot-product", first, second).ok().out())
                .contains("value: 2001500");
        assertThat(user("ada", "simulate", "stats", first, file("c.txt", "Pay\n\n7654x\n"))
                        .refused())
                .contains("c.txt, line 3: not a number")
                .doesNotContain("7654x");
    }

    @Test
    void colleaguesCompareSalariesThoughOnlyOneFileHasAHeader() throws IOException {
        Stream.of("ada", "ben", "cleo").forEach(name -> world.register(name).close());
        String id = user(
                        "ada",
                        "run",
                        "start",
                        "stats",
                        "--with",
                        "ben@example.org",
                        "cleo@example.org",
                        "--input",
                        file("a", "52000"),
                        "--json")
                .json()
                .get("id")
                .getAsString();

        assertThat(user("ben", "run", "join", id).refused()).contains("--input FILE");
        assertThat(user("ben", "run", "join", id, "--input", file("b", "1e30")).refused())
                .contains("overflow");
        user("ben", "run", "join", id, "--input", file("b", "Gehalt\n61.000,00 €\n"))
                .ok();
        user("cleo", "run", "join", id, "--input", file("c", "58 000")).ok();

        assertThat(finish(id, "ada", "ben", "cleo"))
                .isEqualTo(Cli.parse("{sum: 171000, mean: 57000, variance: 14000000}"));
    }

    @Test
    void dotProductUsesTheStockAndMakesWhatIsMissing() throws IOException {
        Stream.of("ada", "ben").forEach(name -> world.register(name).close());
        String stocking = user(
                        "ada", "run", "start", "triples", "--with", "ben@example.org", "--param", "count=5", "--json")
                .json()
                .get("id")
                .getAsString();
        user("ben", "run", "join", stocking).ok();
        assertThat(finish(stocking, "ada", "ben")).isEqualTo(Cli.parse("{triples: 5}"));

        for (int left : new int[] {2, 0}) {
            String id = user(
                            "ben",
                            "run",
                            "start",
                            "dot-product",
                            "--with",
                            "ada@example.org",
                            "--input",
                            file("b", "1.5\n-2\n3"),
                            "--json")
                    .json()
                    .get("id")
                    .getAsString();
            user("ada", "run", "join", id, "--input", file("a", "4\n5\n0.25")).ok();

            assertThat(finish(id, "ada", "ben")).isEqualTo(Cli.parse("{value: -3.25}"));
            assertThat(Cli.parse(user("ada", "run", "stock", "--json").ok().out()))
                    .isEqualTo(
                            Cli.parse("[{partner: 'ben@example.org', kind: 'triples-64-2048', left: " + left + "}]"));
            assertThat(user("ben", "run", "show", id).ok().out()).contains("value: -3.25");
        }
    }

    @ParameterizedTest
    @CsvSource({"product,value,-42", "dot-product,value,-42", "stats,variance,42.25"})
    void clientsThatAreStoppedAfterEveryStepAndLoseTheirCachesResume(String name, String field, String expected)
            throws IOException {
        Protocol<?>[] protocols = {new Product(), new DotProduct(), new Stats()};
        List<Client> parties = List.of(world.register("ada", protocols), world.register("ben", protocols));
        String id = World.startAndJoin(name, Map.of(), parties, List.of(List.of("6"), List.of("-7")));
        parties.forEach(Client::close);

        Map<String, RunStatus> ended = new HashMap<>();
        for (int visit = 0; ended.size() < 2; visit++) {
            assertThat(visit).isLessThan(100);
            String person = visit % 2 == 0 ? "ada" : "ben";
            if (visit % 5 == 0) {
                PrivateFiles.deleteTree(world.folder.resolve(person + "/vault/cache/scratch"));
            }
            try (Client client = world.open(person, protocols)) {
                RunStatus before = client.runs().status(id);
                if (before.state().hasEnded()) {
                    ended.put(person, before);
                }
                client.runs().watch(run -> {
                    if (run.stepsTaken() > before.stepsTaken()) {
                        client.close();
                    }
                });
                client.sync();
            }
        }

        assertThat(ended.values())
                .allSatisfy(run -> assertThat(World.resultOf(run).get(field)).hasToString(expected));
    }

    @Test
    void anAgentThatIsKilledMidwayEndsWithTheRightResult() throws Exception {
        Client ada = world.register("ada");
        Client ben = world.register("ben");
        List<String> numbers =
                IntStream.rangeClosed(1, 900).mapToObj(String::valueOf).toList();
        String id = World.startAndJoin("dot-product", Map.of(), List.of(ada, ben), List.of(numbers, numbers));
        ben.close();
        ada.sync();

        try (Processes processes = new Processes(world.folder.resolve("logs"));
                Client watcher = world.restore(world.open("ben"), "ben-phone")) {
            Processes.Started agent = processes.parley("--home", world.folder.resolve("ben"), "agent");
            await().atMost(Duration.ofSeconds(90)).until(() -> {
                watcher.refresh();
                return watcher.runs().status(id).stepsTaken() > 1;
            });
            agent.kill();
        }

        assertThat(World.syncInTurn(id, List.of(ada, world.open("ben"))))
                .allSatisfy(run -> assertThat(World.resultOf(run))
                        .containsEntry("value", BigDecimal.valueOf(900L * 901 * 1801 / 6)));
    }
}
