package org.parley.client.run.internal;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.parley.client.text.spi.Texts;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.ChannelId;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.pki.Person;

/**
 * The runs that start one another again.
 *
 * @param runs finds one of the user's runs by its id
 */
record Restarts(Function<ChannelId, Optional<Run>> runs) {
    /** The next run's id follows from the last one's, so a second try or a second device opens no second run. */
    static Bytes nonceAfter(Run last) {
        return Bytes.hash("restart", last.channel().id().bytes()).slice(0, ChannelId.LENGTH);
    }

    Optional<Run> after(Run last) {
        return runs.apply(idAfter(last));
    }

    /** The run that this one starts again, if the user was in it. */
    Optional<Run> before(Run run) {
        return run.terms()
                .replaces()
                .filter(id -> id.matches("[0-9a-f]{" + 2 * ChannelId.LENGTH + "}"))
                .flatMap(id -> runs.apply(new ChannelId(Bytes.fromHex(id))))
                .filter(earlier -> idAfter(earlier).equals(run.channel().id()));
    }

    /** Whether people may still come: to this run, or to the one that has taken its place. */
    boolean isInviting(Run run) {
        return run.isHalted()
                ? after(run).map(this::isInviting).orElseGet(run::isBeingRestarted)
                : !run.seats().isSettled();
    }

    /** Refuses to follow {@code last} with a run among these addresses if the two results could give away an input. */
    void requireNobodyExposed(Run last, List<Email> staying) {
        for (Person person : last.roster()) {
            Texts.require(
                    staying.contains(person.email()) || !last.mayHaveRevealed(person),
                    "run.second-result",
                    person.email());
        }
        before(last).ifPresent(earlier -> requireNobodyExposed(earlier, staying));
    }

    private static ChannelId idAfter(Run last) {
        return ChannelId.of(last.roster().get(0).id(), nonceAfter(last));
    }
}
