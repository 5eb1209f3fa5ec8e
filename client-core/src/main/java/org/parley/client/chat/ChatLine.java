package org.parley.client.chat;

import java.time.Instant;
import org.parley.client.account.Contact;

/**
 * One message.
 *
 * @param time when the relay stored it or, while it is unsent, when it was written
 * @param text its sender's own words: show it as text, never as markup
 */
public record ChatLine(Contact sender, boolean mine, Instant time, String text, boolean sent) {
    @Override
    public String toString() {
        return "ChatLine[redacted]";
    }
}
