package org.parley.wire.spi.pki;

import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.Principal;
import java.security.PrivateKey;
import java.security.Provider;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.time.Clock;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509ExtendedKeyManager;
import javax.net.ssl.X509ExtendedTrustManager;
import org.jspecify.annotations.Nullable;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;

/**
 * TLS 1.3 under an installation's own CA.
 *
 * <p>A server is known by its role, not by its host name: the CA issues a role's certificates to nobody else, so
 * clients can follow an installation to a new address.
 */
public final class Tls {
    private static final String[] PROTOCOLS = {"TLSv1.3"};

    private final SSLContext context;
    private final boolean client;

    private Tls(
            Supplier<Optional<Credentials>> own,
            Bytes authority,
            Set<Role> peers,
            Clock clock,
            boolean client,
            Predicate<Certificate> revoked,
            Optional<Provider> provider) {
        this.client = client;
        try {
            context = provider.isPresent()
                    ? SSLContext.getInstance(PROTOCOLS[0], provider.get())
                    : SSLContext.getInstance(PROTOCOLS[0]);
            context.init(
                    new KeyManager[] {new Keys(own)},
                    new TrustManager[] {new Trust(authority, peers, clock, revoked)},
                    null);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This platform lacks TLS 1.3.", e);
        }
    }

    /** For a client that accepts only a {@code server} certified by the CA with that fingerprint. */
    public static Tls client(Bytes authority, Role server, Optional<Credentials> own, Clock clock) {
        return client(authority, server, own, clock, Optional.empty(), certificate -> false);
    }

    /** The same, with TLS from {@code provider} instead of the platform's, and refusing a server that is {@code revoked}. */
    public static Tls client(
            Bytes authority,
            Role server,
            Optional<Credentials> own,
            Clock clock,
            Optional<Provider> provider,
            Predicate<Certificate> revoked) {
        return new Tls(() -> own, authority, EnumSet.of(server), clock, true, revoked, provider);
    }

    /**
     * For a server whose credentials may be renewed while it runs. A client may come without a certificate, so that
     * the server can say in words what needs one; a certificate that is shown must be good.
     */
    public static Tls server(Supplier<Credentials> own, Set<Role> clients, Clock clock) {
        return new Tls(
                () -> Optional.of(own.get()),
                own.get().authority().fingerprint(),
                clients,
                clock,
                false,
                certificate -> false,
                Optional.empty());
    }

    public SSLEngine newEngine() {
        SSLEngine engine = context.createSSLEngine();
        engine.setUseClientMode(client);
        engine.setEnabledProtocols(PROTOCOLS);
        if (!client) {
            engine.setWantClientAuth(true);
        }
        return engine;
    }

    /** Accepts the chain "leaf, CA" for the pinned CA, and nothing else. */
    private static final class Trust extends X509ExtendedTrustManager {
        private final Bytes authority;
        private final Set<Role> roles;
        private final Clock clock;
        private final Predicate<Certificate> revoked;

        Trust(Bytes authority, Set<Role> roles, Clock clock, Predicate<Certificate> revoked) {
            this.revoked = revoked;
            this.authority = authority;
            this.roles = EnumSet.copyOf(roles);
            this.clock = clock;
        }

        private void check(X509Certificate[] chain) throws CertificateException {
            try {
                if (chain.length != 2
                        || !Bytes.of(chain[1].getEncoded()).sha256().equals(authority)) {
                    throw new Refusal(Refusal.Code.UNTRUSTED, "The certificate is from another certificate authority.");
                }
                Certificate leaf = Certificate.of(chain[0]);
                Role expected = roles.contains(leaf.role())
                        ? leaf.role()
                        : roles.iterator().next();
                leaf.issuedBy(Certificate.of(chain[1]), expected).requireValidAt(clock.instant());
                if (revoked.test(leaf)) {
                    throw new Refusal(Refusal.Code.UNTRUSTED, "The operator has revoked its certificate.");
                }
            } catch (Refusal e) {
                throw new CertificateException(e.getMessage(), e);
            }
        }

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String type) throws CertificateException {
            check(chain);
        }

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String type, Socket socket)
                throws CertificateException {
            check(chain);
        }

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String type, SSLEngine engine)
                throws CertificateException {
            check(chain);
        }

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String type) throws CertificateException {
            check(chain);
        }

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String type, Socket socket)
                throws CertificateException {
            check(chain);
        }

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String type, SSLEngine engine)
                throws CertificateException {
            check(chain);
        }

        @Override
        public X509Certificate[] getAcceptedIssuers() {
            return new X509Certificate[0];
        }
    }

    /** Offers the current credentials. Renewal keeps the key, so a chain and a key fetched apart still match. */
    private static final class Keys extends X509ExtendedKeyManager {
        private static final String ALIAS = "parley";

        private final Supplier<Optional<Credentials>> own;

        Keys(Supplier<Optional<Credentials>> own) {
            this.own = own;
        }

        private @Nullable String alias(String... keyTypes) {
            return own.get().isPresent() && Arrays.stream(keyTypes).anyMatch(type -> type.startsWith("EC"))
                    ? ALIAS
                    : null;
        }

        @Override
        public @Nullable String chooseEngineClientAlias(String[] keyTypes, Principal[] issuers, SSLEngine engine) {
            return alias(keyTypes);
        }

        @Override
        public @Nullable String chooseEngineServerAlias(String keyType, Principal[] issuers, SSLEngine engine) {
            return alias(keyType);
        }

        @Override
        public @Nullable String chooseClientAlias(String[] keyTypes, Principal[] issuers, Socket socket) {
            return alias(keyTypes);
        }

        @Override
        public @Nullable String chooseServerAlias(String keyType, Principal[] issuers, Socket socket) {
            return alias(keyType);
        }

        @Override
        public String[] getClientAliases(String keyType, Principal[] issuers) {
            return new String[] {ALIAS};
        }

        @Override
        public String[] getServerAliases(String keyType, Principal[] issuers) {
            return new String[] {ALIAS};
        }

        @Override
        public X509Certificate @Nullable [] getCertificateChain(String alias) {
            return own.get()
                    .map(held -> new X509Certificate[] {
                        held.certificate().x509(), held.authority().x509()
                    })
                    .orElse(null);
        }

        @Override
        public @Nullable PrivateKey getPrivateKey(String alias) {
            return own.get().map(held -> held.key().forTls()).orElse(null);
        }
    }
}
