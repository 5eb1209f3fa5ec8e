package org.parley.multiset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.parley.multiset.Runs.ELGAMAL;
import static org.parley.multiset.Runs.LITERAL;
import static org.parley.multiset.Runs.PAILLIER;
import static org.parley.multiset.Runs.TRACING;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.parley.api.Input;
import org.parley.api.Setup;
import org.parley.api.Simulator;
import org.parley.multiset.internal.plan.Layout;

/** Seeded random jobs against answers worked out here in the clear. Most use the cryptosystem that costs nothing. */
class PlainAnswersTest {
    private static final List<String> ELEMENTS = List.of("a", "b", "c", "é", "李");

    private final Random random = new Random(7);

    /** An expression with a meaning of its own, so that neither parser nor Multiset is trusted. */
    private record Sample(String text, ToIntFunction<String> multiplicity) {}

    private Sample sample(List<Input> inputs, int depth) {
        int kind = depth == 0 ? 0 : 1 + random.nextInt(4);
        if (kind == 0) {
            int party = random.nextInt(inputs.size());
            return new Sample(
                    "S" + (party + 1),
                    x -> Collections.frequency(inputs.get(party).lines(), x));
        }
        Sample a = sample(inputs, depth - 1);
        Sample b = sample(inputs, kind == 1 ? random.nextInt(depth) : 0);
        int by = random.nextInt(3);
        return switch (kind) {
            case 1 ->
                new Sample(
                        "(" + a.text + " & " + b.text + ")",
                        x -> Math.min(a.multiplicity.applyAsInt(x), b.multiplicity.applyAsInt(x)));
            case 2 -> new Sample("rd(" + by + ", " + a.text + ")", x -> Math.max(0, a.multiplicity.applyAsInt(x) - by));
            default ->
                new Sample(
                        kind == 3 ? "(" + a.text + " + " + b.text + ")" : "(" + b.text + " + " + a.text + ")",
                        x -> a.multiplicity.applyAsInt(x) + b.multiplicity.applyAsInt(x));
        };
    }

    private List<Input> multisets(int parties, int size) {
        return Stream.generate(() -> Input.of(Stream.generate(() -> ELEMENTS.get(random.nextInt(3)))
                        .limit(Math.max(random.nextInt(size + 1), random.nextInt(size + 1)))
                        .toList()))
                .limit(parties)
                .toList();
    }

    private List<Input> rankings(int parties, int size) {
        return Stream.generate(() -> {
                    List<String> order = new ArrayList<>(ELEMENTS.subList(0, size + 1));
                    Collections.shuffle(order, random);
                    return Input.of(order.subList(0, random.nextInt(4) == 0 ? random.nextInt(size + 1) : size));
                })
                .limit(parties)
                .toList();
    }

    private String withColluders(String parameters, int parties) {
        return parameters + " colluders=" + (1 + random.nextInt(parties - 1));
    }

    @ParameterizedTest
    @CsvSource({TRACING + ", 250, 4, 4", ELGAMAL + ", 10, 3, 3", PAILLIER + ", 2, 2, 2"})
    void bothEvaluatorsGiveAnExpressionsPlainValue(String cryptosystem, int cases, int maxDepth, int size) {
        for (int i = 0; i < cases; i++) {
            List<Input> inputs = multisets(2 + random.nextInt(3), size);
            Sample sample = sample(inputs, 1 + random.nextInt(maxDepth));
            Map<String, Integer> expected = ELEMENTS.stream()
                    .filter(x -> sample.multiplicity.applyAsInt(x) > 0)
                    .collect(Collectors.toMap(x -> x, sample.multiplicity::applyAsInt));
            String parameters = withColluders(cryptosystem, inputs.size());
            assertThat(Expression.parse(sample.text, new Setup(inputs.size(), size, Map.of()))
                            .plainValue(inputs)
                            .counts())
                    .isEqualTo(expected);
            for (String evaluator : List.of("", LITERAL)) {
                assertThat(Runs.result(sample.text, parameters + evaluator, inputs))
                        .as("case %d: %s, %s", i, sample.text, parameters + evaluator)
                        .isEqualTo(Map.of("elements", expected));
            }
        }
    }

    @ParameterizedTest
    @CsvSource({TRACING + ", 120, 4", ELGAMAL + ", 3, 2"})
    void binsPartsAndPrivateProbesGiveThePlainValueToo(String cryptosystem, int cases, int maxDepth) {
        for (int i = 0; i < cases; i++) {
            List<Input> inputs = multisets(2 + random.nextInt(3), 3);
            Sample sample = sample(inputs, 1 + random.nextInt(maxDepth));
            Layout layout = new Layout(1 + random.nextInt(3), 4 + random.nextInt(40), true, true);
            Simulator simulator = i % 10 == 9 ? Runs.simulator().restartingAfterEveryStep() : Runs.simulator();
            assertThat(Runs.fields(Runs.run(
                            simulator, layout, sample.text, withColluders(cryptosystem, inputs.size()), 3, inputs)))
                    .as("case %d: %s, %s", i, sample.text, layout)
                    .isEqualTo(Map.of(
                            "elements",
                            ELEMENTS.stream()
                                    .filter(x -> sample.multiplicity.applyAsInt(x) > 0)
                                    .collect(Collectors.toMap(x -> x, sample.multiplicity::applyAsInt))));
        }
    }

    @Test
    void aSearchOverAnyExpressionsStopsAtTheFirstScoreWithAnElement() {
        for (int i = 0; i < 60; i++) {
            List<Input> inputs = multisets(3, 3);
            List<Sample> samples = Stream.generate(() -> sample(inputs, 1 + random.nextInt(3)))
                    .limit(2)
                    .toList();
            MultisetProtocol search = new MultisetProtocol("search") {
                @Override
                protected Query query(Setup setup) {
                    return Query.bestOfMany(
                            4,
                            1,
                            score -> samples.stream()
                                    .map(s -> Expression.parse(s.text, setup).reduce(score - 1))
                                    .toList());
                }

                @Override
                protected String output(Setup setup) {
                    return "";
                }
            };
            int best = Math.min(
                    4,
                    samples.stream()
                            .flatMapToInt(s -> ELEMENTS.stream().mapToInt(s.multiplicity))
                            .max()
                            .orElseThrow());
            List<List<String>> expected = best == 0
                    ? List.of()
                    : samples.stream()
                            .map(s -> ELEMENTS.stream()
                                    .filter(x -> s.multiplicity.applyAsInt(x) >= best)
                                    .toList())
                            .toList();
            for (String evaluator : List.of("planned", "literal")) {
                Answer answer = (Answer) Runs.simulator()
                        .run(search, Map.of("cryptosystem", "tracing", "evaluator", evaluator), inputs)
                        .result();
                assertThat(answer.score().orElse(0))
                        .as("case %d, %s", i, evaluator)
                        .isEqualTo(best);
                assertThat(answer.parts())
                        .map(Multiset::distinct)
                        .as("case %d, %s", i, evaluator)
                        .isEqualTo(expected);
            }
        }
    }

    @ParameterizedTest
    @CsvSource({TRACING + ", 40, 4", TRACING + LITERAL + ", 10, 2", ELGAMAL + ", 5, 3", PAILLIER + ", 1, 2"})
    void rankingProtocolsGiveThePlainWinners(String cryptosystem, int cases, int size) {
        for (int i = 0; i < cases; i++) {
            List<Input> inputs = rankings(2 + random.nextInt(3), size);
            String parameters = withColluders(cryptosystem, inputs.size());
            for (String protocol : List.of("mr-sb", "sr-sb", "mr-rb", "sr-rb", "borda")) {
                assertThat(Runs.fields(Runs.run(Runs.simulator(), protocol, parameters, size, inputs)))
                        .as("case %d: %s, %s", i, protocol, parameters)
                        .isEqualTo(plainWinners(protocol, inputs, size));
            }
        }
    }

    private static Map<String, Object> plainWinners(String protocol, List<Input> inputs, int size) {
        Function<String, List<Integer>> ranks = x -> inputs.stream()
                .map(input -> input.lines().contains(x) ? size - input.lines().indexOf(x) : 0)
                .toList();
        ToIntFunction<String> score = x -> ranks.apply(x).contains(0) && !protocol.equals("borda")
                ? 0
                : ranks.apply(x).stream()
                        .reduce(protocol.startsWith("mr") ? Math::min : Integer::sum)
                        .orElseThrow();
        int best = ELEMENTS.stream().mapToInt(score).max().orElseThrow();
        List<String> winners = ELEMENTS.stream()
                .filter(x -> best > 0 && score.applyAsInt(x) == best)
                .sorted()
                .toList();
        Map<String, Object> fields = Runs.winners(best == 0 ? null : best, winners);
        if (protocol.endsWith("rb")) {
            fields.put("ranks", winners.stream().collect(Collectors.toMap(x -> x, ranks)));
        }
        return fields;
    }

    @ParameterizedTest
    @ValueSource(strings = {"mr-sb", "sr-sb", "mr-rb", "sr-rb", "borda"})
    void nobodyWinsWhenAllListsAreEmpty(String protocol) {
        assertThat(Runs.result(protocol, ELGAMAL, Runs.inputs("||")))
                .containsAllEntriesOf(Runs.winners(null, List.of()));
    }

    @Test
    void aHitIsFoundInALaterBatchOfLevels() {
        List<Input> inputs = Stream.of("a", "b")
                .map(own -> Input.of(IntStream.range(0, 40)
                        .mapToObj(i -> i == 35 ? "common" : own + i)
                        .toList()))
                .toList();
        assertThat(Runs.result("mr-sb", TRACING, inputs)).isEqualTo(Runs.winners(5, List.of("common")));
    }

    @Test
    void bordaCanRevealEveryTotal() {
        assertThat(Runs.result("borda", "totals=true", Runs.inputs("a b c | b | c a")))
                .isEqualTo(Map.of("score", 5, "winners", List.of("a", "b"), "totals", Map.of("a", 5, "b", 5, "c", 4)));
    }

    @ParameterizedTest
    @CsvSource({TRACING + ", 40, 300", ELGAMAL + ", 1, 1000000"})
    void anAuctionGoesToTheHighestBiddersAtTheFirstOrSecondPrice(String cryptosystem, int cases, int max) {
        for (int i = 0; i < cases; i++) {
            List<Integer> choices = List.of(0, 0, 1, 16, 255, 256, max, random.nextInt(max), random.nextInt(max));
            List<Integer> bids = Stream.generate(() -> choices.get(random.nextInt(choices.size())))
                    .limit(2L + random.nextInt(3))
                    .toList();
            List<Input> inputs = bids.stream()
                    .map(bid -> bid == 0 && random.nextBoolean() ? Input.of() : Input.of("" + bid))
                    .toList();
            List<Integer> sorted =
                    bids.stream().sorted(Comparator.reverseOrder()).toList();
            List<Integer> winners = IntStream.rangeClosed(1, bids.size())
                    .filter(party -> sorted.get(0) > 0 && bids.get(party - 1).equals(sorted.get(0)))
                    .boxed()
                    .toList();
            for (int place = 0; place < 2; place++) {
                assertThat(Runs.result(
                                "auction",
                                cryptosystem + " max-bid=" + max + " price="
                                        + List.of("first", "second").get(place),
                                inputs))
                        .as("bids %s", bids)
                        .containsEntry("winners", winners)
                        .containsEntry("price", winners.isEmpty() ? null : Long.valueOf(sorted.get(place)));
            }
        }
    }
}
