package org.parley.it;

import java.nio.file.Path;
import java.time.Clock;
import org.parley.client.Client;
import org.parley.client.ClientSettings;
import org.parley.client.account.spi.Offline;
import org.parley.client.vault.internal.FileBlobStore;
import org.parley.wire.spi.WebUrl;

/** A process that takes one user's turns as an open page does: on one thread, over the WebSockets beside the page. */
public final class WebAgent {
    private WebAgent() {}

    static ClientSettings settings(Path home, WebUrl page) {
        return ClientSettings.on(FileBlobStore.in(home), () -> new WebTransport(page, Clock.systemUTC()));
    }

    /** Takes the user's folder and the page's address. */
    public static void main(String[] arguments) throws InterruptedException {
        try (Client client = Client.open(settings(Path.of(arguments[0]), WebUrl.parse(arguments[1])))
                .orElseThrow()) {
            while (true) {
                Offline.tolerating(client::sync);
                Thread.sleep(500);
            }
        }
    }
}
