package org.parley.client.files;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.parley.api.BadInputException;
import org.parley.api.Input;
import org.parley.api.InputKind;
import org.parley.client.files.Spreadsheet.Row;

/**
 * A party's input as it was read from a file.
 *
 * @param summary says how many entries were read and from where, without quoting any; show it to the user
 */
public record FileInput(Input input, String summary) {
    /** One party's file. */
    public static FileInput read(InputKind kind, UserFile file, FileOptions options) {
        return readAll(kind, List.of(file), options).get(0);
    }

    /**
     * Several parties' files. If some are tables and some are not, {@code --column} and {@code --header} are for the tables.
     *
     * @throws BadInputException naming the place and, where a file can be read two ways, the flag that settles it
     */
    public static List<FileInput> readAll(InputKind kind, List<UserFile> files, FileOptions options) {
        boolean anyTable = files.stream().anyMatch(UserFile::isTable);
        List<FileInput> inputs = new ArrayList<>();
        List<Optional<ListColumn>> lists = new ArrayList<>();
        for (UserFile file : files) {
            FileOptions own = anyTable && !file.isTable() ? options.withoutLayout() : options;
            boolean laidOut = own.column().isPresent() || own.saysHeader();
            Optional<ListColumn> list = Optional.empty();
            if (kind == InputKind.NUMBERS || kind == InputKind.NUMBERS_OR_NONE) {
                inputs.add(numbers(file, own, kind == InputKind.NUMBERS_OR_NONE));
            } else if (laidOut || (file.isTable() && kind != InputKind.LINES)) {
                ListColumn column = column(file, own, kind);
                inputs.add(of(file, column));
                list = Optional.of(column);
            } else {
                inputs.add(lines(file, own, kind));
            }
            lists.add(list);
        }
        if (lists.stream().noneMatch(Optional::isPresent)) {
            return inputs;
        }
        ComparedLists asRead = compare(lists, inputs);
        boolean headingsGuessed = !options.saysHeader()
                && options.column().map(HeadedTable::isNumber).orElse(true);
        for (int party = 0; party < files.size(); party++) {
            if (headingsGuessed && asRead.headingIsAnElement(party)) {
                ListColumn whole = column(files.get(party), options.withNoHeader(), kind);
                lists.set(party, Optional.of(whole));
                inputs.set(party, of(files.get(party), whole));
            }
        }
        ComparedLists settled = compare(lists, inputs);
        for (int party = 0; party < files.size(); party++) {
            settled.checkTop(party, kind == InputKind.RANKING);
        }
        return inputs;
    }

    private static FileInput numbers(UserFile file, FileOptions options, boolean mayBeEmpty) {
        Optional<NumberColumn> column = NumberColumn.in(file, options);
        if (column.isPresent()) {
            return of(file, column.get().input(), "number", " " + column.get().range());
        } else if (mayBeEmpty
                && Input.parse(file.name(), file.text(options.encoding()))
                        .lines()
                        .isEmpty()) {
            return of(file, Input.of(), "number", "");
        }
        throw new BadInputException(file + " is empty or holds no number. Write one on each line, such as -1234.5.");
    }

    private static ListColumn column(UserFile file, FileOptions options, InputKind kind) {
        String text = file.text(options.encoding());
        List<Row> rows = file.isTable() || options.column().isPresent()
                ? Spreadsheet.read(file.name(), text, file.endsWith(".tsv") ? "\t" : Spreadsheet.DELIMITERS)
                : Spreadsheet.ofLines(Input.parse(file.name(), text));
        ListColumn column = ListColumn.in(file.name(), rows, options).orElseThrow(() -> empty(file));
        column.checkHeadingIsNoTitle(options);
        if (kind == InputKind.RANKING) {
            column.checkOrder();
        }
        return column;
    }

    private static FileInput lines(UserFile file, FileOptions options, InputKind kind) {
        Input input = Input.parse(file.name(), file.text(options.encoding()));
        if (input.lines().isEmpty() && kind != InputKind.LINES) {
            throw empty(file);
        }
        return of(file, input, kind == InputKind.LINES ? "line" : "element", "");
    }

    private static ComparedLists compare(List<Optional<ListColumn>> lists, List<FileInput> inputs) {
        return new ComparedLists(lists, inputs.stream().map(FileInput::input).collect(toList()));
    }

    private static FileInput of(UserFile file, ListColumn column) {
        return of(file, column.input(), "element", " " + column.range());
    }

    private static FileInput of(UserFile file, Input input, String noun, String place) {
        int count = input.lines().size();
        return new FileInput(input, file + ": read " + count + " " + noun + (count == 1 ? "" : "s") + place + ".");
    }

    private static BadInputException empty(UserFile file) {
        return new BadInputException(file + " is empty or holds only a heading: there is no element to read.");
    }
}
