package org.parley.cli.internal;

import static java.util.Objects.requireNonNull;
import static org.parley.cli.internal.terminal.Wording.EXAMPLE;

import org.parley.cli.internal.user.Subcommand;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(
        name = "completion",
        description = "Print a script with which bash and zsh complete commands and flags.",
        footer = EXAMPLE + "completion > ~/.local/share/bash-completion/completions/parley")
final class CompletionCommand extends Subcommand implements Runnable {
    @Override
    public void run() {
        AutoComplete.bash("parley", requireNonNull(spec).root().commandLine())
                .lines()
                .forEach(terminal().rawOut()::println);
    }
}
