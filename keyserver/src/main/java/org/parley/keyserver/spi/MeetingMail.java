package org.parley.keyserver.spi;

import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.Optional;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Address;

/**
 * How a keyserver mails people about their meetings.
 *
 * @param unsubscribeBind where the page for unsubscribing listens, over plain HTTP
 * @param unsubscribeUrl where readers reach that page, if not at the bound address
 * @param delay how long an app has to do its part by itself before its user is mailed
 */
public record MeetingMail(
        Smtp smtp, InetSocketAddress unsubscribeBind, Optional<String> unsubscribeUrl, Duration delay) {
    public static final Duration DEFAULT_DELAY = Duration.ofMinutes(2);

    private static final Duration MAX_DELAY = Duration.ofDays(1);
    private static final int MAX_URL = 500;

    public MeetingMail {
        unsubscribeUrl = unsubscribeUrl.map(MeetingMail::checked);
        if (delay.isNegative() || delay.compareTo(MAX_DELAY) > 0) {
            throw new Refusal(
                    Refusal.Code.MALFORMED, "The mail delay must be from 0 to " + MAX_DELAY.toSeconds() + " seconds.");
        }
    }

    /** RFC 8058 asks for HTTPS. The address has no slash at its end. */
    private static String checked(String given) {
        String advice = "The address for unsubscribing is written like https://parley.example.org/unsubscribe."
                + " Only loopback goes without HTTPS.";
        try {
            URI url = new URI(given.strip());
            if (url.getHost() == null
                    || url.getUserInfo() != null
                    || url.getQuery() != null
                    || url.getFragment() != null
                    || url.toASCIIString().length() > MAX_URL
                    || !("https".equals(url.getScheme()) || ("http".equals(url.getScheme()) && isLoopback(url)))) {
                throw new Refusal(Refusal.Code.MALFORMED, advice);
            }
            return url.toASCIIString().replaceFirst("/+$", "");
        } catch (URISyntaxException e) {
            throw new Refusal(Refusal.Code.MALFORMED, advice, e);
        }
    }

    private static boolean isLoopback(URI url) {
        return new Address(url.getHost().replaceAll("^\\[|]$", ""), url.getPort()).isLoopback();
    }
}
