package org.parley.app.spi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStreamReader;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.parley.client.chat.Chat;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.Participant;
import org.parley.client.meeting.Rule;
import org.parley.client.meeting.Slot;

class WordsTest {
    private static Properties bundle(String name) throws IOException {
        Properties words = new Properties();
        try (InputStreamReader in =
                new InputStreamReader(Words.class.getResourceAsStream(name + ".properties"), UTF_8)) {
            words.load(in);
        }
        return words;
    }

    private static List<String> placeholders(String sentence) {
        return Pattern.compile("%(\\d\\$)?.")
                .matcher(sentence)
                .results()
                .map(match -> match.group())
                .sorted()
                .toList();
    }

    @Test
    void bothLanguagesHaveTheSameKeysAndPlaceholders() throws IOException {
        Properties english = bundle("words");
        Properties german = bundle("words_de");
        assertThat(german.stringPropertyNames()).isEqualTo(english.stringPropertyNames());
        english.stringPropertyNames()
                .forEach(key -> assertThat(placeholders(german.getProperty(key)))
                        .as(key)
                        .isEqualTo(placeholders(english.getProperty(key))));
    }

    @Test
    void everyStateHasItsWords() {
        assertThat(Meeting.State.values())
                .allSatisfy(state -> assertThat(Words.of("state", state)).isNotBlank());
        assertThat(Participant.Status.values())
                .allSatisfy(status -> assertThat(Words.of("person", status)).isNotBlank());
        assertThat(Rule.values())
                .allSatisfy(rule -> assertThat(Words.of("decided", rule)).isNotBlank());
        assertThat(Chat.Kind.values())
                .allSatisfy(kind -> assertThat(Words.of("chat", kind)).isNotBlank());
    }

    @ParameterizedTest
    @CsvSource({
        "en-US, SUNDAY, 4:00 PM, Mar 21",
        "en-GB, MONDAY, 16:00, 21 Mar",
        "de-DE, MONDAY, 16:00, 21. März",
        "ja-JP, SUNDAY, 16:00, 3月21日",
        "es-ES, MONDAY, 16:00, 21 de mar"
    })
    void datesFollowTheLocale(String tag, DayOfWeek first, String time, String day) {
        Locale before = Locale.getDefault(Locale.Category.FORMAT);
        Locale.setDefault(Locale.Category.FORMAT, Locale.forLanguageTag(tag));
        try {
            assertThat(Dates.firstWeekday()).isEqualTo(first);
            assertThat(Dates.time(LocalTime.of(16, 0)).replace('\u202f', ' ')).isEqualTo(time);
            assertThat(Dates.dayOfMonth(LocalDate.of(2027, 3, 21))).isEqualTo(day);
        } finally {
            Locale.setDefault(Locale.Category.FORMAT, before);
        }
    }

    @Test
    void anHourThatComesTwiceIsToldApart() {
        ZoneId berlin = ZoneId.of("Europe/Berlin");
        Slot first = Slot.at(Instant.parse("2027-10-31T00:30:00Z"), Duration.ofMinutes(15));
        Slot second = Slot.at(Instant.parse("2027-10-31T01:30:00Z"), Duration.ofMinutes(15));
        assertThat(Dates.slot(first, berlin)).contains("+02:00");
        assertThat(Dates.slot(second, berlin)).contains("+01:00");
    }
}
