package org.parley.relay.spi;

import com.mongodb.ConnectionString;
import com.mongodb.MongoClientSettings;
import com.mongodb.ReadConcern;
import com.mongodb.ReadPreference;
import com.mongodb.ServerAddress;
import com.mongodb.WriteConcern;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.KeyStoreException;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Address;
import org.parley.wire.spi.PrivateFiles;

/**
 * Where a relay's MongoDB is.
 *
 * @param authority a PEM file with the CA of the database's certificates, if the system does not trust it
 */
public record Mongo(String uri, Optional<Path> authority) {
    private static final String DEFAULT_DATABASE = "parley";
    private static final int PATIENCE_SECONDS = 10;

    public Mongo(String uri) {
        this(uri, Optional.empty());
    }

    /** This, or a refusal that says what is wrong with it. */
    public Mongo checked() {
        settings();
        return this;
    }

    public String database() {
        return Objects.requireNonNullElse(address().getDatabase(), DEFAULT_DATABASE);
    }

    /** Writes are journaled on a majority and reads come from one, whatever the URI says. */
    public MongoClientSettings settings() {
        ConnectionString address = address();
        boolean local = address.getHosts().stream()
                .allMatch(host -> new Address(new ServerAddress(host).getHost(), 1).isLoopback());
        if (!local && address.getSslEnabled() == null && authority.isEmpty()) {
            throw new Refusal(
                    Refusal.Code.MALFORMED,
                    "MongoDB on another machine needs tls=true in its URI. On a network of your own, say tls=false.");
        }
        MongoClientSettings.Builder settings = MongoClientSettings.builder()
                .applyToClusterSettings(cluster -> cluster.serverSelectionTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS))
                .applyToSocketSettings(socket -> socket.readTimeout(3L * PATIENCE_SECONDS, TimeUnit.SECONDS))
                .applyToConnectionPoolSettings(pool -> pool.maxWaitTime(PATIENCE_SECONDS, TimeUnit.SECONDS))
                .applyConnectionString(address)
                .writeConcern(WriteConcern.MAJORITY.withJournal(true).withWTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS))
                .readConcern(ReadConcern.MAJORITY)
                .readPreference(ReadPreference.primary());
        authority
                .map(Mongo::trusting)
                .ifPresent(context ->
                        settings.applyToSslSettings(tls -> tls.enabled(true).context(context)));
        return settings.build();
    }

    private ConnectionString address() {
        try {
            return new ConnectionString(uri);
        } catch (IllegalArgumentException e) {
            // The driver's message may quote the URI, and with it a password.
            throw new Refusal(
                    Refusal.Code.MALFORMED,
                    "That is not a MongoDB URI: expected mongodb://USER:PASSWORD@HOST:PORT/DATABASE, with special characters in the password percent-encoded.");
        }
    }

    private static SSLContext trusting(Path pem) {
        try (InputStream in = Files.newInputStream(pem)) {
            KeyStore anchors = KeyStore.getInstance(KeyStore.getDefaultType());
            anchors.load(null, null);
            for (Certificate certificate :
                    CertificateFactory.getInstance("X.509").generateCertificates(in)) {
                anchors.setCertificateEntry(String.valueOf(anchors.size()), certificate);
            }
            if (anchors.size() == 0) {
                throw new KeyStoreException("It is empty.");
            }
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(anchors);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, trust.getTrustManagers(), null);
            return context;
        } catch (IOException e) {
            throw PrivateFiles.failure("read", pem, e);
        } catch (GeneralSecurityException e) {
            throw new Refusal(Refusal.Code.MALFORMED, pem + " does not hold a certificate in PEM form.", e);
        }
    }

    /** Leaves out the URI, which may hold a password. */
    @Override
    public String toString() {
        return "Mongo[redacted]";
    }
}
