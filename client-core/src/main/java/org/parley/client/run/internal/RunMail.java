package org.parley.client.run.internal;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.parley.client.account.internal.Session;
import org.parley.client.channel.internal.Channel;
import org.parley.client.channel.internal.Log;
import org.parley.client.run.RunParty;
import org.parley.client.run.RunStatus;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.pki.Person;
import org.parley.wire.spi.rpc.KeyserverRequest;
import org.parley.wire.spi.rpc.MailNotice;

/** Tells the keyserver whose turn it is in a run, so that it can mail them. It says nothing of what the run is about. */
record RunMail(Session session) {
    /** What happened longer ago is no news, as for a new device that reads all of its old runs. */
    private static final Duration NEWS = Duration.ofDays(7);

    private static final int MOMENT_BITS = 32;

    /** Mail is a help, so this never fails a visit: the next one tries again. */
    void report(Run run, RunStatus status) {
        Channel channel = run.channel();
        Log log = channel.log();
        Instant now = session.clock().instant();
        Duration quiet = Duration.between(log.posts().get(log.head() - 1).time(), now);
        boolean knows = status.state().hasEnded()
                || (run.joining().isPresent() && status.state() != RunStatus.State.NEEDS_PROTOCOL)
                || status.wantedSize().isPresent();
        if (!knows
                || quiet.compareTo(NEWS) > 0
                || run.refills()
                || channel.fault().isPresent()
                || log.members().stream().noneMatch(Person::confirmed)) {
            return;
        }
        List<MailNotice> notices = notices(run, status);
        // Each party knows only whom it waits for itself. So the latest word on a log counts, and a waiting party
        // repeats its own.
        long moment = Math.max(0, quiet.toMillis());
        long repeat =
                status.state() == RunStatus.State.WAITING ? ((long) log.head() << MOMENT_BITS) + quiet.toMinutes() : 0;
        Bytes digest = new Fields()
                .putAll("notices", notices, MailNotice::toFields)
                .put("repeat", repeat)
                .encode()
                .sha256();
        String name = "mail/" + channel.id();
        if (!session.vault().cached(name).equals(Optional.of(digest))) {
            try {
                session.keyserver()
                        .callOnce(new KeyserverRequest.PlanMail(
                                KeyserverRequest.PlanMail.topicOf(channel.id()),
                                channel.generation(),
                                ((long) log.head() << MOMENT_BITS) + moment,
                                status.isMine(),
                                notices,
                                Optional.of(Locale.getDefault().getLanguage())));
                session.vault().cache(name, digest);
            } catch (Refusal e) {
                // Runs go on while the keyserver is away.
            }
        }
    }

    private static List<MailNotice> notices(Run run, RunStatus status) {
        List<MailNotice> notices = new ArrayList<>();
        for (int seat = 0; seat < status.people().size(); seat++) {
            RunParty party = status.people().get(seat);
            boolean needed = !party.isMe()
                    && (status.waitingFor().contains(party.contact())
                            || (seat == 0 && status.wantedSize().isPresent()));
            run.seats().holder(seat).map(Person::id).ifPresent(id -> {
                if (status.state().hasEnded()) {
                    notices.add(notice(MailNotice.Kind.RUN_ENDED, 0, id));
                } else if (party.attendance() == RunParty.Attendance.INVITED) {
                    notices.add(notice(MailNotice.Kind.RUN_INVITED, 0, id));
                } else if (needed) {
                    long turn = run.channel().log().posts().stream()
                            .filter(post -> post.sender().id().equals(id))
                            .count();
                    notices.add(notice(MailNotice.Kind.RUN_NEEDED, turn, id));
                }
            });
        }
        return notices;
    }

    private static MailNotice notice(MailNotice.Kind kind, long occasion, UserId user) {
        return new MailNotice(kind, occasion, Optional.empty(), List.of(user));
    }
}
