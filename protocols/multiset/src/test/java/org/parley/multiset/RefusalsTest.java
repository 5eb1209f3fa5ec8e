package org.parley.multiset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.parley.api.BadInputException;
import org.parley.api.Input;
import org.parley.api.Setup;

/** Bad setups and inputs are refused before anything is computed, with the place and the way out. */
class RefusalsTest {
    private static void assertRefused(String what, String parameters, int parties, int size, String... fragments) {
        assertThatThrownBy(() -> Runs.setup(what, parameters, parties, size).check(Runs.protocol(what)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(fragments);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "''; 1; ends here",
                "S1 &; 5; ends here",
                "S1 S2; 4; or the end",
                "S1 | S2; 4; or the end",
                "(S1 + S2; 9; \")\"",
                "S1 + S2); 8; or the end",
                "S4; 1; S1 to S3",
                "S1 & S0; 6; S1 to S3",
                "S; 2; a party's number",
                "rd(S1); 4; reduce by",
                "rd(-1, S1); 4; reduce by",
                "rd(1 S1); 6; \",\"",
                "rd(12345678901, S1); 4; 9 digits",
                "(S1 & S2) + (S2 & S3); 11; outside the grammar",
                "rd(1, S1 + S2) + S3 + (S1 & S3); 21; outside the grammar"
            })
    void aBadExpressionNamesItsColumn(String expression, int column, String cause) {
        assertRefused(expression, "", 3, 2, "column " + column + ".", cause);
    }

    @Test
    void nestingAndLengthAreLimited() {
        assertRefused("(".repeat(5000) + "S1" + ")".repeat(5000), "", 2, 2, "column 33.", "limit of 32");
        assertRefused("S1 & ".repeat(5000) + "S1", "", 2, 2, "limit of 20000 characters");
        assertThatThrownBy(() -> Stream.iterate(Expression.input(1, 1), e -> e.reduce(0))
                        .skip(200)
                        .findFirst())
                .hasMessageContaining("100 deep");
        assertThatThrownBy(() -> Stream.iterate(Expression.input(1, 1), e -> e.intersect(e))
                        .skip(60)
                        .findFirst())
                .hasMessageContaining("100000 sets");
    }

    @Test
    void unionBindsTighterAndSpellingIsForgiving() {
        assertThat(Expression.parse(" RD( 1,s1∪S2 )∩S3 + S1", new Setup(3, 1, Map.of())))
                .hasToString("rd(1, S1 + S2) & (S3 + S1)");
    }

    @ParameterizedTest
    @ValueSource(strings = {"mr-sb", "sr-sb", "mr-rb", "sr-rb", "borda"})
    void aRepeatedElementInARankingNamesBothLinesButNotTheElement(String protocol) {
        Input input = Input.parse("mine.txt", "Zoë\r\n\r\nb\r\n ZOE\u0308 \r\n");
        assertThatThrownBy(() -> new Setup(2, 3, Map.of()).check(Runs.protocol(protocol), input))
                .hasMessage("mine.txt, line 4: repeats line 1, but a ranking names each element once.");
    }

    @Test
    void filesMatchHoweverTheyWereSaved() {
        List<Input> inputs = List.of(Input.parse("a", "\uFEFFx\r\n\r\n  Zoë \r\n"), Input.parse("b", "Zoe\u0308\ny"));
        assertThat(Runs.result("mr-sb", "", inputs)).isEqualTo(Runs.winners(1, List.of("Zoë")));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "mr-rb; ''; 6; 7; 7^6 combinations; mr-sb fits it.",
                "sr-rb; ''; 6; 7; limit of 100,000; sr-sb fits it.",
                "sr-rb; ''; 100; 20; limit of 100,000; mr-sb fits it.",
                "sr-sb; ''; 5; 100; 15 minutes; mr-sb fits it.",
                "mr-sb; evaluator=literal; 5; 30; 15 minutes; mr-sb fits it with the default cryptosystem and evaluator.",
                "mr-sb; cryptosystem=paillier; 5; 200; 15 minutes; mr-sb fits it with the default",
                "mr-sb; ''; 1000; 100000; 512 MiB; fewer parties or shorter lists",
                "sr-sb; ''; 1000; 100000; limit of; fewer parties",
                "borda; ''; 1000; 100000; limit of; fewer parties",
                "borda; totals=true; 1000; 100000; limit of; fewer parties",
                "S1 + S2; ''; 2; 100000; 512 MiB; shorter lists",
                "(S1 & S2) + S3; ''; 3; 3000; 15 minutes; fits with the parameter copies=1",
                "rd(999999999, rd(999999999, rd(999999999, S1 + S2))); evaluator=literal; 2; 100000; limit of; fits it with the default"
            })
    void aJobPastALimitIsRefusedWithOneThatFits(
            String what, String parameters, int parties, int size, String limit, String wayOut) {
        assertRefused(what, parameters, parties, size, limit, wayOut);
    }

    @ParameterizedTest
    @CsvSource({
        "mr-sb, '', 5, 100",
        "mr-sb, '', 100, 5",
        "mr-sb, colluders=2, 1000, 3",
        "sr-sb, '', 5, 10",
        "sr-rb, '', 5, 10",
        "mr-rb, '', 5, 10"
    })
    void theLargestJobsOnOfferAreAdmitted(String what, String parameters, int parties, int size) {
        assertThat(Runs.protocol(what)
                        .explain(Runs.setup(what, parameters, parties, size))
                        .orElseThrow())
                .contains("Estimated cost");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "cryptosystem=rsa; elgamal, paillier", "key-bits=2048; 256 or 384",
                        "cryptosystem=paillier key-bits=1024; insecure=true",
                "colluders=3; 1 to 2", "colluders=0; from 1 to", "evaluator=fast; planned, literal"
            })
    void aBadParameterNamesTheLegalValues(String parameters, String legal) {
        assertRefused("mr-sb", parameters, 3, 2, legal);
        assertRefused("auction", parameters, 3, 1, legal);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-5", "12.50", "1,200", "1000001", "99999999999999999999", "ten", "1 2"})
    void aBidIsOneWholeNumberInRange(String bid) {
        assertThatThrownBy(() -> new Setup(2, 2, Map.of())
                        .check(Runs.protocol("auction"), Runs.inputs(bid).get(0)))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith("input, line ");
    }

    @Test
    void anExpressionMustKeepToTheRunsPartiesAndItsStatedSizes() {
        assertThatThrownBy(() -> Query.of(Expression.input(3, 1)).plan(new Setup(2, 1, Map.of()), 10))
                .hasMessageContaining("only 2 parties");
        assertThatThrownBy(() -> Expression.input(1, 1).plainValue(Runs.inputs("a a")))
                .hasMessageContaining("more than the 1 elements");
    }
}
