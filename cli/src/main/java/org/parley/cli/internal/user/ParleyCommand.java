package org.parley.cli.internal.user;

import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.parley.cli.internal.terminal.Terminal;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The root of the command tree, and what all commands share. */
@Command(
        name = "parley",
        description = "Pick a meeting time, or compute on private sets, while nobody sees anyone's input.",
        footer = {"", "Try it:", "  parley demo"},
        versionProvider = ParleyCommand.Version.class)
public final class ParleyCommand {

    private final Terminal terminal;

    @Option(
            names = "--home",
            paramLabel = "DIR",
            description = "The user's folder. Default: PARLEY_HOME, else the platform's data folder.")
    @Nullable
    Path home;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = CommandLine.ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(names = "--version", versionHelp = true, description = "Show the version.")
    boolean version;

    public ParleyCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    Terminal terminal() {
        return terminal;
    }

    Home home() {
        return Home.of(Optional.ofNullable(home), terminal);
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {
                "parley "
                        + Objects.toString(
                                ParleyCommand.class.getPackage().getImplementationVersion(), "(not packaged)")
            };
        }
    }
}
