package org.parley.client.meeting;

import static java.util.stream.Collectors.joining;

import java.io.UnsupportedEncodingException;
import java.net.URI;
import java.net.URLEncoder;
import java.util.List;

/**
 * A text about a meeting that the organiser sends by their own means. It can hold the meeting's link.
 *
 * @param recipients the addresses that it is meant for; an open meeting's invitation may have none
 * @param subject always one line
 */
public record MeetingMessage(List<String> recipients, String subject, String body) {
    /** More may be added. */
    public enum Kind {
        /** For everyone who has yet to answer. */
        INVITATION,
        /** For those who can do their part now. */
        REMINDER,
        /** The time or the cancellation, for everyone in the meeting, whether they have answered or not. */
        RESULT
    }

    public MeetingMessage {
        recipients = List.copyOf(recipients);
        subject = subject.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]+", " ");
    }

    /** The address that opens this in a mail program, ready to send (RFC 6068). */
    public URI mailto() {
        return URI.create("mailto:"
                + recipients.stream()
                        .map(email -> escaped(email).replace("%40", "@"))
                        .collect(joining(","))
                + "?subject=" + escaped(subject)
                + "&body=" + escaped(body.replace("\n", "\r\n")));
    }

    @SuppressWarnings("JdkObsolete") // The form that takes a Charset needs Android 13.
    private static String escaped(String text) {
        try {
            return URLEncoder.encode(text, "UTF-8").replace("+", "%20");
        } catch (UnsupportedEncodingException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public String toString() {
        return "MeetingMessage[redacted]";
    }
}
