package org.parley.server.spi;

import static org.awaitility.Awaitility.await;
import static org.parley.wire.Refusal.Code.UNTRUSTED;

import io.netty.handler.ssl.SslHandler;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Supplier;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.Test;
import org.parley.wire.spi.Address;
import org.parley.wire.spi.pki.Credentials;
import org.parley.wire.spi.pki.Role;
import org.parley.wire.spi.pki.Tls;
import org.parley.wire.spi.rpc.ServerConnection;
import org.parley.wire.spi.rpc.TlsConnection;

class TlsServerTest extends ServerContract {
    private Tls tls(Optional<Credentials> own) {
        return Tls.client(authority.certificate().fingerprint(), Role.RELAY, own, Clock.systemUTC());
    }

    @Override
    ServerConnection connect(Optional<Credentials> own) {
        return TlsConnection.open(loop, new Address("127.0.0.1", port()), tls(own), Role.RELAY, push -> {});
    }

    @Override
    Raw raw(Optional<Credentials> own) {
        return new Raw(port(), new SslHandler(tls(own).newEngine()));
    }

    @Override
    int port() {
        return server.port();
    }

    @Test
    void aResumedSessionDoesNotOutliveItsCertificate() throws GeneralSecurityException, IOException {
        KeyStore keys = KeyStore.getInstance("PKCS12");
        keys.load(null, null);
        Credentials older = user(authority, Instant.now().minus(Duration.ofDays(300)));
        keys.setKeyEntry("own", older.key().forTls(), new char[0], new X509Certificate[] {
            older.certificate().x509(), older.authority().x509()
        });
        keys.setCertificateEntry("authority", older.authority().x509());
        KeyManagerFactory own = KeyManagerFactory.getInstance("SunX509");
        own.init(keys, new char[0]);
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(keys);
        // The JDK's own client, which resumes sessions with a peer that it can name.
        SSLContext context = SSLContext.getInstance("TLSv1.3");
        context.init(own.getKeyManagers(), trust.getTrustManagers(), null);
        Supplier<SSLEngine> resuming = () -> {
            SSLEngine engine = context.createSSLEngine("127.0.0.1", server.port());
            engine.setUseClientMode(true);
            return engine;
        };
        Raw first = new Raw(port(), new SslHandler(resuming.get()));
        first.call(1, "who");
        await().until(() -> first.received.size() == 1);
        ahead.set(Duration.ofDays(70));
        new Raw(port(), new SslHandler(resuming.get())).isEndedWith(UNTRUSTED, "but the clock says");
    }
}
