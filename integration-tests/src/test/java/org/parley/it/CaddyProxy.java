package org.parley.it;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.parley.wire.spi.WebUrl;

/**
 * The real Caddy on loopback, with the Caddyfile that operators get. For HTTPS it makes a CA of its own, which nothing but
 * {@link #client} trusts.
 */
final class CaddyProxy implements AutoCloseable {
    private final Path folder;
    private final Processes processes;
    private final Processes.Started caddy;

    /** An address that is free, to give the servers as their {@code --web-url} before Caddy starts. */
    static WebUrl freeUrl(boolean secure) throws IOException {
        Tools.need("caddy");
        return WebUrl.parse((secure ? "https://localhost:" : "http://127.0.0.1:") + Processes.freePort());
    }

    /** The ports are those of the servers' {@code --web}, and of the keyserver's {@code --unsubscribe-listen}. */
    CaddyProxy(Path folder, WebUrl url, int keyserver, List<Integer> relays, int unsubscribe) throws IOException {
        this.folder = folder;
        processes = new Processes(folder);
        ProcessBuilder builder = new ProcessBuilder(
                "caddy",
                "run",
                "--adapter",
                "caddyfile",
                "--config",
                Cli.ROOT.resolve("deploy/Caddyfile").toString());
        builder.environment()
                .putAll(Map.of(
                        "PUBLIC_HOST", url.origin(),
                        "KEYSERVER_WEB", "127.0.0.1:" + keyserver,
                        "RELAYS_WEB",
                                relays.stream().map(port -> "127.0.0.1:" + port).collect(joining(" ")),
                        "UNSUBSCRIBE_WEB", "127.0.0.1:" + unsubscribe,
                        "CADDY_OPTIONS",
                                "admin off\ndefault_bind 127.0.0.1\nauto_https disable_redirects\nlocal_certs\nskip_install_trust",
                        "XDG_DATA_HOME", folder.toString(),
                        "XDG_CONFIG_HOME", folder.toString()));
        try {
            caddy = processes.start(builder).awaitSaying("serving initial configuration");
            if (url.secure()) {
                caddy.awaitSaying("certificate obtained successfully");
            }
        } catch (RuntimeException | AssertionError e) {
            processes.close();
            throw e;
        }
    }

    /** For a proxy that speaks HTTPS. */
    HttpClient client() throws IOException, GeneralSecurityException {
        KeyStore roots = KeyStore.getInstance("PKCS12");
        roots.load(null, null);
        try (InputStream root = Files.newInputStream(folder.resolve("caddy/pki/authorities/local/root.crt"))) {
            roots.setCertificateEntry(
                    "caddy", CertificateFactory.getInstance("X.509").generateCertificate(root));
        }
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(roots);
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(null, trust.getTrustManagers(), null);
        return HttpClient.newBuilder()
                .sslContext(tls)
                .proxy(HttpClient.Builder.NO_PROXY)
                .build();
    }

    String log() throws IOException {
        return Files.readString(caddy.err());
    }

    @Override
    public void close() {
        processes.close();
    }
}
