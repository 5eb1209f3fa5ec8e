package org.parley.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.parley.cli.internal.Main;
import org.parley.cli.internal.terminal.Terminal;

/** What one {@code parley} command printed. */
record Cli(int exit, String out, String err) {
    static final Path ROOT = Path.of(System.getProperty("parley.root"));

    /** Runs the command in this process. */
    static Cli run(Map<String, String> environment, Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        try {
            int exit = Main.run(
                    new Terminal(new PrintWriter(out), new PrintWriter(err), environment),
                    Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
            return new Cli(exit, out.toString(), err.toString());
        } finally {
            Thread.currentThread().setContextClassLoader(loader);
        }
    }

    static Cli in(Path home, Object... arguments) {
        return run(Map.of("PARLEY_HOME", home.toString()), arguments);
    }

    Cli ok() {
        assertThat(exit).as(err).isZero();
        return this;
    }

    /** The message of a command that must have been refused as bad usage or input. */
    String refused() {
        assertThat(exit).as(err).isEqualTo(2);
        assertThat(err).doesNotContain("\tat ");
        return err;
    }

    JsonObject json() {
        return JsonParser.parseString(ok().out).getAsJsonObject();
    }

    static JsonElement parse(String json) {
        return JsonParser.parseString(json);
    }
}
