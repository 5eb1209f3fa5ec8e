package org.parley.cli.internal.terminal;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.parley.api.BadInputException;
import org.parley.api.Input;
import org.parley.api.InputKind;
import org.parley.api.Protocol;
import org.parley.api.WrittenNumbers.DecimalMark;
import org.parley.client.files.FileInput;
import org.parley.client.files.FileOptions;
import org.parley.client.files.UserFile;
import org.parley.desktop.workbook.spi.Workbooks;
import picocli.CommandLine.Option;

/** The flags that settle what an input file leaves open. */
public final class ReadingOptions {
    @Option(names = "--column", paramLabel = "NAME|N", description = "A table's column, by its heading or its number.")
    @Nullable
    String column;

    @Option(names = "--header", description = "A table starts with a row of headings.")
    boolean header;

    @Option(names = "--no-header", description = "A table has no headings: every row counts.")
    boolean noHeader;

    @Option(names = "--decimal-mark", paramLabel = ".|,", description = "What stands before a number's decimal places.")
    @Nullable
    String decimalMark;

    @Option(
            names = "--encoding",
            paramLabel = "NAME",
            description = "The encoding of files that are not UTF-8, such as windows-1252.")
    @Nullable
    String encoding;

    @Option(names = "--sheet", paramLabel = "NAME", description = "The sheet of an .xlsx workbook that has several.")
    @Nullable
    String sheet;

    /** The file, or a workbook's sheet as a table. */
    public UserFile open(Path path, InputKind kind) {
        UserFile file = UserFile.read(path);
        if (!Workbooks.isWorkbook(file)) {
            return file;
        }
        Map<String, UserFile> sheets = Workbooks.sheets(file, kind);
        List<UserFile> meant = sheets.entrySet().stream()
                .filter(each -> sheet == null || each.getKey().equalsIgnoreCase(sheet))
                .map(Map.Entry::getValue)
                .toList();
        if (meant.size() != 1) {
            throw new BadInputException(file + " has entries in " + String.join(", ", sheets.keySet())
                    + ". Choose one of these sheets with --sheet NAME.");
        }
        return meant.get(0);
    }

    public FileOptions toFileOptions() {
        if (header && noHeader) {
            throw new BadInputException("Give either --header or --no-header.");
        }
        return new FileOptions(
                Optional.ofNullable(column),
                header || noHeader ? Optional.of(header) : Optional.empty(),
                Optional.ofNullable(decimalMark).map(ReadingOptions::mark),
                Optional.ofNullable(encoding).map(ReadingOptions::charset));
    }

    /** Each file as the protocol's input. Says what was read. */
    public List<Input> inputs(Protocol<?> protocol, List<Path> files, Terminal terminal) {
        List<FileInput> read = FileInput.readAll(
                protocol.inputKind(),
                files.stream().map(file -> open(file, protocol.inputKind())).toList(),
                toFileOptions());
        read.forEach(file -> terminal.say(file.summary()));
        return read.stream().map(FileInput::input).map(protocol::normalize).toList();
    }

    private static DecimalMark mark(String typed) {
        return switch (typed) {
            case "." -> DecimalMark.POINT;
            case "," -> DecimalMark.COMMA;
            default -> throw new BadInputException("--decimal-mark must be . or ,");
        };
    }

    private static Charset charset(String name) {
        try {
            return Charset.forName(name.strip());
        } catch (IllegalArgumentException e) {
            throw new BadInputException(
                    "--encoding knows no " + name
                            + ". Usual ones are windows-1252, windows-1251, Shift_JIS and UTF-16LE.",
                    e);
        }
    }
}
