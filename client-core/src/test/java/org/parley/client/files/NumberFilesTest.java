package org.parley.client.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.parley.client.files.Samples.file;
import static org.parley.client.files.Samples.options;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.parley.api.BadInputException;
import org.parley.api.Input;
import org.parley.api.InputKind;

class NumberFilesTest {
    private static List<String> read(String ending, String flag, String text) {
        return FileInput.read(InputKind.NUMBERS, file("pay." + ending, text), options(flag))
                .input()
                .lines();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', quoteCharacter = '`', textBlock = """
            txt > > 42¶+7¶-0¶007¶.5¶5. > 42 7 0 7 0.5 5
            txt > > −3,5¶0,125¶-1.25 > -3.5 0.125 -1.25
            txt > > 1,234,567¶1,234.5¶1,234 > 1234567 1234.5 1234
            txt > > 1.234.567¶1.234,5¶1.234 > 1234567 1234.5 1234
            txt > > 2,5¶1,125 > 2.5 1.125
            txt > > 2.5¶1.125 > 2.5 1.125
            txt > > 52 000¶52\u00A0000,5¶52\u202F000¶1'234.5¶1’000 > 52000 52000.5 52000 1234.5 1000
            txt > > Pay¶[€]¶１２．５¶7,5- > 12.5 -7.5
            txt > > ₹12,34,567.5¶Rs. 52,000/-¶INR 7 > 1234567.5 52000 7
            txt > > 1.5E+3¶2,5e-1¶1234.567 > 1500 0.25 1234.567
            txt > > $1,200.50¶-$3¶$-4¶($5.00)¶$(6)¶7 USD > 1200.5 -3 -4 -5 -6 7
            txt > > $52,000 > 52000
            txt > > 52,000 GBP > 52000
            txt > > 1.200,50 €¶7€¶EUR 8¶1.400,- Euro > 1200.5 7 8 1400
            txt > > CHF 1'400.–¶Fr. 12.50 > 1400 12.5
            txt > > R$ 1.400,00 > 1400
            txt > > 1.250E+03 > 1250
            txt > > 1400.00 > 1400
            txt > > \uFEFFSalary (EUR)¶1¶2 > 1 2
            txt > > Pay;;¶;;¶Gehalt;;¶1,5;;¶;; > 1.5
            txt > > "Pay, gross"¶"1,234.5"¶7,, > 1234.5 7
            txt > > 2026,58 > 2026.58
            txt > > Name→Pay¶Ada→1,5¶Ben→2 > 1.5 2
            txt > point > 41.500 > 41.5
            txt > comma > 41.500 > 41500
            txt > header > Q1 2027¶5 > 5
            csv > > Payroll 2027¶¶Gehalt¶52000,50¶48000,75 > 52000.5 48000.75
            csv > > Salary 2027¶5¶6 > 5 6
            csv > > 52000,5¶48000 > 52000.5 48000
            csv > > $52,000 > 52000
            csv > > €47.000,50 > 47000.5
            csv > > 1,5;;¶2,5;; > 1.5 2.5
            csv > > 5,¶6, > 5 6
            csv > > Name,Pay¶"Doe, Jane","52,000.50"¶Ben,7 > 52000.5 7
            csv > > sep=;¶Pay, May 2027;¶;¶Name;Gehalt¶Ada;1.200,5¶Ben;7 > 1200.5 7
            csv > > Ada,5¶Ben,6 > 5 6
            csv > > ,pay¶0,5¶1,6 > 5 6
            csv > comma > 2026,58000 > 2026.58
            csv > 2 > 2026,58000 > 58000
            csv > PAY > year,pay¶2026,58000 > 58000
            csv > 2027 > Name,2026,2027¶Ada,5,6 > 6
            csv > header > Name,2027¶Ada,5 > 5
            csv > > Date,Pay,Notes¶2027-03-01,5,¶2027-04-01,6, > 5 6
            csv > > Ada,100¶Ben,200¶Cleo,300 > 100 200 300
            csv > > Ada,2000¶Ben,2500 > 2000 2500
            csv > > 2026¶100¶2126 > 2026 100 2126
            csv > > Department,Budget¶Sales,5 > 5
            csv > > Salary¶$52,500 > 52500
            csv > 2 > Salary¶2026,58000 > 58000
            csv > header > Department,2026¶Sales,200¶Ops,300 > 200 300
            tsv > > 1,5¶2,5 > 1.5 2.5
            """)
    void numbersAreReadAsPeopleWriteThem(String ending, String flag, String text, String expected) {
        assertThat(read(ending, flag, text)).containsExactly(expected.split(" ", -1));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', quoteCharacter = '`', textBlock = """
            txt > > 1¶¶8,765 > line 3: the mark before
            txt > > 87.650 > --decimal-mark
            txt > > 87.650 € > decimals or thousands
            txt > > $8.765 > decimals or thousands
            txt > > 8,765 $ > decimals or thousands
            txt > > 2,5¶2.5¶8.765 > line 3: the mark before
            txt > > 876O0¶1 > line 1: not a number
            txt > > about 8765¶1 > line 1: not a number
            txt > > NaN¶1 > line 1: not a number
            txt > > `#DIV/0!¶1` > line 1: not a number
            txt > > 1¶secret > line 2: not a number
            txt > > 1¶8,76,5 > line 2: not a number
            txt > > 1¶87 65 > line 2: not a number
            txt > > 1¶--8765 > line 2: not a number
            txt > > 1¶8765% > line 2: not a number
            txt > > 1¶8765e99999999 > line 2: not a number
            txt > > $1¶8765 € > line 2: in another currency
            txt > point > 87,6 > line 1: not a number with the decimal mark
            txt > > year,pay¶1,8765 > --column
            txt > > ¶ > is empty
            csv > > Pay¶secret¶8765 > line 2: not a number
            csv > > Pay > holds no number
            csv > > 2026,87650¶2027,87651 > two columns or be part of one number
            csv > > 2026;87650 > --column
            csv > > Name,2027¶Ada,8765 > --header
            csv > > Name,Pay¶Ada,¶Ben,8765 > B2 is empty
            csv > > Name,Pay¶Ada,8765¶Total,8765 > B3 looks like a total
            csv > > Year,Salary¶2026, > --column
            csv > > Lot,Bid¶7, > --column
            csv > > Year,Salary¶2026,secret > --column
            csv > > Year,Salary¶2025,52k¶2026,58k > --column
            csv > > Month,Rate¶1,5%¶2,7% > --column
            csv > > Ada,100¶Ben,200¶,300 > B3 has no name and looks like a total
            csv > > Ada,100¶Ben,200¶Total (EUR),300 > B3 looks like a total
            csv > > Ada,100¶Ben,200¶Total salaries,300 > B3 looks like a total
            csv > > Ada,100¶Ben,200¶Gesamtergebnis,300 > B3 looks like a total
            csv > > Ada;100¶Ben;200¶Insgesamt;300 > B3 looks like a total
            csv > > Department,2026¶Sales,200¶Ops,300 > --header or --no-header
            csv > > Budget¶Department,2026¶Sales,200¶Ops,300 > --header or --no-header
            csv > > Ada,tbd¶Ben,200 > line 1: not a number
            csv > > Ada,secret¶Ben,200 > B1 is not a number
            csv > > Ada,¶Ben,200 > B1 is not a number
            csv > > Salary¶2026,58000 > two columns or be part of one number
            csv > Salary > Salary¶2026,580 > two columns or be part of one number
            csv > wage > Name,Pay¶Ada,8765 > no column wage
            """)
    void anythingElseIsRefusedByItsCauseAndNeverQuoted(String ending, String flag, String text, String complaint) {
        assertThatThrownBy(() -> read(ending, flag, text))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith("pay." + ending)
                .hasMessageContaining(complaint)
                .hasMessageNotContainingAny("87", "76", "secret");
    }

    @Test
    void anEmptyFileCanStandForNoBid() {
        assertThat(FileInput.read(InputKind.NUMBERS_OR_NONE, file("bid.txt", "¶"), FileOptions.NONE)
                        .input()
                        .lines())
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1  2000¶-3 4",
                "a b¶\t1\t2000¶\t-3\t4",
                "Exported;2027-03-01¶¶a;b;¶1,0;2 000;¶(3);4;",
                "1e0,\"2,000.00\"¶−3,４"
            })
    void aMatrixIsReadByItsColumns(String text) {
        assertThat(NumberMatrix.columns(file("m.csv", text), FileOptions.NONE))
                .extracting(Input::lines)
                .containsExactly(List.of("1", "-3"), List.of("2000", "4"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '>',
            value = {
                "1,2¶3 > line 2: has 1 filled",
                "1,,2 > line 1: has 2 filled",
                "1;2.000 > column 2, line 1: the mark"
            })
    void aMatrixWithAHoleOrAnUnclearNumberIsRefused(String text, String complaint) {
        assertThatThrownBy(() -> NumberMatrix.columns(file("m.csv", text), FileOptions.NONE))
                .hasMessageContaining(complaint);
    }
}
