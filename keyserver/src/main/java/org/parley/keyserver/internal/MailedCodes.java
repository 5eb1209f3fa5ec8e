package org.parley.keyserver.internal;

import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import org.parley.keyserver.spi.Smtp;
import org.parley.server.spi.Limit;
import org.parley.server.spi.Monitor;
import org.parley.server.spi.RateLimit;
import org.parley.server.spi.ServerContext;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.pki.Person;

/** Confirms addresses. A code belongs to the keys that asked for it, so it is of no use to anyone who reads the mail. */
final class MailedCodes {
    static final Duration LIFE = Duration.ofMinutes(30);
    static final int GUESSES = 5;
    /** A client repeats a request whose answer it has lost, and that should not bring a second mail. */
    static final Duration REPEAT = Duration.ofMinutes(1);

    private static final SecureRandom RANDOM = new SecureRandom();

    private final KeyserverStore store;
    private final Smtp smtp;
    private final ServerContext site;
    private final RateLimit<Email> toOne;
    private final RateLimit<Boolean> inAll;

    MailedCodes(KeyserverStore store, Smtp smtp, ServerContext site) {
        this.store = store;
        this.smtp = smtp;
        this.site = site;
        this.toOne = new RateLimit<>(site, Limit.CODES_PER_HOUR, Duration.ofHours(1));
        this.inAll = new RateLimit<>(site, Limit.MAILS_PER_HOUR, Duration.ofHours(1));
    }

    /** Returns if {@code typed} is the code that was mailed. Without one, mails a code and refuses. */
    void require(Person person, Optional<String> typed, boolean replacing) {
        // A code whose mail did not warn of it must not end an account, so each kind is kept by itself.
        UserId asker = replacing
                ? new UserId(Bytes.hash("replacing", person.id().bytes()).slice(0, UserId.LENGTH))
                : person.id();
        Instant now = site.clock().instant();
        if (typed.isEmpty()) {
            if (!store.hasCode(asker, now.minus(REPEAT), GUESSES)) {
                mail(person, asker, replacing, now);
            }
            throw new Refusal(
                    Refusal.Code.CODE_NEEDED, "A code has been mailed to this address. Register again with it.");
        }
        Bytes expected = store.spendGuess(asker, now.minus(LIFE), GUESSES)
                .orElseThrow(() -> new Refusal(
                        Refusal.Code.CODE_NEEDED,
                        "The code has expired, or was mistyped too often. Register again to get a new one."));
        if (!expected.equals(hash(person, typed.get().replaceAll("[\\s\\p{Z}\\p{Cf}-]", "")))) {
            throw new Refusal(
                    Refusal.Code.CODE_NEEDED, "That is not the code in the latest mail. Check it and try again.");
        }
    }

    private void mail(Person person, UserId asker, boolean replacing, Instant now) {
        toOne.spend(person.email());
        inAll.spend(true);
        String code = String.format(Locale.ROOT, "%08d", RANDOM.nextInt(100_000_000));
        // Nothing in it is chosen by the caller, who could otherwise have this server send their words to anyone.
        smtp.send(person.email(), "Your Parley code", """
                Your code is %1$s %2$s.

                Type it into Parley within %3$d minutes to confirm this address.
                %4$s
                If you have not just asked for it, ignore this mail, and tell the code to nobody.

                Ihr Code ist %1$s %2$s.

                Geben Sie ihn binnen %3$d Minuten in Parley ein, um diese Adresse zu bestätigen.
                %5$s
                Haben Sie ihn nicht gerade angefordert, geben Sie den Code bitte nicht weiter.
                """.formatted(
                        code.substring(0, 4),
                        code.substring(4),
                        LIFE.toMinutes(),
                        replacing
                                ? "That ENDS YOUR PRESENT ACCOUNT on all devices, and gives its meetings to a new one."
                                : "That ends any other account that has it unconfirmed.",
                        replacing
                                ? "Damit ENDET IHR BISHERIGES KONTO auf allen Geräten, und seine Treffen gehen an ein neues."
                                : "Ein anderes Konto, das sie unbestätigt führt, endet damit."));
        store.saveCode(asker, hash(person, code), now, now.minus(LIFE));
        site.monitor().count(Monitor.Event.CODE_MAILED);
    }

    private static Bytes hash(Person person, String code) {
        return Bytes.hash("code", person.id().bytes(), Bytes.utf8(code));
    }
}
