package org.parley.cli.internal.server;

import com.google.gson.JsonObject;
import java.util.Optional;
import org.parley.keyserver.spi.Keyserver;
import org.parley.server.spi.WebListener;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Link;

/** The browser app's page, which the keyserver's process serves. */
final class WebPage {
    private WebPage() {}

    static void serve(WebListener web, Keyserver keyserver, Keyserver.Settings settings, Link forUsers) {
        JsonObject about = new JsonObject();
        if (settings.admission().open()) {
            about.addProperty(
                    "link",
                    new Link(
                                    forUsers.keyserver(),
                                    forUsers.relays(),
                                    forUsers.authority(),
                                    Bytes.EMPTY,
                                    Optional.empty())
                            .text());
        }
        settings.appUrl().ifPresent(url -> about.addProperty("appUrl", url));
        keyserver.serveOn(web);
        web.servePage(about.toString());
    }
}
