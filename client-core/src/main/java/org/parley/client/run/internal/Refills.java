package org.parley.client.run.internal;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.parley.api.Input;
import org.parley.client.account.internal.Directory;
import org.parley.client.account.internal.Session;
import org.parley.client.channel.internal.Channel;
import org.parley.client.channel.internal.Channels;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.ChannelId;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.pki.Certificate;
import org.parley.wire.spi.pki.Person;

/**
 * Repeats a run whose stock is low. The next run's id follows from the last one's, so all of the starter's devices open
 * the same one, and the partner joins no other unasked.
 */
final class Refills {
    private final Session session;
    private final Directory directory;
    private final Channels channels;
    private final Function<Channel, Optional<Run>> runs;

    Refills(Session session, Directory directory, Channels channels, Function<Channel, Optional<Run>> runs) {
        this.session = session;
        this.directory = directory;
        this.channels = channels;
        this.runs = runs;
    }

    /** Whether the next refill, when one is due, will follow this run. */
    boolean isNextAfter(Run run) {
        return run.refills() && !successorOf(run).flatMap(Run::joining).isPresent();
    }

    /** Starts or joins the run that follows a finished one, if that is due. */
    void topUp(Run last) {
        if (!isNextAfter(last) || Deposit.in(last.channel(), session).stream().noneMatch(Deposit::isLow)) {
            return;
        }
        try {
            if (last.roster().get(0).id().equals(session.person().id())) {
                startAfter(last);
            } else {
                successorOf(last)
                        .filter(next -> !next.isHalted() && repeats(next, last))
                        .ifPresent(next -> next.join(Input.of()));
            }
        } catch (Refusal e) {
            // The next run may have come and expired.
            if (e.isTemporary()) {
                throw e;
            }
        }
    }

    private void startAfter(Run last) {
        List<Certificate> others = new ArrayList<>();
        for (Person party : last.roster().subList(1, last.roster().size())) {
            Optional<Certificate> current = directory
                    .lookUp(party.email())
                    .filter(found -> found.person().id().equals(party.id()));
            if (!current.isPresent()) {
                return;
            }
            others.add(current.get());
        }
        RunTerms terms = RunTerms.of(last.protocol(), last.terms().setup());
        channels.open(
                nonceAfter(last),
                terms.toFields(last.protocol()),
                Bytes.of(terms.inputCodec(last.protocol()).encode(Input.of())),
                others);
    }

    private Optional<Run> successorOf(Run last) {
        Channel next = channels.get(ChannelId.of(last.roster().get(0).id(), nonceAfter(last)));
        return next.kind().equals(RunTerms.KIND) ? runs.apply(next) : Optional.empty();
    }

    private static Bytes nonceAfter(Run last) {
        return Bytes.hash("refill", last.channel().id().bytes()).slice(0, ChannelId.LENGTH);
    }

    private static boolean repeats(Run next, Run last) {
        return next.terms().protocol().equals(last.terms().protocol())
                && next.terms().version() == last.terms().version()
                && next.terms().setup().equals(last.terms().setup())
                && parties(next).equals(parties(last));
    }

    private static List<UserId> parties(Run run) {
        return run.roster().stream().map(Person::id).collect(toList());
    }
}
