package org.parley.multiset;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.parley.api.Input;
import org.parley.api.Protocol;
import org.parley.api.Setup;

class MatchingTest {
    @ParameterizedTest
    @CsvSource({
        "Ben@Example.org, ben@example.ORG",
        "New York, new\u00A0 york",
        "a b, a\u3000b",
        "Straße, STRASSE",
        "İstanbul, istanbul",
        "Diyarbakır, DIYARBAKIR",
        "Οδός, ΟΔΌΣ",
        "soft\u00ADware, Soft\u200Bware"
    })
    void spellingsMatchUnlessTheRunAsksForExactOnes(String first, String second) {
        List<Input> inputs = List.of(Input.of(first, "x"), Input.of("y", second));

        assertThat(Runs.result("S1 & S2", "", inputs)).isEqualTo(Map.of("elements", Map.of(first, 1)));
        assertThat(Runs.result("S1 & S2", "match=exact", inputs)).isEqualTo(Map.of("elements", Map.of()));
    }

    @Test
    void theSimulatorSpellsAsTheFirstHolderAndSpellingsAddUp() {
        assertThat(Runs.result("S1 + S2 + S3", "", Runs.inputs("Oslo OSLO | oslo ROME | Rome Bern")))
                .isEqualTo(Map.of("elements", Map.of("Oslo", 3, "ROME", 2, "Bern", 1)));
        assertThat(Runs.result("mr-rb", "", Runs.inputs("Oslo Rome | OSLO bern")))
                .containsEntry("ranks", Map.of("Oslo", List.of(2, 2)));
    }

    @Test
    void nobodysSpellingIsPublished() {
        List<String> messages = new CopyOnWriteArrayList<>();
        Runs.run(
                Runs.simulator().intercepting((sender, step, message) -> {
                    messages.add(new String(message, ISO_8859_1));
                    return message;
                }),
                "S1 & S2",
                "",
                1,
                Runs.inputs("LisBon | LISBON"));

        assertThat(String.join("", messages)).contains("lisbon").doesNotContain("LisBon", "LISBON");
    }

    @Test
    void aNewRunRecordsItsRuleAndOneWithoutARecordMatchesExactly() {
        Protocol<?> protocol = Runs.protocol("mr-sb");
        Setup started = Setup.toStart(protocol, 2, OptionalInt.empty(), Map.of(), Input.of("a"));

        assertThat(started.toResume(protocol).parameters()).isEqualTo(Map.of("match", "loose", "plan-version", "2"));
        assertThat(new Setup(2, 1, Map.of()).toResume(protocol).parameters())
                .isEqualTo(Map.of("match", "exact", "plan-version", "1"));
    }

    @ParameterizedTest
    @CsvSource({
        "S1 & S2, 1, 32",
        "S1 & S2, 16, 32",
        "S1 + S2, 17, 128",
        "S1 & S2, 200, 512",
        "S1 & S2, 600, 2048",
        "borda, 3, 3",
        "mr-sb, 3, 3"
    })
    void theDefaultSizeIsRoundUnlessRanksCountFromIt(String what, int count, int size) {
        assertThat(start(what, count).size()).isEqualTo(size);
    }

    @Test
    void nearTheLimitTheDefaultSizeIsTheLargestThatFits() {
        Setup setup = start("(S1 & S2) + S2", 1100);

        setup.check(Runs.protocol("multiset"));
        assertThat(setup.size())
                .isBetween(1101, 4095)
                .isEqualTo(start("(S1 & S2) + S2", 1050).size());
    }

    private static Setup start(String what, int count) {
        return Setup.toStart(
                Runs.protocol(what),
                2,
                OptionalInt.empty(),
                Runs.setup(what, "", 2, 1).parameters(),
                Input.of(Collections.nCopies(count, "x")));
    }
}
