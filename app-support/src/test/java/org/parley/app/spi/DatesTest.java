package org.parley.app.spi;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DatesTest {
    private static final LocalDate DAY = LocalDate.of(2027, 3, 21);

    private final Locale before = Locale.getDefault(Locale.Category.FORMAT);

    @AfterEach
    void restoreLocale() {
        Locale.setDefault(Locale.Category.FORMAT, before);
    }

    @Test
    void everyLocaleWritesDatesAndLeavesTheYearOutOfADay() {
        for (Locale locale : Locale.getAvailableLocales()) {
            Locale.setDefault(Locale.Category.FORMAT, locale);

            assertThat(Dates.shortDay(DAY)).as(locale.toString()).contains("21").doesNotContain("27");
            assertThat(Dates.dayOfMonth(DAY)).as(locale.toString()).isNotEqualTo(Dates.dayOfMonth(DAY.plusMonths(1)));
            assertThat(List.of(
                            Dates.day(DAY),
                            Dates.month(DAY),
                            Dates.time(LocalTime.NOON),
                            Dates.moment(Instant.EPOCH),
                            Dates.firstWeekday().name()))
                    .as(locale.toString())
                    .noneMatch(String::isBlank);
        }
    }

    @ParameterizedTest
    @CsvSource({"en-US, Mar 21", "de, 21. März", "ja, 3月21日", "hu, márc. 21.", "lv, 21. marts"})
    void dayAndMonthKeepTheLocalesOrder(String locale, String expected) {
        Locale.setDefault(Locale.Category.FORMAT, Locale.forLanguageTag(locale));

        assertThat(Dates.dayOfMonth(DAY)).isEqualTo(expected);
    }
}
