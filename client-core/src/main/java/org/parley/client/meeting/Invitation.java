package org.parley.client.meeting;

import java.util.Optional;

/**
 * A meeting's link, and a ready message around it. Each of them lets its reader into the meeting.
 *
 * @param link the form that opens the apps
 * @param message leads with the web link where that serves, and says how to use the app
 * @param webLink the form that opens in a browser, where the server has a web address; the apps take it too
 */
public record Invitation(String link, String message, Optional<String> webLink) {

    /** The link to hand out by itself, as in a QR code. */
    public String preferredLink() {
        return webLink.orElse(link);
    }

    @Override
    public String toString() {
        return "Invitation[redacted]";
    }
}
