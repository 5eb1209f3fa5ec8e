package org.parley.client.files;

import static java.util.stream.Collectors.toList;

import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.parley.api.BadInputException;
import org.parley.api.Input;
import org.parley.api.InputKind;
import org.parley.client.files.Spreadsheet.Row;
import org.parley.client.text.spi.Texts;

/** A file as a table, in which a user who sees it chooses the column and the heading. Rows are numbered from 1, columns from 0. */
public final class ListPreview {
    /** Stands for the heading's row in a list that has none. */
    public static final int NO_HEADING = 0;

    private final String name;
    private final InputKind kind;
    private final List<Row> rows;
    private final List<Integer> columns;
    private final int suggestedColumn;
    private final int suggestedHeading;

    /** Reads the file, which must not be empty. {@code encoding} is for one that is not Unicode. */
    public ListPreview(UserFile file, InputKind kind, Optional<Charset> encoding) {
        this.name = file.name();
        this.kind = kind;
        String text = file.text(encoding);
        boolean table = file.isTable() && kind != InputKind.LINES;
        rows = table
                ? Spreadsheet.read(name, text, file.endsWith(".tsv") ? "\t" : Spreadsheet.DELIMITERS)
                : Spreadsheet.ofLines(Input.parse(name, text));
        Texts.require(!rows.isEmpty(), "list.empty", name);
        columns = IntStream.range(0, rows.stream().mapToInt(Row::width).max().orElse(0))
                .filter(column ->
                        rows.stream().anyMatch(row -> !row.cell(column).isEmpty()))
                .boxed()
                .collect(toList());
        Optional<ListColumn> guess = table ? guess() : Optional.empty();
        suggestedColumn = guess.map(ListColumn::index).orElse(columns.get(0));
        suggestedHeading = guess.flatMap(ListColumn::heading).map(Row::number).orElse(NO_HEADING);
    }

    /** The only column that can be meant, or else one of addresses, or else the first. */
    private Optional<ListColumn> guess() {
        Row last = rows.get(rows.size() - 1);
        int likely = columns.stream()
                .filter(column -> HeadedTable.isAddress(last.cell(column)))
                .findFirst()
                .orElse(columns.get(0));
        try {
            return ListColumn.in(name, rows, FileOptions.NONE);
        } catch (BadInputException severalColumns) {
            return ListColumn.in(
                    name,
                    rows,
                    new FileOptions(
                            Optional.of(String.valueOf(likely + 1)),
                            Optional.empty(),
                            Optional.empty(),
                            Optional.empty()));
        }
    }

    /** The columns that hold anything. */
    public List<Integer> columns() {
        return Collections.unmodifiableList(columns);
    }

    /** A column's name in a spreadsheet, such as B. */
    public static String letterOf(int column) {
        return Spreadsheet.letters(column);
    }

    /** How many rows are not blank. */
    public int size() {
        return rows.size();
    }

    /** The number of the row at that place among those that are not blank. */
    public int rowNumber(int place) {
        return rows.get(place).number();
    }

    public String cell(int place, int column) {
        return rows.get(place).cell(column);
    }

    public int suggestedColumn() {
        return suggestedColumn;
    }

    public int suggestedHeading() {
        return suggestedHeading;
    }

    /** The column's cells below the heading, without the heading's repeats where exports were joined. */
    public Input input(int column, int heading) {
        Optional<List<String>> repeat =
                rows.stream().filter(row -> row.number() == heading).findFirst().map(Row::filled);
        SortedMap<Integer, String> cells = new TreeMap<>();
        rows.stream()
                .filter(row ->
                        row.number() > heading && !Optional.of(row.filled()).equals(repeat))
                .forEach(row -> cells.put(row.number(), row.cell(column)));
        Input input = Input.of(name, cells);
        Texts.require(!input.lines().isEmpty(), "list.empty", name);
        return kind == InputKind.NUMBERS || kind == InputKind.NUMBERS_OR_NONE ? numbers(input) : input;
    }

    private Input numbers(Input cells) {
        List<List<String>> table = new ArrayList<>();
        for (int i = 0; i < cells.lines().size(); i++) {
            table.addAll(Collections.nCopies(cells.lineNumber(i) - 1 - table.size(), List.of()));
            table.add(List.of(cells.lines().get(i)));
        }
        return FileInput.read(kind, CsvFiles.sheet(name, table), FileOptions.NONE.withNoHeader())
                .input();
    }
}
