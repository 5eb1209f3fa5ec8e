package org.parley.wire.spi;

import static java.util.Objects.requireNonNull;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.parley.wire.Refusal;

/** Where a server listens, written {@code host:port} or {@code [v6]:port}. */
public record Address(String host, int port) {
    private static final Pattern SHAPE =
            Pattern.compile("(?:\\[([0-9A-Fa-f:.]{2,45})]|([A-Za-z0-9._-]{1,253})):([0-9]{1,5})");

    public static Address parse(String text) {
        Matcher match = SHAPE.matcher(text.trim());
        int port = match.matches() ? Integer.parseInt(requireNonNull(match.group(3))) : 0;
        if (port < 1 || port > 65_535) {
            throw new Refusal(
                    Refusal.Code.MALFORMED, "A server's address must be HOST:PORT, with a port from 1 to 65535.");
        }
        return new Address(requireNonNull(match.group(match.group(1) != null ? 1 : 2)), port);
    }

    /** Whether it names this machine, judged by its spelling alone. */
    public boolean isLoopback() {
        return host.matches("(?i)localhost|127(\\.[0-9]{1,3}){3}|::1");
    }

    @Override
    public String toString() {
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }
}
