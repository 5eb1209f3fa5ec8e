package org.parley.app.spi;

import static org.parley.app.spi.Words.tr;

import java.math.BigDecimal;
import java.text.DecimalFormatSymbols;
import java.util.List;
import java.util.Optional;
import org.parley.api.BadInputException;
import org.parley.api.InputKind;
import org.parley.api.WrittenNumbers;
import org.parley.client.files.CsvFiles;
import org.parley.client.files.FileInput;
import org.parley.client.files.FileOptions;

/** Reads an amount that the user has typed, such as 52,000 or 52.000,50 €. */
public final class TypedAmounts {
    private TypedAmounts() {}

    /** Where the text could be read in two ways, the user's locale decides. So show them what was read. */
    public static BigDecimal read(String typed) {
        WrittenNumbers.DecimalMark local = DecimalFormatSymbols.getInstance().getDecimalSeparator() == ','
                ? WrittenNumbers.DecimalMark.COMMA
                : WrittenNumbers.DecimalMark.POINT;
        for (Optional<WrittenNumbers.DecimalMark> mark :
                List.of(Optional.of(local), Optional.<WrittenNumbers.DecimalMark>empty())) {
            try {
                FileOptions options = new FileOptions(Optional.empty(), Optional.of(false), mark, Optional.empty());
                List<String> read = FileInput.read(
                                InputKind.NUMBERS, CsvFiles.sheet("", List.of(List.of(typed.trim()))), options)
                        .input()
                        .lines();
                return new BigDecimal(read.get(0));
            } catch (BadInputException notWithThisMark) {
                // The message below names no file or flag.
            }
        }
        throw new BadInputException(tr("amount.unread"));
    }

    /** A whole number within those bounds. */
    public static long whole(String typed, long min, long max) {
        BigDecimal amount = read(typed);
        if (amount.stripTrailingZeros().scale() > 0
                || amount.compareTo(BigDecimal.valueOf(min)) < 0
                || amount.compareTo(BigDecimal.valueOf(max)) > 0) {
            throw new BadInputException(tr("amount.whole", ResultTable.shown(min), ResultTable.shown(max)));
        }
        return amount.longValue();
    }
}
