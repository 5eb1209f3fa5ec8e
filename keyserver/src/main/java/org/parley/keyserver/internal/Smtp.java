package org.parley.keyserver.internal;

import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.io.UnsupportedEncodingException;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.angus.mail.smtp.SMTPAddressFailedException;
import org.parley.wire.Refusal;
import org.parley.wire.internal.Address;
import org.parley.wire.internal.Email;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The operator's mail server. It is reached over verified TLS, unless it is on this machine. */
public final class Smtp {
    private static final Logger LOG = LoggerFactory.getLogger(Smtp.class);
    private static final String PATIENCE_MILLIS = "10000";

    private final Session session;
    private final InternetAddress from;
    private final Optional<Login> login;

    public record Login(String user, String password) {
        @Override
        public String toString() {
            return "Login[redacted]";
        }
    }

    /** {@code url} is {@code smtp://HOST[:587]} for STARTTLS, or {@code smtps://HOST[:465]}. */
    public Smtp(String url, String from, Optional<Login> login) {
        Matcher parts = Pattern.compile("(smtps?)://([A-Za-z0-9._-]+|\\[[0-9A-Fa-f:]+])(?::([0-9]{1,5}))?/?")
                .matcher(url.strip());
        if (!parts.matches()) {
            throw new Refusal(
                    Refusal.Code.MALFORMED,
                    "A mail server is written smtp://HOST:PORT or smtps://HOST:PORT. Its user and password are set apart.");
        }
        boolean implicit = "smtps".equals(parts.group(1));
        Address server = Address.parse(
                parts.group(2) + ":" + Objects.requireNonNullElse(parts.group(3), implicit ? "465" : "587"));
        boolean startTls = !implicit && !server.isLoopback();
        this.from = sender(from);
        this.login = login;
        Properties settings = new Properties();
        settings.putAll(Map.of(
                "mail.from", this.from.getAddress(),
                "mail.smtp.host", server.host(),
                "mail.smtp.port", String.valueOf(server.port()),
                "mail.smtp.ssl.enable", String.valueOf(implicit),
                "mail.smtp.starttls.enable", String.valueOf(startTls),
                "mail.smtp.starttls.required", String.valueOf(startTls),
                "mail.smtp.ssl.checkserveridentity", "true",
                "mail.smtp.connectiontimeout", PATIENCE_MILLIS,
                "mail.smtp.timeout", PATIENCE_MILLIS,
                "mail.mime.allowutf8", "true"));
        this.session = Session.getInstance(settings);
    }

    /** Connects and logs in, so that a wrong setting shows at the start; says what failed, if anything did. */
    Optional<String> trouble() {
        try (Transport transport = connect()) {
            return Optional.empty();
        } catch (MessagingException e) {
            return Optional.of(e.getMessage()
                    + (e.getCause() == null ? "" : " (" + e.getCause().getMessage() + ")"));
        }
    }

    void send(Email to, String subject, String text) {
        try {
            InternetAddress recipient = new InternetAddress();
            recipient.setAddress(to.address());
            recipient.validate();
            MimeMessage message = new MimeMessage(session);
            message.setFrom(from);
            message.setRecipient(Message.RecipientType.TO, recipient);
            message.setSubject(subject, "UTF-8");
            message.setHeader("Auto-Submitted", "auto-generated");
            message.setText(text, "UTF-8");
            message.saveChanges();
            try (Transport transport = connect()) {
                transport.sendMessage(message, message.getAllRecipients());
            }
        } catch (MessagingException e) {
            if (e instanceof AddressException
                    || (e.getCause() instanceof SMTPAddressFailedException refused && refused.getReturnCode() >= 500)) {
                throw new Refusal(
                        Refusal.Code.FORBIDDEN, "No mail can be sent to that address. Check its spelling.", e);
            }
            // The server's own words may quote the address.
            LOG.atWarn().addKeyValue("failure", e.getClass().getSimpleName()).log("A code could not be mailed");
            throw new Refusal(Refusal.Code.UNAVAILABLE, "The server cannot send mail at the moment.", e);
        }
    }

    private Transport connect() throws MessagingException {
        Transport transport = session.getTransport("smtp");
        transport.connect(
                login.map(Login::user).orElse(null), login.map(Login::password).orElse(null));
        return transport;
    }

    private static InternetAddress sender(String from) {
        try {
            InternetAddress parsed = new InternetAddress(from, true);
            return new InternetAddress(parsed.getAddress(), parsed.getPersonal(), "UTF-8");
        } catch (AddressException | UnsupportedEncodingException e) {
            throw new Refusal(Refusal.Code.MALFORMED, "\"" + from + "\" is not a sender like parley@example.org.", e);
        }
    }
}
