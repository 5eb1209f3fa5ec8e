package org.parley.l1.spi;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import org.parley.api.Input;
import org.parley.api.Party;
import org.parley.api.Protocol;
import org.parley.api.Result;
import org.parley.api.Setup;
import org.parley.api.Simulation;
import org.parley.api.Simulator;
import org.parley.l1.Library;
import org.parley.l1.internal.runtime.Context;
import org.parley.l1.internal.runtime.Execution;
import org.parley.l1.internal.runtime.Host;
import org.parley.l1.internal.runtime.Program;
import org.parley.l1.spi.host.Javac;

/** A program that is compiled for some of its players. */
public final class Executable {
    /** The lines that one player has put out. */
    public record Output(List<String> lines) implements Result {
        @Override
        public Map<String, List<String>> fields() {
            return Map.of("output", lines);
        }

        @Override
        public String toString() {
            return "Output[redacted]";
        }
    }

    private record Local(Executable program, Host host, IntFunction<Map<String, String>> files)
            implements Protocol<Output> {
        @Override
        public String name() {
            return L1Protocol.NAME;
        }

        @Override
        public String reveals(Setup setup) {
            return "Whatever the program sends.";
        }

        @Override
        public Output run(Party party, Input input) {
            return program.play(party, host, files.apply(party.index()));
        }
    }

    private record Part(Translation translation, Class<? extends Program> compiled) {}

    private final Map<Integer, Part> parts = new HashMap<>();
    private final List<Library> libraries;

    /** {@code loader} finds the libraries of {@code builtins}. */
    public Executable(List<Translation> translations, Builtins builtins, ClassLoader loader) {
        this.libraries = builtins.libraries();
        List<Class<? extends Program>> classes = Javac.compile(translations, libraries, loader);
        for (int i = 0; i < classes.size(); i++) {
            parts.put(translations.get(i).player(), new Part(translations.get(i), classes.get(i)));
        }
    }

    /**
     * Runs all players in this process.
     *
     * @param files the text of each player's files, by the names under which the program loads them
     * @throws RunFailure if the program fails
     */
    public Simulation<Output> runLocally(Simulator simulator, Host host, IntFunction<Map<String, String>> files) {
        return simulator.run(new Local(this, host, files), Map.of(), Collections.nCopies(parts.size(), Input.of()));
    }

    Output play(Party party, Host host, Map<String, String> files) {
        Part part = requireNonNull(parts.get(party.index()));
        Execution execution = new Execution(
                party,
                host,
                files,
                libraries,
                frame -> frame.getClassName().equals(part.compiled().getName())
                        ? part.translation().origin(frame.getLineNumber())
                        : Optional.empty());
        return new Output(execution.play(me -> {
            try {
                return part.compiled().getConstructor(Context.class).newInstance(me);
            } catch (ReflectiveOperationException e) {
                throw new LinkageError("The generated class cannot be made.", e);
            }
        }));
    }
}
