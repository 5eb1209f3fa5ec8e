package org.parley.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.parley.api.BadInputException;
import org.parley.api.Input;
import org.parley.api.internal.TextFiles;
import org.parley.garbled.Circuit;
import org.parley.l1.internal.compiler.Translation;
import org.parley.l1.internal.library.WholeNumbers;
import org.parley.l1.internal.syntax.Source;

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
        return Source.read(String.valueOf(file.getFileName()), text(file), name -> included(folder, name));
    }

    private static String included(Path folder, String name) {
        try {
            Path file = folder.resolve(name).toRealPath();
            if (!file.startsWith(folder.toRealPath()) || !Files.isRegularFile(file)) {
                throw new IllegalArgumentException("it is not a file inside the program's folder");
            }
            return TextFiles.decode(name, UserFiles.read(file));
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
    static Map<String, String> inputs(List<String> arguments, Translation program, int players) {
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
            if (texts.put(name, text(given.file())) != null) {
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
                WholeNumbers.check(load.function(), Input.parse(path, text.getBytes(UTF_8)));
            }
        }
        return texts;
    }

    private static String text(Path file) {
        return TextFiles.decode(file.toString(), UserFiles.read(file));
    }
}
