package org.parley.desktop.internal.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.parley.app.spi.Words.tr;

import com.formdev.flatlaf.util.UIScale;
import java.awt.Toolkit;
import java.awt.datatransfer.DataFlavor;
import java.awt.datatransfer.UnsupportedFlavorException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.swing.JComponent;
import javax.swing.JPanel;
import org.parley.api.BadInputException;
import org.parley.api.Input;
import org.parley.api.InputKind;
import org.parley.app.spi.ResultTable;
import org.parley.app.spi.Words;
import org.parley.client.files.ListPreview;
import org.parley.client.files.UserFile;
import org.parley.desktop.internal.kit.Choice;
import org.parley.desktop.internal.kit.Controls;
import org.parley.desktop.internal.kit.Feedback;
import org.parley.desktop.internal.kit.Flow;
import org.parley.desktop.internal.kit.Jobs;
import org.parley.desktop.internal.kit.LabelledField;
import org.parley.desktop.internal.kit.Region;
import org.parley.desktop.internal.kit.WindowContent;
import org.parley.desktop.workbook.spi.Workbooks;

/** A list from a file or the clipboard, with a preview in which the user chooses the sheet, the column and the heading. */
final class ListEditor implements InputEditor {
    private static final int HEADING_CHOICES = 20;
    private static final int CAPTION_LENGTH = 24;
    private static final List<String> ENCODINGS =
            List.of("windows-1252", "windows-1250", "windows-1251", "Shift_JIS", "GBK", "UTF-16LE");

    private final InputKind kind;
    private final Feedback feedback = new Feedback();
    private final Region source = new Region();
    private final Region preview = new Region();
    private final Feedback count = new Feedback();
    private final JPanel view;
    private Optional<Input> chosen = Optional.empty();
    /** Counts what the user has asked for, so that a slow answer to an earlier request is dropped. */
    private int request;

    ListEditor(WindowContent stage, InputKind kind) {
        this.kind = kind;
        count.setName("list.count");
        view = Controls.column(
                8,
                Controls.label(tr("list"), "strong"),
                Controls.text(tr("list.hint"), "small"),
                new Flow(
                        Controls.button(
                                "list.file",
                                () -> stage.fileToRead(tr("list")).ifPresent(file -> load(() -> named(file)))),
                        Controls.button("list.paste", () -> load(ListEditor::pasted))),
                source,
                feedback,
                preview,
                count);
    }

    @Override
    public JComponent view() {
        return view;
    }

    @Override
    public Optional<Input> input() {
        if (chosen.isEmpty() && feedback.getText().isEmpty() && count.getText().isEmpty()) {
            feedback.error(tr("list.missing"));
        }
        return chosen;
    }

    private static UserFile named(Path file) {
        return new UserFile(file.getFileName().toString(), UserFile.read(file).bytes());
    }

    /** A spreadsheet copies cells with tabs between them. Anything else is one entry on each line. */
    private static UserFile pasted() throws IOException {
        try {
            String text =
                    (String) Toolkit.getDefaultToolkit().getSystemClipboard().getData(DataFlavor.stringFlavor);
            return text.contains("\t")
                    ? UserFile.ofCells(tr("list.clipboard"), text)
                    : new UserFile(tr("list.clipboard"), text.getBytes(UTF_8));
        } catch (UnsupportedFlavorException | IllegalStateException e) {
            throw new BadInputException(tr("list.clipboard.empty"), e);
        }
    }

    private void load(Callable<UserFile> opening) {
        source.clear();
        preview.clear();
        work(
                feedback,
                () -> {
                    UserFile file = opening.call();
                    return Workbooks.isWorkbook(file) ? Workbooks.sheets(file, kind) : Map.of("", file);
                },
                sheets -> {
                    Choice<String> sheet = new Choice<>(List.copyOf(sheets.keySet()), name -> name);
                    Runnable reading = () -> read(requireNonNull(sheets.get(sheet.value())), Optional.empty());
                    if (sheets.size() > 1) {
                        sheet.addActionListener(event -> reading.run());
                        source.show(sheet, () -> new LabelledField<>("list.sheet", sheet));
                    }
                    reading.run();
                });
    }

    private void read(UserFile file, Optional<Charset> encoding) {
        preview.clear();
        work(
                feedback,
                () -> encoding.isEmpty() && file.needsEncoding()
                        ? Optional.<ListPreview>empty()
                        : Optional.of(new ListPreview(file, kind, encoding)),
                found -> found.ifPresentOrElse(
                        table -> preview.show(table, () -> chooser(table)), () -> askForEncoding(file)));
    }

    private void askForEncoding(UserFile file) {
        List<String> names = Stream.concat(Stream.of(""), ENCODINGS.stream()).toList();
        Choice<String> encoding = new Choice<>(names, name -> name.isEmpty() ? "UTF-8" : tr("encoding." + name));
        encoding.addActionListener(event -> read(
                file,
                Optional.of(encoding.value()).filter(name -> !name.isEmpty()).map(Charset::forName)));
        source.show(file, () -> new LabelledField<>("list.encoding", encoding));
        feedback.error(tr("list.encoding.needed", file.name()));
    }

    private JComponent chooser(ListPreview table) {
        List<Integer> columns = table.columns();
        Choice<Integer> column = new Choice<>(columns, ListPreview::letterOf).choose(table.suggestedColumn());
        Map<Integer, String> headings = new LinkedHashMap<>(Map.of(ListPreview.NO_HEADING, tr("list.heading.none")));
        for (int place = 0; place < Math.min(HEADING_CHOICES, table.size()); place++) {
            int row = place;
            String text = columns.stream()
                    .map(each -> table.cell(row, each))
                    .filter(cell -> !cell.isEmpty())
                    .collect(Collectors.joining(", "));
            headings.put(
                    table.rowNumber(row),
                    tr(
                            "list.heading.row",
                            table.rowNumber(row),
                            text.length() > CAPTION_LENGTH ? text.substring(0, CAPTION_LENGTH) + "…" : text));
        }
        Choice<Integer> heading = new Choice<>(List.copyOf(headings.keySet()), row -> requireNonNull(headings.get(row)))
                .choose(table.suggestedHeading());
        CellTable cells = new CellTable(
                "list.preview",
                Stream.concat(Stream.of(" "), columns.stream().map(ListPreview::letterOf))
                        .toList(),
                table.size(),
                (row, place) ->
                        place == 0 ? String.valueOf(table.rowNumber(row)) : table.cell(row, columns.get(place - 1)),
                (row, place) -> place > 0
                        && columns.get(place - 1).equals(column.value())
                        && table.rowNumber(row) > heading.value());
        cells.getColumnModel().getColumn(0).setMaxWidth(UIScale.scale(64));
        Runnable choose = () -> {
            int from = column.value();
            int below = heading.value();
            cells.repaint();
            work(count, () -> table.input(from, below), input -> {
                chosen = Optional.of(input);
                count.good(tr(
                        "list.count",
                        ResultTable.shown(input.lines().size()),
                        input.lines().get(0)));
            });
        };
        column.addActionListener(event -> choose.run());
        heading.addActionListener(event -> choose.run());
        choose.run();
        return Controls.column(
                8,
                Controls.halves(
                        new LabelledField<>("list.column", column), new LabelledField<>("list.heading", heading)),
                cells.framed());
    }

    /** Until it is done, there is no input. */
    private <T> void work(Feedback line, Callable<T> task, Consumer<T> done) {
        int mine = ++request;
        chosen = Optional.empty();
        feedback.say("");
        count.say("");
        Controls.styled(line, "muted").say(tr("working"));
        Jobs.of(task)
                .start(
                        result -> {
                            if (mine == request) {
                                line.say("");
                                done.accept(result);
                            }
                        },
                        failure -> {
                            if (mine == request) {
                                line.error(Words.explain(failure));
                            }
                        });
    }
}
