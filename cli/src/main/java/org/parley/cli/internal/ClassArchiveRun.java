package org.parley.cli.internal;

import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.parley.cli.internal.demo.Sandbox;
import org.parley.cli.internal.terminal.Terminal;
import org.parley.client.Client;

/** Runs the everyday commands once against servers of its own, so that the launcher can archive the classes that they load. */
public final class ClassArchiveRun {
    private static final Terminal SILENT =
            new Terminal(new PrintWriter(Writer.nullWriter()), new PrintWriter(Writer.nullWriter()), Map.of());

    private ClassArchiveRun() {}

    public static void main(String[] arguments) {
        try (Sandbox sandbox = new Sandbox(SILENT)) {
            Path ada = sandbox.homeOf("Ada");
            Path ben = sandbox.homeOf("Ben");
            Client organiser = sandbox.register("Ada");
            run(
                    ben,
                    "register --name Ben --email ben@example.org --server "
                            + sandbox.servers().link().text());
            run(
                    ada,
                    "meeting create --title T --zone Europe/Berlin --slot 2999-01-01T10:00 --day 2999-01-02 --invite ben@example.org");
            organiser.refresh();
            String id = organiser.meetings().list().get(0).id();
            run(ada, "meeting answer " + id + " 1 2");
            run(ben, "meeting answer " + id + " 1");
            Stream.of(
                            "sync",
                            "meeting list",
                            "meeting show --json " + id,
                            "meeting show " + id,
                            "chat send " + id + " Hello",
                            "chat list",
                            "friends list",
                            "run list")
                    .forEach(command -> run(ada, command));
        }
        System.exit(0);
    }

    private static void run(Path home, String command) {
        String[] words = Stream.concat(Stream.of("--home", home.toString()), Stream.of(command.split(" ", -1)))
                .toArray(String[]::new);
        if (Main.run(SILENT, words) != 0) {
            throw new IllegalStateException("The rehearsal of " + words[2] + " has failed.");
        }
    }
}
