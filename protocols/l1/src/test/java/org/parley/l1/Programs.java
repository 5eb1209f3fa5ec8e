package org.parley.l1;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.parley.api.Simulator;
import org.parley.crypto.Cryptosystems;
import org.parley.crypto.spi.Lists;
import org.parley.l1.internal.library.Basics;
import org.parley.l1.spi.Builtins;
import org.parley.l1.spi.Executable;
import org.parley.l1.spi.Source;
import org.parley.l1.spi.Translation;
import org.parley.l1.spi.host.SystemHost;

/** Compiles and runs programs with all players in this process. */
final class Programs {
    static final Path EXAMPLES = Path.of(System.getProperty("parley.root"), "examples", "l1");
    static final ClassLoader LOADER = Programs.class.getClassLoader();
    static final Builtins BUILTINS = Builtins.installed(LOADER);

    private Programs() {}

    /** The main file's text, and then the name and text of each file that it can include. */
    static Source source(String text, String... others) {
        return Source.read("main.l1", text, name -> {
            int index = List.of(others).indexOf(name);
            Basics.require(index >= 0, "there is no such file");
            return others[index + 1];
        });
    }

    static Source example(String name) {
        return Source.read(name, read(name), Programs::read);
    }

    static Executable compile(Source source, int players) {
        return new Executable(Translation.of(source, players, BUILTINS), BUILTINS, LOADER);
    }

    static Simulator simulator() {
        return new Simulator(Cryptosystems::deal);
    }

    /** Each player's lines of output. */
    static List<List<String>> run(Executable program, Simulator simulator, IntFunction<Map<String, String>> files) {
        return Lists.map(program.runLocally(simulator, new SystemHost(), files).results(), Executable.Output::lines);
    }

    static List<List<String>> run(int players, String text) {
        return run(compile(source(text), players), simulator(), player -> Map.of());
    }

    /** The output of a program in which two players put out the same. */
    static List<String> output(String text) {
        List<List<String>> outputs = run(2, text);
        assertThat(outputs.get(1)).isEqualTo(outputs.get(0));
        return outputs.get(0);
    }

    private static String read(String name) {
        try {
            return Files.readString(EXAMPLES.resolve(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
