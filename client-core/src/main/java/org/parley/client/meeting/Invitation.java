package org.parley.client.meeting;

/**
 * A meeting's link, and a ready message around it. Both let their reader into the meeting.
 *
 * @param message says where to get the app and where to paste the link
 */
public record Invitation(String link, String message) {
    @Override
    public String toString() {
        return "Invitation[redacted]";
    }
}
