package org.parley.multiset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.parley.multiset.Runs.TRACING;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.parley.api.Input;
import org.parley.api.ProtocolFault;
import org.parley.api.Result;
import org.parley.api.Simulation;
import org.parley.api.Simulator;
import org.parley.crypto.Cryptosystems;

/** Who makes a run's key, and that the run says so. */
class KeysTest {
    private static final List<Input> INPUTS = Runs.inputs("1 | 1 | 1");

    @ParameterizedTest
    @CsvSource({
        "mr-sb, '', false",
        "mr-sb, key-bits=384 evaluator=literal, false",
        "auction, max-bid=20, false",
        "mr-sb, colluders=1, true",
        "mr-sb, plan-version=1, true",
        "mr-sb, " + TRACING + ", true"
    })
    void theKeyserverDealsOnlyWhereTheRunSaysSo(String what, String parameters, boolean dealt) {
        AtomicInteger deals = new AtomicInteger();
        Simulator simulator = new Simulator((name, bits, parties, threshold) -> {
            deals.incrementAndGet();
            return Cryptosystems.deal(name, bits, parties, threshold);
        });
        Simulation<? extends Result> run = Runs.run(simulator, what, parameters, 1, INPUTS);

        assertThat((List<?>) Runs.fields(run).get("winners")).isNotEmpty();
        assertThat(deals).hasValue(dealt ? 1 : 0);
        assertThat(run.transcript())
                .filteredOn(post -> post.step().startsWith("key-"))
                .hasSize(dealt ? 0 : 3);
        assertThat(Runs.protocol(what).reveals(Runs.setup(what, parameters, 3, 1)))
                .contains(dealt ? "The keyserver deals the key" : "make the key among themselves");
    }

    @Test
    void aPartOfTheKeyWithoutItsProofNamesItsSender() {
        Simulator spoiling = Runs.simulator().intercepting((sender, step, message) -> {
            message[message.length - 1] ^= sender == 2 ? (byte) 1 : 0;
            return message;
        });
        assertThatThrownBy(() -> Runs.run(spoiling, "mr-sb", "", 1, INPUTS))
                .isInstanceOf(ProtocolFault.class)
                .hasMessageStartingWith("Party 2 sent a part of the key without a valid proof");
    }
}
