package org.parley.app.spi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Locale;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TypedAmountsTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "en-US|52,000|52000",
                "en-US|$52,000.50|52000.5",
                "de-DE|52.000|52000",
                "de-DE|52.000,50 €|52000.5",
                "de-DE|4200.5|4200.5",
                "en-US|4200,5|4200.5",
                "de-DE|2030|2030"
            })
    void theLocaleSettlesWhatCouldBeReadTwoWays(String tag, String typed, String amount) {
        Locale before = Locale.getDefault(Locale.Category.FORMAT);
        Locale.setDefault(Locale.Category.FORMAT, Locale.forLanguageTag(tag));
        try {
            assertThat(TypedAmounts.read(typed)).isEqualByComparingTo(amount);
        } finally {
            Locale.setDefault(Locale.Category.FORMAT, before);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "52k", "lots", "5%", "50-60"})
    void whatIsNoAmountIsRefused(String typed) {
        assertThatThrownBy(() -> TypedAmounts.read(typed)).hasMessage(Words.tr("amount.unread"));
    }
}
