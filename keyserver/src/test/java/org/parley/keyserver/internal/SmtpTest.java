package org.parley.keyserver.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.mail.internet.InternetAddress;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.net.InetAddress;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.parley.keyserver.spi.Smtp;
import org.parley.wire.spi.Email;
import org.subethamail.smtp.MessageHandler;
import org.subethamail.smtp.RejectException;
import org.subethamail.smtp.internal.server.BaseCommand;
import org.subethamail.smtp.server.SMTPServer;
import org.subethamail.smtp.server.Session;
import org.subethamail.wiser.Wiser;

/** Against a real mail server, which offers neither AUTH nor SMTPUTF8. */
class SmtpTest {
    private static final Email ADA = new Email("ada@example.org");

    private final Wiser inbox = Wiser.create(onLoopback());
    private SMTPServer server = inbox.getServer();

    private static SMTPServer.Builder onLoopback() {
        return SMTPServer.port(0).bindAddress(InetAddress.getLoopbackAddress());
    }

    private Smtp start(Optional<Smtp.Login> login) {
        server.getCommandHandler().addCommand(new BaseCommand("EHLO", "Offers no extension but 8BITMIME.") {
            @Override
            public void execute(String line, Session session) throws IOException {
                session.setHelo("client");
                session.sendResponse("250-localhost\r\n250 8BITMIME");
            }
        });
        server.start();
        return new Smtp("smtp://127.0.0.1:" + server.getPortAllocated(), "Ruderklub Köln <parley@example.org>", login);
    }

    @AfterEach
    void stop() {
        server.stop();
    }

    @ParameterizedTest
    @CsvSource({
        "554, 5.7.1 <ada@example.org>: Relay access denied, 554 5.7.1, 554 5.7.1. Tell the server's operator",
        "553, 5.1.8 Sender address rejected, 553 5.1.8, Tell the server's operator",
        "550, relay not permitted, 550, 'If the address is spelled right, tell'",
        "550, 5.1.1 <ada@example.org>: User unknown, 550 5.1.1, Check its spelling",
        "450, 4.2.0 Greylisted, 450 4.2.0, at the moment"
    })
    void aRefusedRecipientIsLoggedAndBlamedOnWhoeverCanMendIt(int code, String words, String logged, String told) {
        server = onLoopback()
                .messageHandlerFactory(context -> new MessageHandler() {
                    @Override
                    public void from(String sender) {}

                    @Override
                    public void recipient(String recipient) throws RejectException {
                        throw new RejectException(code, words);
                    }

                    @Override
                    public String data(InputStream data) {
                        throw new AssertionError();
                    }

                    @Override
                    public void done() {}
                })
                .build();
        Smtp smtp = start(Optional.empty());
        PrintStream err = System.err;
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        System.setErr(new PrintStream(log, true, UTF_8));
        try {
            assertThatThrownBy(() -> smtp.send(ADA, "Code", "1")).hasMessageContaining(told);
        } finally {
            System.setErr(err);
        }

        assertThat(log.toString(UTF_8))
                .contains("could not be mailed", "status=" + logged)
                .doesNotContain("ada@");
    }

    @Test
    void aConfiguredLogInIsNeverSkipped() {
        Smtp smtp = start(Optional.of(new Smtp.Login("parley", "hunter2")));

        assertThat(smtp.trouble().orElseThrow()).contains("offers no log-in");
        assertThatThrownBy(() -> smtp.send(ADA, "Code", "1")).hasMessageContaining("offers no log-in");
        assertThat(inbox.getMessages()).isEmpty();
    }

    @Test
    void nothingButAsciiGoesToAServerWithoutSmtpUtf8() throws Exception {
        Smtp smtp = start(Optional.empty());

        smtp.send(ADA, "Grüße", "Bestätigen Sie 李");
        assertThatThrownBy(() -> smtp.send(new Email("zoë@example.org"), "Code", "1"))
                .hasMessageContaining("SMTPUTF8");

        assertThat(inbox.getMessages()).hasSize(1);
        assertThat(new String(inbox.getMessages().get(0).getData(), UTF_8)).isASCII();
        assertThat(((InternetAddress)
                                inbox.getMessages().get(0).getMimeMessage().getFrom()[0])
                        .getPersonal())
                .isEqualTo("Ruderklub Köln");
    }
}
