package org.parley.wire.spi.rpc;

import java.time.Clock;
import java.util.Optional;
import java.util.function.Predicate;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.pki.Certificate;
import org.parley.wire.spi.pki.Credentials;
import org.parley.wire.spi.pki.Role;
import org.parley.wire.spi.pki.TlsKey;

/**
 * The two calls by which the ends of a WebSocket show each other their certificates, since a browser has none for TLS.
 *
 * <p>A signature is good for one connection, to one server, from a page of one origin. It does not protect the frames that
 * follow: HTTPS to that origin does.
 */
public final class WebChallenge {
    public static final int NONCE_BYTES = 32;

    private WebChallenge() {}

    /** The first call. */
    public record Begin(Bytes nonce) implements Request<Offer> {
        public static final String OPERATION = "challenge";

        public Begin {
            nonce = nonce.ofLength(NONCE_BYTES, "a nonce");
        }

        public static Begin from(Fields arguments) {
            return new Begin(arguments.bytes("nonce"));
        }

        @Override
        public String operation() {
            return OPERATION;
        }

        @Override
        public Fields arguments() {
            return new Fields().put("nonce", nonce);
        }

        @Override
        public Reply<Offer> reply() {
            return new Reply<>(Offer::toFields, Offer::from);
        }
    }

    /** The server's nonce, and who it claims to be. */
    public record Offer(Bytes nonce, Certificate certificate, Certificate authority) {
        public Offer {
            nonce = nonce.ofLength(NONCE_BYTES, "a nonce");
        }

        public static Offer from(Fields fields) {
            return new Offer(
                    fields.bytes("nonce"),
                    Certificate.parse(fields.bytes("certificate")),
                    Certificate.parse(fields.bytes("authority")));
        }

        public Fields toFields() {
            return new Fields()
                    .put("nonce", nonce)
                    .put("certificate", certificate.encoded())
                    .put("authority", authority.encoded());
        }
    }

    /** The second call, answered by the server's signature. Without a certificate, the signature is empty. */
    public record Prove(Optional<Certificate> certificate, Bytes signature) implements Request<Bytes> {
        public static final String OPERATION = "prove";

        public static Prove from(Fields arguments) {
            return new Prove(
                    arguments.optional("certificate", Fields::bytes).map(Certificate::parse),
                    arguments.bytes("signature"));
        }

        @Override
        public String operation() {
            return OPERATION;
        }

        @Override
        public Fields arguments() {
            return new Fields()
                    .putIfPresent("certificate", certificate, Certificate::encoded)
                    .put("signature", signature);
        }

        @Override
        public Reply<Bytes> reply() {
            return Reply.bytes("signature");
        }
    }

    /** All that both sides sign. Each also signs its own role, so that neither's signature serves as the other's. */
    public record Transcript(String origin, Begin begin, Offer offer, Optional<Certificate> user) {
        public Bytes signedAs(Role signer, TlsKey key) {
            return key.sign(digest(signer));
        }

        public boolean isSignedBy(Certificate signer, Bytes signature) {
            return signer.key().verifies(digest(signer.role()), signature);
        }

        private Bytes digest(Role signer) {
            return Bytes.hash(
                    "web-challenge",
                    Bytes.utf8(signer.wireName()),
                    Bytes.utf8(offer.certificate().role().wireName()),
                    Bytes.utf8(origin),
                    begin.nonce(),
                    offer.nonce(),
                    offer.certificate().encoded(),
                    user.map(Certificate::encoded).orElse(Bytes.EMPTY));
        }
    }

    /**
     * Returns once both sides have accepted each other, or throws a {@link Refusal} and closes the connection.
     *
     * @param fresh a connection on which nothing has been sent
     * @param origin that of the page, as the browser writes it, such as {@code https://parley.example.org}
     * @param authority the fingerprint of the CA that must have certified the server for its role
     * @param revoked tells a server's certificate that must be refused all the same
     */
    public static void authenticate(
            ServerConnection fresh,
            String origin,
            Role server,
            Bytes authority,
            Optional<Credentials> own,
            Predicate<Certificate> revoked,
            Clock clock) {
        try {
            Begin begin = new Begin(Bytes.random(NONCE_BYTES));
            Offer offer = fresh.call(begin);
            requireTrusted(offer, server, authority, revoked, clock);
            Transcript transcript = new Transcript(origin, begin, offer, own.map(Credentials::certificate));
            Bytes signature =
                    own.map(held -> transcript.signedAs(Role.USER, held.key())).orElse(Bytes.EMPTY);
            if (!transcript.isSignedBy(offer.certificate(), fresh.call(new Prove(transcript.user(), signature)))) {
                throw distrust(server, "Its signature is not for this connection.");
            }
        } catch (Refusal e) {
            fresh.close();
            throw e;
        }
    }

    private static void requireTrusted(
            Offer offer, Role server, Bytes authority, Predicate<Certificate> revoked, Clock clock) {
        if (!offer.authority().fingerprint().equals(authority)) {
            throw distrust(server, "The certificate is from another certificate authority.");
        }
        try {
            offer.certificate().issuedBy(offer.authority(), server).requireValidAt(clock.instant());
        } catch (Refusal e) {
            throw distrust(server, e.getMessage());
        }
        if (revoked.test(offer.certificate())) {
            throw distrust(server, "The operator has revoked its certificate.");
        }
    }

    private static Refusal distrust(Role server, String why) {
        return new Refusal(Refusal.Code.UNTRUSTED, "The " + server.wireName() + " is not to be trusted. " + why);
    }
}
