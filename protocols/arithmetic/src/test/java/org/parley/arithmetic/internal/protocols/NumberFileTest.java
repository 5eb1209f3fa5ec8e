package org.parley.arithmetic.internal.protocols;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.parley.api.BadInputException;
import org.parley.api.Input;
import org.parley.crypto.internal.Lists;

class NumberFileTest {
    private static Input read(String lines, Locale locale) {
        return NumberFile.normalize(
                Input.parse("pay.txt", lines.replace("|", "\r\n").getBytes(UTF_8)), locale);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', quoteCharacter = '`', textBlock = """
            42|+7|-0|007|.5|5.         > 42 7 0 7 0.5 5
            −3,5|0,125|-1.25           > -3.5 0.125 -1.25
            1,234,567|1,234.5|1,234    > 1234567 1234.5 1234
            1.234.567|1.234,5|1.234    > 1234567 1234.5 1234
            2,5|1,125                  > 2.5 1.125
            2.5|1.125                  > 2.5 1.125
            52 000|52\u00A0000,5|52\u202F000|1'234.5|1’000 > 52000 52000.5 52000 1234.5 1000
            Pay|[€]|１２．５|7,5-       > 12.5 -7.5
            12,34,567.5                > 1234567.5
            1.5E+3|2,5e-1|1234.567     > 1500 0.25 1234.567
            $1,200.50|-$3|$-4|($5.00)  > 1200.5 -3 -4 -5
            1.200,50 €|7€              > 1200.5 7
            \uFEFFSalary (EUR)|1|2     > 1 2
            Pay;;|;;|Gehalt;;|1,5;;|;; > 1.5
            "Pay, gross"|"1,234.5"|7,, > 1234.5 7
            """)
    void numbersAreReadAsPeopleWriteThemInAnyLocale(String lines, String expected) {
        for (Locale locale : List.of(Locale.US, Locale.GERMANY)) {
            Input input = read(lines, locale);

            assertThat(Lists.map(input.lines(), line -> new BigDecimal(line).toPlainString()))
                    .containsExactly(expected.split(" ", -1));
            assertThat(NumberFile.normalize(input, Locale.FRANCE).lines()).isEqualTo(input.lines());
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', quoteCharacter = '`', textBlock = """
            1||8,765        > line 3: the mark before
            2,5|2.5|8.765   > line 3: the mark before
            876O0|1         > line 1: not a number
            EUR 8765        > line 1: not a number
            NaN|1           > line 1: not a number
            `#DIV/0!|1`     > line 1: not a number
            1|secret        > line 2: not a number
            1|8,76,5        > line 2: not a number
            1|87 65         > line 2: not a number
            1|8765;3        > line 2: not a number
            1|--8765        > line 2: not a number
            1|8765,-        > line 2: not a number
            1|8765%         > line 2: not a number
            1|.             > line 2: not a number
            1|8765e99999999 > line 2: not a number
            $1|8765 €       > line 2: in another currency
            id,pay|1,8765   > line 1: the header names several columns
            """)
    void anythingElseIsRefusedByItsLineAndNeverQuoted(String lines, String complaint) {
        assertThatThrownBy(() -> read(lines, Locale.US))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith("pay.txt, " + complaint)
                .hasMessageNotContainingAny("87", "76", "secret");
    }

    @Test
    void aLonePointBeforeThreeDigitsIsDecimalOnlyWhereThatIsUsual() {
        assertThat(read("52.125", Locale.US).lines()).containsExactly("52125e-3");
        assertThatThrownBy(() -> read("52.125", Locale.GERMANY)).hasMessageContaining("decimals or thousands");
    }
}
