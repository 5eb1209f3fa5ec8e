package org.parley.client.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.text.DecimalFormatSymbols;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.csv.QuoteMode;

/** Writes tables. */
public final class CsvFiles {
    /** What a spreadsheet would take for a formula, a number, a date or a truth value. */
    private static final Pattern CONVERTED =
            Pattern.compile("(?is)\\P{L}.*|true|false|wahr|falsch|\\p{L}{3,9}[-./ ]*[0-9][-0-9 ,./]*");

    private CsvFiles() {}

    /**
     * A file for spreadsheets, in which numbers are numbers and text stays text. Text that one would convert is written as
     * {@code ="007"}, which Parley reads back as it was. The byte order mark tells Excel the encoding.
     *
     * <p>Where {@code locale} has a decimal comma, spreadsheets divide a row at semicolons. They would not see the quotes
     * around a cell that follows a comma, and could find a formula inside it.
     */
    public static byte[] forSpreadsheets(List<? extends List<?>> rows, Locale locale) {
        boolean decimalComma = DecimalFormatSymbols.getInstance(locale).getDecimalSeparator() == ',';
        CSVFormat format = CSVFormat.DEFAULT
                .builder()
                .setDelimiter(decimalComma ? ';' : ',')
                .setQuoteMode(QuoteMode.NON_NUMERIC)
                .get();
        StringBuilder text = new StringBuilder("\uFEFF");
        rows.forEach(row -> text.append(format.format(row.stream()
                        .map(cell -> cell instanceof Number number ? written(number, decimalComma) : guarded(cell))
                        .toArray()))
                .append("\r\n"));
        return text.toString().getBytes(UTF_8);
    }

    /** Rows of cells as a file that is read like any other table. */
    public static UserFile sheet(String name, List<List<String>> rows) {
        StringBuilder text = new StringBuilder();
        try (CSVPrinter printer = new CSVPrinter(
                text, CSVFormat.DEFAULT.builder().setDelimiter('\t').get())) {
            printer.printRecords(rows);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return UserFile.ofCells(name, text.toString());
    }

    /** A fraction with a comma is put in quotes, in which a spreadsheet still reads it as a number. */
    private static Object written(Number number, boolean decimalComma) {
        return decimalComma && number.toString().contains(".")
                ? number.toString().replace('.', ',')
                : number;
    }

    private static Object guarded(Object cell) {
        return cell instanceof String text && CONVERTED.matcher(text).matches()
                ? "=\"" + text.replace("\"", "\"\"") + "\""
                : cell;
    }
}
