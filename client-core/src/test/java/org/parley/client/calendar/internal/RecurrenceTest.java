package org.parley.client.calendar.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

class RecurrenceTest {
    private static final DateTimeFormatter BASIC = DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss");

    @ParameterizedTest(name = "{1}")
    @CsvFileSource(resources = "rules.tsv", delimiter = '\t')
    void fallsWhereDateutilSays(String start, String rule, String first) {
        List<LocalDateTime> expected = Stream.of(first.split(" ", -1))
                .map(time -> LocalDateTime.parse(time, BASIC))
                .toList();
        LocalDateTime end = expected.get(expected.size() - 1).plusSeconds(1);

        assertThat(between(start, rule, LocalDateTime.MIN, rule.contains("COUNT") ? end.plusYears(9) : end))
                .isEqualTo(expected);
        assertThat(between(start, rule, expected.get(2), end)).isEqualTo(expected.subList(2, expected.size()));
    }

    private static List<LocalDateTime> between(String start, String rule, LocalDateTime from, LocalDateTime to) {
        WorkLimit budget = new WorkLimit();
        budget.startPass();
        List<LocalDateTime> times = new ArrayList<>();
        new Recurrence(RuleParts.parse(rule), Time.parse(start, Zone.UTC, Zone.UTC))
                .anyBetween(from, to, budget, time -> !times.add(time));
        return times;
    }
}
