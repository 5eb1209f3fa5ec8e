package org.parley.wire.spi.rpc;

import java.util.Optional;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.WebUrl;

/** Where the operator tells newcomers to get the app, and where the browser app is. */
public record AppLocations(Optional<String> appUrl, Optional<WebUrl> web) {
    static AppLocations from(Fields fields) {
        return new AppLocations(
                fields.optional("appUrl", Fields::text),
                fields.optional("webUrl", Fields::text).map(WebUrl::parse));
    }

    Fields toFields() {
        return new Fields().putIfPresent("appUrl", appUrl, url -> url).putIfPresent("webUrl", web, WebUrl::toString);
    }
}
