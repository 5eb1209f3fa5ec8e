package org.parley.keyserver.internal;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.parley.server.spi.Limit;
import org.parley.server.spi.RateLimit;
import org.parley.server.spi.ServerContext;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.rpc.KeyserverRequest;
import org.parley.wire.spi.rpc.MailNotice;

/** Keeps the queue in step with what members' apps say that their meetings call for. */
public final class MailPlanner {
    private final KeyserverStore store;
    private final MailQueue queue;
    private final Subscribers subscribers;
    private final Duration delay;
    private final Clock clock;
    private final RateLimit<UserId> planned;

    public MailPlanner(
            KeyserverStore store, MailQueue queue, Subscribers subscribers, Duration delay, ServerContext site) {
        this.store = store;
        this.queue = queue;
        this.subscribers = subscribers;
        this.delay = delay;
        this.clock = site.clock();
        this.planned = new RateLimit<>(site, Limit.NOTICES_PLANNED_PER_DAY, Duration.ofDays(1));
    }

    /** Every member may send the same plan, by whichever relay they have read the log. Only the first changes the queue. */
    void plan(UserId caller, KeyserverRequest.PlanMail plan) {
        Bytes topic = plan.topic();
        Map<MailQueue.Key, MailNotice> wanted = new LinkedHashMap<>();
        for (MailNotice notice : plan.notices()) {
            notice.users()
                    .forEach(user -> wanted.put(new MailQueue.Key(user, notice.kind(), notice.occasion()), notice));
        }
        store.transaction(() -> {
            plan.language().ifPresent(language -> subscribers.setLanguage(caller, language));
            if (!queue.knows(topic)) {
                planned.spend(caller);
            }
            if (queue.advance(topic, plan.generation(), plan.asOf(), clock.instant())) {
                replace(caller, topic, wanted);
            }
            if (plan.organising()) {
                queue.setOrganiser(topic, caller);
            }
            wanted.keySet().stream()
                    .filter(key -> key.recipient().equals(caller) && key.kind().isNews())
                    .forEach(key -> queue.settle(topic, key));
        });
    }

    private void replace(UserId caller, Bytes topic, Map<MailQueue.Key, MailNotice> wanted) {
        Set<MailQueue.Key> known = new HashSet<>(queue.keysOf(topic));
        known.stream().filter(key -> !wanted.containsKey(key)).forEach(key -> queue.withdraw(topic, key));
        wanted.forEach((key, notice) -> {
            if (known.contains(key)) {
                if (notice.deadline().isEmpty()) {
                    queue.bringForward(topic, key, dueTime(notice));
                }
            } else if (mayReach(key.recipient(), notice)) {
                planned.spend(caller);
                queue.add(topic, key, dueTime(notice), notice.deadline().isPresent());
            }
        });
    }

    /** Someone may confirm their address before a deadline. Sending checks that they have. */
    private boolean mayReach(UserId recipient, MailNotice notice) {
        return notice.deadline().isPresent()
                ? store.account(recipient).isPresent()
                : store.confirmedPerson(recipient).isPresent();
    }

    /** An invitation or a reminder is for the person, whom their app cannot stand in for. */
    private Instant dueTime(MailNotice notice) {
        Instant now = clock.instant();
        boolean atOnce = notice.kind() == MailNotice.Kind.INVITED
                || notice.kind() == MailNotice.Kind.REMINDED
                || notice.kind() == MailNotice.Kind.RUN_INVITED;
        return notice.deadline().filter(now::isBefore).orElse(now).plus(atOnce ? Duration.ZERO : delay);
    }
}
