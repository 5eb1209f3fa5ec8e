package org.parley.keyserver.spi;

import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.internet.AddressException;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.io.UnsupportedEncodingException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.angus.mail.smtp.SMTPAddressFailedException;
import org.eclipse.angus.mail.smtp.SMTPTransport;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Address;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.RefusalReason;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The operator's mail server. It is reached over verified TLS, unless it is on this machine. */
public final class Smtp {
    private static final Logger LOG = LoggerFactory.getLogger(Smtp.class);
    private static final String PATIENCE_MILLIS = "10000";
    private static final Pattern STATUS = Pattern.compile("\\d{3}([ -]\\d\\.\\d{1,3}\\.\\d{1,3})?");
    /** RFC 3463's codes for a bad destination. Without one, 550 is also how servers refuse to relay. */
    private static final Pattern BAD_MAILBOX = Pattern.compile("5\\d\\d 5\\.1\\.(1|2|3|6|10)");

    private final Session session;
    private final Session international;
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
                "mail.smtp.timeout", PATIENCE_MILLIS));
        this.session = Session.getInstance(settings);
        // With this, every header goes out as raw UTF-8, so it is only for addresses that cannot do without.
        Properties utf8 = new Properties();
        utf8.putAll(settings);
        utf8.put("mail.mime.allowutf8", "true");
        this.international = Session.getInstance(utf8);
    }

    /** Connects and logs in, so that a wrong setting shows at the start; says what failed, if anything did. */
    public Optional<String> trouble() {
        try (Transport transport = connect(!isAscii(from.getAddress()))) {
            return Optional.empty();
        } catch (MessagingException e) {
            return Optional.of(e.getMessage()
                    + (e.getCause() == null ? "" : " (" + e.getCause().getMessage() + ")"));
        }
    }

    public void send(Email to, String subject, String text) {
        send(to, subject, text, Map.of());
    }

    /** {@code headers} go out as they are, so they must hold nobody's words. */
    public void send(Email to, String subject, String text, Map<String, String> headers) {
        try {
            InternetAddress recipient = new InternetAddress();
            recipient.setAddress(to.address());
            recipient.validate();
            boolean needsUtf8 = !isAscii(to.address() + from.getAddress());
            MimeMessage message = new MimeMessage(needsUtf8 ? international : session);
            message.setFrom(from);
            message.setRecipient(Message.RecipientType.TO, recipient);
            message.setSubject(subject, "UTF-8");
            message.setHeader("Auto-Submitted", "auto-generated");
            message.setText(text, "UTF-8");
            message.saveChanges();
            // Only now, since saving makes up a Message-ID.
            for (Map.Entry<String, String> header : headers.entrySet()) {
                message.setHeader(header.getKey(), header.getValue());
            }
            try (Transport transport = connect(needsUtf8)) {
                transport.sendMessage(message, message.getAllRecipients());
            }
        } catch (MessagingException e) {
            throw explain(e);
        }
    }

    /** Blames the address only where the mail server does. All else is for the operator to mend. */
    private Refusal explain(MessagingException e) {
        String status = statusOf(e);
        boolean addressee = e.getCause() instanceof SMTPAddressFailedException;
        LOG.atWarn()
                .addKeyValue(
                        "failure",
                        e instanceof MissingExtension
                                ? e.getMessage()
                                : e.getClass().getSimpleName())
                .addKeyValue("status", status)
                .log("A message could not be mailed");
        if (e instanceof AddressException
                || (addressee && BAD_MAILBOX.matcher(status).matches())) {
            return RefusalReason.NO_MAILBOX.of(
                    new Refusal(Refusal.Code.FORBIDDEN, "No mail can be sent to that address. Check its spelling.", e));
        }
        if (e instanceof MissingExtension || (addressee && status.startsWith("5"))) {
            String reason = e instanceof MissingExtension ? e.getMessage() : "It answers " + status + ".";
            String advice = addressee && status.length() == 3 ? " If the address is spelled right, tell" : " Tell";
            return RefusalReason.MAIL_REFUSED.of(
                    new Refusal(
                            Refusal.Code.FORBIDDEN,
                            "This installation's mail server does not take mail for that address. " + reason + advice
                                    + " the server's operator.",
                            e),
                    status);
        }
        return RefusalReason.MAIL_DOWN.of(
                new Refusal(Refusal.Code.UNAVAILABLE, "The server cannot send mail at the moment.", e));
    }

    /** The codes of the mail server's reply, such as "554 5.7.1", without its words, which may quote the address. */
    private static String statusOf(MessagingException e) {
        Matcher codes = STATUS.matcher(String.valueOf(
                (e.getCause() instanceof SMTPAddressFailedException refused ? refused : e).getMessage()));
        return codes.lookingAt() ? codes.group().replace('-', ' ') : "";
    }

    private Transport connect(boolean needsUtf8) throws MessagingException {
        SMTPTransport transport = (SMTPTransport) (needsUtf8 ? international : session).getTransport("smtp");
        transport.connect(
                login.map(Login::user).orElse(null), login.map(Login::password).orElse(null));
        // The library goes on without either.
        if (login.isPresent() && !transport.supportsExtension("AUTH") && !transport.supportsExtension("AUTH=LOGIN")) {
            transport.close();
            throw new MissingExtension("It offers no log-in (AUTH), though one is configured.");
        }
        if (needsUtf8 && !transport.supportsExtension("SMTPUTF8")) {
            transport.close();
            throw new MissingExtension("It takes only addresses in ASCII (no SMTPUTF8).");
        }
        return transport;
    }

    private static boolean isAscii(String text) {
        return StandardCharsets.US_ASCII.newEncoder().canEncode(text);
    }

    private static final class MissingExtension extends MessagingException {
        MissingExtension(String message) {
            super(message);
        }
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
