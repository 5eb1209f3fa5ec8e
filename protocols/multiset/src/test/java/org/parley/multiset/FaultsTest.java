package org.parley.multiset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.parley.multiset.Runs.ELGAMAL;
import static org.parley.multiset.Runs.LITERAL;
import static org.parley.multiset.Runs.PAILLIER;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.parley.api.Input;
import org.parley.api.ProtocolFault;
import org.parley.api.Simulator;

/** Restarts, and messages that no honest party sends. */
class FaultsTest {
    private static final List<Input> INPUTS = Runs.inputs("a z | z b | z a");

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "mr-sb;" + ELGAMAL,
                "mr-sb;" + PAILLIER,
                "mr-sb;" + LITERAL,
                "sr-sb; colluders=1",
                "mr-rb;" + ELGAMAL,
                "borda;" + ELGAMAL,
                "S1 + S2 + S3;" + ELGAMAL,
                "rd(1, (S1 & S2) + S3);" + ELGAMAL
            })
    void stoppingAfterEveryStepChangesNothing(String what, String parameters) {
        assertThat(Runs.fields(Runs.run(Runs.simulator().restartingAfterEveryStep(), what, parameters, 2, INPUTS)))
                .isEqualTo(Runs.result(what, Runs.TRACING, INPUTS));
    }

    @Test
    void anAuctionResumesToo() {
        assertThat(Runs.fields(Runs.run(
                        Runs.simulator().restartingAfterEveryStep(),
                        "auction",
                        "max-bid=99 price=second",
                        1,
                        Runs.inputs("17 | 40"))))
                .isEqualTo(Map.of("price", 17L, "winners", List.of(2)));
    }

    private static Simulator altering(int culprit, String stepEnd, UnaryOperator<byte[]> alter) {
        return Runs.simulator()
                .intercepting((sender, step, message) ->
                        sender == culprit && step.endsWith(stepEnd) ? alter.apply(message) : message);
    }

    private static byte[] flipLastBit(byte[] message) {
        message[message.length - 1] ^= 1;
        return message;
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "mr-sb;" + ELGAMAL + "; decrypt", "mr-sb;" + PAILLIER + "; decrypt", "mr-sb;" + LITERAL + "; decrypt",
                "borda;" + ELGAMAL + "; any/decrypt", "S1 + S2;" + ELGAMAL + "; flags/decrypt",
                        "S1 + S2;" + ELGAMAL + "; rows/decrypt"
            })
    void aWrongDecryptionShareStopsTheRunAndNamesItsSender(String what, String parameters, String step) {
        assertThatThrownBy(() -> Runs.run(altering(2, step, FaultsTest::flipLastBit), what, parameters, 2, INPUTS))
                .isInstanceOf(ProtocolFault.class)
                .hasMessageStartingWith("Party 2 sent a wrong decryption share");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "mr-sb; 3; encrypt",
                "mr-sb; 1; probe",
                "mr-sb; 2; blind",
                "sr-sb; 2; union-1",
                "rd(1, S1 + S2); 3; combine-2",
                "rd(1, S1 + S2); 1; offer",
                "S1 + S2; 2; shuffle",
                "borda; 3; any"
            })
    void aPointOffTheCurveOrAShortMessageNamesItsSender(String what, int culprit, String step) {
        for (UnaryOperator<byte[]> alter :
                List.<UnaryOperator<byte[]>>of(FaultsTest::flipLastBit, bytes -> Arrays.copyOf(bytes, 9))) {
            assertThatThrownBy(() -> Runs.run(altering(culprit, step, alter), what, ELGAMAL, 2, INPUTS))
                    .isInstanceOf(ProtocolFault.class)
                    .hasMessageStartingWith("Party " + culprit + " sent a bad message");
        }
    }

    @Test
    void aReaderCannotAnnounceThatNobodyWon() {
        assertThatThrownBy(() ->
                        Runs.run(altering(1, "announce", bytes -> new byte[bytes.length]), "mr-sb", ELGAMAL, 2, INPUTS))
                .isInstanceOf(ProtocolFault.class)
                .hasMessageStartingWith("Party 1 announced a result of another size");
    }
}
