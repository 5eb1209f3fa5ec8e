package org.parley.cli.internal.server;

import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.parley.api.BadInputException;
import org.parley.keyserver.spi.Keyserver;
import org.parley.keyserver.spi.MeetingMail;
import org.parley.keyserver.spi.Smtp;
import org.parley.wire.spi.Address;
import picocli.CommandLine.Option;

/** The flags for mail about meetings. */
final class MeetingMailOptions {
    private static final int ABOVE_KEYSERVER = 2;

    @Option(
            names = "--unsubscribe-url",
            paramLabel = "URL",
            description = "Mail people about their meetings. The HTTPS address that leads to --unsubscribe-listen.")
    @Nullable
    String url;

    @Option(
            names = "--unsubscribe-listen",
            paramLabel = "[HOST:]PORT",
            description =
                    "Serve the page for unsubscribing over HTTP there. Default: loopback, the keyserver's port + 2.")
    @Nullable
    String listen;

    @Option(
            names = "--mail-delay",
            paramLabel = "SECONDS",
            description = "How long an app has to do its part before its user is mailed. Default: 120.")
    @Nullable
    Integer delay;

    /** No mail goes out without a link for unsubscribing that works, and only on loopback is that known unasked. */
    Keyserver.Settings addTo(Keyserver.Settings keys) {
        Optional<Smtp> smtp = keys.admission().mail();
        if (smtp.isEmpty() || (url == null && !isLocal(keys))) {
            if (url != null || listen != null || delay != null) {
                throw new BadInputException(
                        smtp.isEmpty()
                                ? "There are settings for mail, but no mail server. Set smtp too."
                                : "Mail about meetings needs unsubscribe-url. Set that too.");
            }
            return keys;
        }
        int port = keys.bind().getPort();
        InetSocketAddress bind = listen != null
                ? ServerCommand.pageAddress("--unsubscribe-listen", listen)
                : ListenOptions.address("--unsubscribe-listen", "127.0.0.1", port == 0 ? 0 : port + ABOVE_KEYSERVER);
        return keys.with(Optional.of(new MeetingMail(
                smtp.get(),
                bind,
                Optional.ofNullable(url),
                delay == null ? MeetingMail.DEFAULT_DELAY : Duration.ofSeconds(delay))));
    }

    private static boolean isLocal(Keyserver.Settings keys) {
        return keys.publicHost()
                .map(host -> new Address(host, keys.bind().getPort()).isLoopback())
                .orElseGet(keys.bind().getAddress()::isLoopbackAddress);
    }
}
