package org.parley.web.internal.requests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.parley.app.spi.Words.tr;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.parley.api.BadInputException;
import org.parley.api.Protocols;
import org.parley.client.Client;
import org.parley.client.ClientSettings;
import org.parley.client.account.spi.Transport;
import org.parley.client.meeting.Meeting;
import org.parley.web.internal.platform.BrowserSockets;
import org.parley.web.internal.platform.BrowserStore;
import org.parley.web.internal.platform.WorkerHost;
import org.parley.wire.spi.Address;
import org.parley.wire.spi.Bytes;

/** This browser's account. Each installation that has answered at this origin has a vault of its own, and the last one is in use. */
public final class BrowserAccount {
    private static final String INSTALLATION = "installation";

    /** Changes whenever a tab makes or removes an account, so that no other goes on with the keys that it holds. */
    private static final String REVISION = "revision";

    private final WorkerHost host;
    private final BrowserSockets sockets;
    private final BrowserStore origin;
    private final Consumer<Meeting> news;
    private String revision = "";
    private Optional<Client> client = Optional.empty();

    /** {@code news} hears of each change to a meeting, and of progress. */
    public BrowserAccount(WorkerHost host, BrowserSockets sockets, Consumer<Meeting> news) {
        this.host = host;
        this.sockets = sockets;
        this.origin = new BrowserStore(host, "origin");
        this.news = news;
    }

    /** The client, if there is an account. */
    public Optional<Client> find() {
        String current = read(REVISION);
        if (!current.equals(revision)) {
            use(Optional.empty());
            revision = current;
        }
        if (!client.isPresent() && !read(INSTALLATION).isEmpty()) {
            use(Client.open(settings(read(INSTALLATION))));
        }
        return client;
    }

    Client client() {
        return find().orElseThrow(() -> new BadInputException(tr("web.no-account")));
    }

    ClientSettings settings(String installation) {
        return ClientSettings.on(vault(installation), sockets::newTransport).withProtocols(new Protocols(List.of()));
    }

    /** Anyone can write a link, so its installation counts only once that has answered here. */
    void turnTo(String installation, Address keyserver) {
        if (!installation.equals(read(INSTALLATION))) {
            try (Transport transport = sockets.newTransport()) {
                transport
                        .connect(Transport.Endpoint.anonymous(keyserver, Bytes.fromHex(installation)), push -> {})
                        .close();
            }
            write(INSTALLATION, installation);
            replaceBy(Optional.empty());
        }
    }

    void adopt(Client opened) {
        replaceBy(Optional.of(opened));
    }

    /** Removes the account from this browser alone. */
    void erase() {
        try {
            vault(read(INSTALLATION)).delete("");
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
        replaceBy(Optional.empty());
    }

    private void replaceBy(Optional<Client> next) {
        use(next);
        revision = Bytes.random(8).hex();
        write(REVISION, revision);
    }

    private void use(Optional<Client> next) {
        client.ifPresent(Client::close);
        client = next;
        client.ifPresent(opened -> opened.meetings().watch(news));
    }

    private BrowserStore vault(String installation) {
        return new BrowserStore(host, "vaults/" + installation);
    }

    private String read(String name) {
        try {
            return origin.read(name).map(content -> new String(content, UTF_8)).orElse("");
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    private void write(String name, String text) {
        try {
            origin.write(name, text.getBytes(UTF_8), true);
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }
}
