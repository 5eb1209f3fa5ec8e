package org.parley.cli.internal.demo;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CopyOnWriteArrayList;
import org.parley.cli.internal.server.Installation;
import org.parley.cli.internal.terminal.Logs;
import org.parley.cli.internal.terminal.Terminal;
import org.parley.cli.internal.terminal.UserFiles;
import org.parley.client.Client;
import org.parley.client.ClientSettings;
import org.parley.wire.spi.PrivateFiles;

/** Real servers on loopback and their clients, in a temporary folder that goes when this is closed. */
public final class Sandbox implements AutoCloseable {
    private final Terminal terminal;
    private final Path folder;
    private final Installation servers;
    private final List<Client> clients = new CopyOnWriteArrayList<>();

    public Sandbox(Terminal terminal) {
        // The servers' own log lines would drown the story.
        Logs.set(Logs.Format.TEXT, Logs.Detail.ERROR);
        this.terminal = terminal;
        try {
            this.folder = Files.createTempDirectory("parley-demo-");
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot make a temporary folder", e);
        }
        this.servers = Installation.onLoopback(folder, 0, 0, Clock.systemUTC());
    }

    public static String emailOf(String name) {
        return name.toLowerCase(Locale.ROOT) + "@example.org";
    }

    public Installation servers() {
        return servers;
    }

    public Path homeOf(String name) {
        return folder.resolve(name);
    }

    public Client register(String name) {
        return track(
                Client.register(ClientSettings.in(homeOf(name)), servers.link().text(), name, emailOf(name)));
    }

    Client open(String name) {
        return track(Client.open(ClientSettings.in(homeOf(name))).orElseThrow());
    }

    private Client track(Client client) {
        clients.add(client);
        return client;
    }

    @Override
    public void close() {
        clients.forEach(Client::close);
        servers.close();
        try {
            PrivateFiles.deleteTree(folder);
        } catch (IOException e) {
            terminal.say("Could not delete " + folder + ": " + UserFiles.reason(e) + ".");
        }
    }
}
