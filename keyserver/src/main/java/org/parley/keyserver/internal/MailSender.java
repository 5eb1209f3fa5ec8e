package org.parley.keyserver.internal;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.parley.keyserver.spi.Smtp;
import org.parley.server.spi.Limit;
import org.parley.server.spi.Monitor;
import org.parley.server.spi.RateLimit;
import org.parley.server.spi.ServerContext;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.pki.Person;
import org.parley.wire.spi.rpc.MailNotice;

/** Sends what is due in the queue. A mail is settled only once the mail server has taken it, so a crash can repeat one. */
public final class MailSender {
    private static final Duration FIRST_RETRY = Duration.ofMinutes(1);
    private static final Duration LONGEST_RETRY = Duration.ofHours(1);
    private static final Duration GIVE_UP = Duration.ofDays(3);

    private final KeyserverStore store;
    private final MailQueue queue;
    private final Subscribers subscribers;
    private final Smtp smtp;
    private final Function<Bytes, String> unsubscribeUrl;
    private final ServerContext site;
    private final RateLimit<UserId> toOne;

    /** {@code unsubscribeUrl} makes a subscriber's link from their token. */
    public MailSender(
            KeyserverStore store,
            MailQueue queue,
            Subscribers subscribers,
            Smtp smtp,
            Function<Bytes, String> unsubscribeUrl,
            ServerContext site) {
        this.store = store;
        this.queue = queue;
        this.subscribers = subscribers;
        this.smtp = smtp;
        this.unsubscribeUrl = unsubscribeUrl;
        this.site = site;
        this.toOne = new RateLimit<>(site, Limit.NOTICES_PER_DAY, Duration.ofDays(1));
    }

    /** One at a time, so that a mail that is withdrawn meanwhile stays unsent. */
    public void sendDue() {
        while (!Thread.currentThread().isInterrupted()) {
            Optional<MailQueue.Waiting> next = queue.next(site.clock().instant());
            if (next.isEmpty()) {
                return;
            }
            handle(next.get());
        }
    }

    private void handle(MailQueue.Waiting mail) {
        Instant now = site.clock().instant();
        Optional<Person> recipient = store.confirmedPerson(mail.key().recipient())
                .filter(person -> subscribers.of(person.id()).wanted());
        if (recipient.isEmpty()) {
            queue.settle(mail.topic(), mail.key());
        } else if (now.isAfter(mail.planned().plus(GIVE_UP))) {
            giveUp(mail);
        } else if (mail.failures() == 0 && !toOne.trySpend(recipient.get().id())) {
            queue.postpone(mail, now.plus(LONGEST_RETRY), 0);
        } else {
            try {
                send(mail, recipient.get());
            } catch (Refusal e) {
                if (e.isTemporary()) {
                    queue.postpone(mail, now.plus(pauseAfter(mail.failures())), mail.failures() + 1);
                } else {
                    giveUp(mail);
                }
                return;
            }
            queue.settle(mail.topic(), mail.key());
            site.monitor().count(Monitor.Event.NOTICE_MAILED);
        }
    }

    /** Of the organiser it names only a confirmed address, so that nobody can have this server send their words. */
    private void send(MailQueue.Waiting mail, Person recipient) {
        Subscribers.Subscriber subscriber = subscribers.of(recipient.id());
        Optional<Person> organiser = mail.organiser().flatMap(store::confirmedPerson);
        MailTexts texts = MailTexts.in(subscriber
                .language()
                .or(() ->
                        organiser.flatMap(person -> subscribers.of(person.id()).language())));
        String reason = reasonFor(mail);
        boolean run = mail.key().kind().isAboutRun();
        String host = store.ownAddress().host();
        String url = unsubscribeUrl.apply(subscriber.token());
        String whose = organiser
                .map(person -> person.id().equals(recipient.id())
                        ? texts.get("organiser.self")
                        : texts.get("organiser", person.email().address()))
                .map(sentence -> sentence + "\n")
                .orElse("");
        smtp.send(
                recipient.email(),
                texts.get(reason + ".subject"),
                String.join(
                                "\n\n",
                                texts.get(reason)
                                        + store.webUrl()
                                                .filter(web -> !run)
                                                .map(web -> "\n" + texts.get("web", web + "/"))
                                                .orElse(""),
                                whose + texts.get(run ? "run_private" : "private"),
                                "-- \n" + texts.get("footer", host, url))
                        + "\n",
                Map.of(
                        // The same on every try, so that mail programs can drop a repeat.
                        "Message-ID",
                        "<" + mail.id().hex() + "@" + host.replace(':', '-') + ">",
                        "Content-Language",
                        texts.language(),
                        "List-Unsubscribe",
                        "<" + url + ">",
                        "List-Unsubscribe-Post",
                        "List-Unsubscribe=One-Click"));
    }

    private String reasonFor(MailQueue.Waiting mail) {
        MailQueue.Key key = mail.key();
        if (key.kind() == MailNotice.Kind.OUTCOME && queue.knowsAnOutcome(mail.topic(), key.recipient())) {
            return "moved";
        }
        return mail.atDeadline() ? "deadline" : key.kind().wireName();
    }

    private void giveUp(MailQueue.Waiting mail) {
        queue.settle(mail.topic(), mail.key());
        site.monitor().count(Monitor.Event.NOTICE_GIVEN_UP);
    }

    private static Duration pauseAfter(int failures) {
        return Collections.min(List.of(FIRST_RETRY.multipliedBy(1L << Math.min(failures, 10)), LONGEST_RETRY));
    }
}
