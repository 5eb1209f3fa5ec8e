package org.parley.cli.internal.terminal;

import picocli.CommandLine.Option;

/** The {@code --json} flag. */
public final class JsonOption {
    @Option(names = "--json", description = "Print the result as JSON.")
    boolean wanted;

    /** Prints {@code json} if the flag is set, and runs {@code text} if not. */
    public void print(Terminal terminal, Object json, Runnable text) {
        if (wanted) {
            terminal.json(json);
        } else {
            text.run();
        }
    }
}
