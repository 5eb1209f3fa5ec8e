package org.parley.desktop.workbook.spi;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.IOUtils;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;
import org.parley.api.BadInputException;
import org.parley.api.Input;
import org.parley.api.InputKind;
import org.parley.client.files.CsvFiles;
import org.parley.client.files.UserFile;
import org.parley.client.text.spi.Texts;

/** Turns the sheets of an .xlsx file into tables. */
public final class Workbooks {
    /** Leaves room for titles and headings. */
    private static final int MAX_ROWS = Input.MAX_LINES + 100;

    /** The library keeps all of a workbook's distinct texts in memory, however well they were compressed. */
    private static final long MAX_UNPACKED_BYTES = 4L * UserFile.MAX_BYTES;

    /** A spreadsheet shows no more; further digits come from binary fractions. */
    private static final MathContext SHOWN_DIGITS = new MathContext(15);

    private static final Pattern LITERALS = Pattern.compile("\"[^\"]*\"|\\[[^\\]]*]|[\\\\_*].");
    private static final Pattern DATE_CODES = Pattern.compile("(?i)[dy]");

    private Workbooks() {}

    public static boolean isWorkbook(UserFile file) {
        return file.name().toLowerCase(Locale.ROOT).endsWith(".xlsx");
    }

    /** The visible sheets that hold anything, by name and in order. There is at least one. */
    public static Map<String, UserFile> sheets(UserFile file, InputKind kind) {
        boolean amounts = kind == InputKind.NUMBERS || kind == InputKind.NUMBERS_OR_NONE;
        Map<String, UserFile> sheets = new LinkedHashMap<>();
        long room = UserFile.MAX_BYTES;
        try (ReadableWorkbook book = open(file)) {
            for (Sheet sheet : book.getSheets().toList()) {
                List<List<String>> rows = sheet.getVisibility() == SheetVisibility.HIDDEN
                                || sheet.getVisibility() == SheetVisibility.VERY_HIDDEN
                        ? List.of()
                        : rows(file, sheet, amounts, room);
                if (!rows.isEmpty()) {
                    UserFile table = CsvFiles.sheet(file.name(), rows);
                    room -= table.bytes().length;
                    sheets.put(sheet.getName(), table);
                }
            }
        } catch (BadInputException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            // The library's own words could quote a cell.
            throw Texts.refusal("workbook.damaged", file);
        }
        Texts.require(!sheets.isEmpty(), "list.empty", file);
        return sheets;
    }

    private static ReadableWorkbook open(UserFile file) throws IOException {
        try (ZipFile zip = ZipFile.builder().setByteArray(file.bytes()).get()) {
            long room = MAX_UNPACKED_BYTES;
            for (ZipArchiveEntry part : Collections.list(zip.getEntries())) {
                // The size that a part declares may be false.
                try (InputStream unpacked = zip.getInputStream(part)) {
                    room -= IOUtils.skip(unpacked, room + 1);
                }
                Texts.require(room >= 0, "workbook.unpacked", file, MAX_UNPACKED_BYTES >> 20);
            }
        }
        return new ReadableWorkbook(new ByteArrayInputStream(file.bytes()), new ReadingOptions(true, false));
    }

    private static List<List<String>> rows(UserFile file, Sheet sheet, boolean amounts, long room) throws IOException {
        List<List<String>> rows = new ArrayList<>();
        long length = 0;
        try (Stream<Row> stream = sheet.openStream()) {
            for (Iterator<Row> each = stream.iterator(); each.hasNext(); ) {
                Row row = each.next();
                List<String> cells =
                        row.stream().map(cell -> text(cell, amounts)).toList();
                boolean filled = cells.stream().anyMatch(cell -> !cell.isBlank());
                length += cells.stream().mapToLong(cell -> cell.length() + 1L).sum();
                Texts.require(
                        (!filled || row.getRowNum() <= MAX_ROWS) && length <= room,
                        "workbook.large",
                        file,
                        Input.MAX_LINES,
                        UserFile.MAX_BYTES >> 20);
                if (filled) {
                    rows.addAll(Collections.nCopies(Math.max(0, row.getRowNum() - 1 - rows.size()), List.of()));
                    rows.add(cells);
                }
            }
        }
        return rows;
    }

    private static String text(@Nullable Cell cell, boolean amounts) {
        if (cell == null || cell.getType() == CellType.EMPTY) {
            return "";
        } else if (cell.getValue() instanceof BigDecimal number) {
            return number(cell, number, amounts);
        } else if (cell.getValue() instanceof Boolean flag) {
            return flag ? "TRUE" : "FALSE";
        }
        return Objects.toString(cell.getValue(), Objects.toString(cell.getRawValue(), ""));
    }

    private static String number(Cell cell, BigDecimal stored, boolean amounts) {
        String format = LITERALS.matcher(Objects.toString(cell.getDataFormatString(), ""))
                .replaceAll("");
        if (DATE_CODES.matcher(format).find() && !format.equalsIgnoreCase("standard")) {
            LocalDateTime moment = cell.asDate();
            return moment.toLocalTime().equals(LocalTime.MIDNIGHT)
                    ? moment.toLocalDate().toString()
                    : moment.toString();
        }
        BigDecimal number =
                (stored.stripTrailingZeros().scale() > 0 ? stored.round(SHOWN_DIGITS) : stored).stripTrailingZeros();
        if (Math.abs(number.scale()) > Double.MAX_EXPONENT) {
            throw new NumberFormatException();
        }
        // With a fourth decimal place, 1.234 cannot be taken for a thousand.
        String text = (amounts && number.scale() == 3 ? number.setScale(4) : number).toPlainString();
        // A format such as 00000 gives postal codes their leading zeros.
        return !amounts && format.matches("0+") && text.matches("[0-9]+")
                ? "0".repeat(Math.max(0, format.length() - text.length())) + text
                : text;
    }
}
