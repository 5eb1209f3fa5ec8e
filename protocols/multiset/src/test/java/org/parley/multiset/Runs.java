package org.parley.multiset;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.parley.api.Input;
import org.parley.api.Parameter;
import org.parley.api.Party;
import org.parley.api.Protocol;
import org.parley.api.Protocols;
import org.parley.api.Result;
import org.parley.api.Setup;
import org.parley.api.Simulation;
import org.parley.api.Simulator;
import org.parley.crypto.Cryptosystem;
import org.parley.crypto.Cryptosystems;
import org.parley.multiset.internal.formula.Formula;
import org.parley.multiset.internal.plan.Goal;
import org.parley.multiset.internal.plan.Layout;
import org.parley.multiset.internal.plan.LevelScheduler;
import org.parley.multiset.internal.plan.Settings;

/** Runs installed protocols in the simulator. Inputs and parameters are written as words with spaces between. */
final class Runs {
    static final String ELGAMAL = "cryptosystem=elgamal";
    static final String PAILLIER = "cryptosystem=paillier key-bits=1024 insecure=true";
    static final String TRACING = "cryptosystem=tracing";
    static final String LITERAL = " evaluator=literal";

    private static final Protocols INSTALLED = Protocols.installed(Runs.class.getClassLoader());
    private static final Map<String, byte[]> PREPARED = new ConcurrentHashMap<>();

    private Runs() {}

    /** Reuses Paillier's primes, which a real dealer must never do. */
    static Simulator simulator() {
        return new Simulator((name, bits, parties, threshold) -> {
            Cryptosystem system = Cryptosystems.named(name);
            return system.deal(
                    bits, PREPARED.computeIfAbsent(name + bits, key -> system.prepare(bits)), parties, threshold);
        });
    }

    /** A protocol's name, or an expression for the protocol multiset. */
    static Protocol<?> protocol(String what) {
        return INSTALLED.find(what).orElse(INSTALLED.named("multiset"));
    }

    static Setup setup(String what, String parameters, int parties, int size) {
        Map<String, String> values = new HashMap<>();
        words(parameters).forEach(word -> values.put(word.split("=", 2)[0], word.split("=", 2)[1]));
        if (INSTALLED.find(what).isEmpty()) {
            values.put("expr", what);
        }
        return new Setup(parties, size, values);
    }

    static Simulation<? extends Result> run(
            Simulator simulator, String what, String parameters, int size, List<Input> inputs) {
        return simulator.run(protocol(what), setup(what, parameters, inputs.size(), size), inputs);
    }

    /** Runs an expression in a layout that the planner would choose only for far larger sets. */
    static Simulation<? extends Result> run(
            Simulator simulator, Layout layout, String expression, String parameters, int size, List<Input> inputs) {
        Setup setup = setup(expression, parameters, inputs.size(), size);
        Formula formula = Expression.parse(
                        expression, setup, Integer.parseInt(setup.parameters().getOrDefault("copies", "" + size)))
                .formula;
        Plan plan = new Plan(LevelScheduler.schedule(
                new Goal(false, 1, 1, score -> List.of(formula)), Settings.of(setup), layout, 40));
        Protocol<Answer> laidOut = new Protocol<>() {
            @Override
            public String name() {
                return "laid-out";
            }

            @Override
            public String reveals(Setup terms) {
                return expression;
            }

            @Override
            public List<Parameter<?>> parameters() {
                return protocol(expression).parameters();
            }

            @Override
            public Answer run(Party party, Input input) {
                return plan.run(party, input, "query");
            }
        };
        return simulator.run(laidOut, setup, inputs);
    }

    static Map<String, Object> result(String what, String parameters, List<Input> inputs) {
        return fields(run(simulator(), what, parameters, longest(inputs), inputs));
    }

    static Map<String, Object> fields(Simulation<? extends Result> simulation) {
        return new HashMap<>(simulation.result().fields());
    }

    static int longest(List<Input> inputs) {
        return inputs.stream().mapToInt(input -> input.lines().size()).reduce(1, Math::max);
    }

    /** One input for each part between bars, as in {@code "a b | | b"}. */
    static List<Input> inputs(String text) {
        return Arrays.stream(text.split("\\|", -1))
                .map(part -> Input.of(words(part)))
                .toList();
    }

    static Map<String, Object> winners(Integer score, List<String> winners) {
        Map<String, Object> fields = new HashMap<>();
        fields.put("score", score);
        fields.put("winners", winners);
        return fields;
    }

    private static List<String> words(String text) {
        return Arrays.stream(text.split(" ")).filter(word -> !word.isEmpty()).toList();
    }
}
