package org.parley.cli.internal.l1;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.parley.api.BadInputException;
import org.parley.api.Input;
import org.parley.api.InputKind;
import org.parley.cli.internal.terminal.UserFiles;
import org.parley.client.files.FileInput;
import org.parley.client.files.FileOptions;
import org.parley.client.files.NumberMatrix;
import org.parley.client.files.UserFile;
import org.parley.garbled.Circuit;
import org.parley.l1.spi.Source;
import org.parley.l1.spi.Translation;
import org.parley.l1.spi.WholeNumbers;

/** The files that the {@code l1} commands name: a program with what it includes, and the players' inputs. */
final class L1Files {
    private static final Pattern INPUT = Pattern.compile("(?:([0-9]{1,3}):)?(?:([^=/\\\\]+)=)?(.+)", Pattern.DOTALL);

    /** One {@code --input}. Player 0 stands for everyone. */
    private record Given(int player, Optional<String> name, Path file) {
        static Given parse(String argument) {
            Matcher parts = INPUT.matcher(argument);
            if (!parts.matches()) {
                throw new BadInputException("--input needs a file.");
            }
            return new Given(
                    Integer.parseInt(Objects.toString(parts.group(1), "0")),
                    Optional.ofNullable(parts.group(2)),
                    Path.of(parts.group(3)));
        }
    }

    private L1Files() {}

    static Source source(Path file) {
        Path folder = requireNonNull(file.toAbsolutePath().getParent());
        return Source.read(
                String.valueOf(file.getFileName()), UserFile.read(file).text(), name -> included(folder, name));
    }

    private static String included(Path folder, String name) {
        try {
            Path file = folder.resolve(name).toRealPath();
            if (!file.startsWith(folder.toRealPath()) || !Files.isRegularFile(file)) {
                throw new IllegalArgumentException("it is not a file inside the program's folder");
            }
            return UserFile.read(file).text();
        } catch (IOException e) {
            throw new IllegalArgumentException(UserFiles.reason(e), e);
        }
    }

    /**
     * One player's files by the names under which the program loads them. What the program would refuse is refused now,
     * before anyone has done any work.
     *
     * @param players how many players the arguments may be for, or 0 if they are all for this one
     */
    static Map<String, String> inputs(List<String> arguments, Translation program, int players, FileOptions options) {
        List<Given> all = arguments.stream().map(Given::parse).toList();
        for (Given given : all) {
            if (players == 0 ? given.player() != 0 && given.player() != program.player() : given.player() > players) {
                throw new BadInputException("--input names player " + given.player() + ", but "
                        + (players == 0 ? "you are player " + program.player() : "there are " + players) + ".");
            }
        }
        List<Given> mine = all.stream()
                .filter(given -> given.player() == 0 || given.player() == program.player())
                .toList();
        List<String> wanted =
                program.loads().stream().map(Translation.Load::file).distinct().toList();
        Map<String, String> texts = new TreeMap<>();
        Map<String, Path> paths = new HashMap<>();
        for (Given given : mine) {
            String name = given.name()
                    .orElse(
                            mine.size() == 1 && wanted.size() == 1
                                    ? wanted.get(0)
                                    : String.valueOf(given.file().getFileName()));
            paths.put(name, given.file());
            if (texts.put(name, text(given.file(), loadersOf(name, program), options)) != null) {
                throw new BadInputException("Player " + program.player() + " is given two files named " + name + ".");
            }
        }
        for (Translation.Load load : program.loads()) {
            String text = texts.get(load.file());
            if (text == null) {
                throw load.at()
                        .error("player " + program.player() + " needs this file; give it with --input "
                                + (players == 0 ? "" : program.player() + ":") + load.file() + "=FILE");
            }
            String path = String.valueOf(paths.get(load.file()));
            if (load.function().equals("gcCircuit")) {
                Circuit.fromBristol(path, text);
            } else {
                WholeNumbers.check(load.function(), Input.parse(path, text));
            }
        }
        return texts;
    }

    private static Set<String> loadersOf(String name, Translation program) {
        return program.loads().stream()
                .filter(load -> load.file().equals(name))
                .map(Translation.Load::function)
                .collect(Collectors.toSet());
    }

    /** A file that is loaded only as numbers goes to the program in plain digits, each row on the line where it stood. */
    private static String text(Path path, Set<String> loaders, FileOptions options) {
        UserFile file = UserFile.read(path);
        if (areAll(loaders, "loadInt(32)?(Array)?")) {
            return plain(List.of(
                    FileInput.read(InputKind.NUMBERS_OR_NONE, file, options).input()));
        }
        return areAll(loaders, "loadInt(32)?Matrix")
                ? plain(NumberMatrix.columns(file, options))
                : file.text(options.encoding());
    }

    private static boolean areAll(Set<String> loaders, String pattern) {
        return !loaders.isEmpty() && loaders.stream().allMatch(function -> function.matches(pattern));
    }

    private static String plain(List<Input> columns) {
        StringBuilder text = new StringBuilder();
        int rows = columns.isEmpty() ? 0 : columns.get(0).lines().size();
        for (int row = 0, line = 1; row < rows; line = columns.get(0).lineNumber(row++)) {
            StringJoiner cells = new StringJoiner(",");
            for (Input column : columns) {
                if (column.lines().get(row).contains(".")) {
                    throw column.errorAt(row, "not a whole number");
                }
                cells.add(column.lines().get(row));
            }
            text.append("\n".repeat(columns.get(0).lineNumber(row) - line)).append(cells);
        }
        return text.toString();
    }
}
