package org.parley.wire.spi;

import static java.util.Objects.requireNonNull;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.parley.wire.Refusal;

/**
 * Where an installation's browser app is.
 *
 * @param secure whether it is reached by HTTPS, as all but loopback must be
 * @param path empty, or with a slash at its start and none at its end
 */
public record WebUrl(boolean secure, Address address, String path) {
    private static final int MAX_LENGTH = 200;
    private static final Pattern SHAPE = Pattern.compile(
            "(https?)://(\\[[0-9a-f:]{2,45}\\]|[a-z0-9.-]+)(:[0-9]{1,5})?((?:/[a-z0-9_~-][a-z0-9._~-]*)*)/*",
            Pattern.CASE_INSENSITIVE);

    public static WebUrl parse(String given) {
        String text = given.trim();
        Matcher match = SHAPE.matcher(text);
        if (text.length() <= MAX_LENGTH && match.matches()) {
            boolean secure = requireNonNull(match.group(1)).equalsIgnoreCase("https");
            String port = match.group(3) != null ? match.group(3) : ":" + defaultPort(secure);
            Address address = Address.parse(requireNonNull(match.group(2)).toLowerCase(Locale.ROOT) + port);
            if (secure || address.isLoopback()) {
                return new WebUrl(secure, address, requireNonNull(match.group(4)));
            }
        }
        throw new Refusal(
                Refusal.Code.MALFORMED,
                "The web address is written like https://parley.example.org, in at most " + MAX_LENGTH
                        + " ASCII characters. Only loopback goes without HTTPS.");
    }

    /** As a browser writes it in the header {@code Origin}. */
    public String origin() {
        String hostAndPort = address.toString();
        return (secure ? "https://" : "http://")
                + (address.port() == defaultPort(secure)
                        ? hostAndPort.substring(0, hostAndPort.lastIndexOf(':'))
                        : hostAndPort);
    }

    private static int defaultPort(boolean secure) {
        return secure ? 443 : 80;
    }

    /** Without a slash at its end. */
    @Override
    public String toString() {
        return origin() + path;
    }
}
