package org.parley.client.meeting.internal.state;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.parley.wire.spi.Email;

/**
 * Who has to agree to an epoch, because it gives a second result.
 *
 * @param given for each who has agreed, that entry
 * @param rerunOf the epoch that stands again if one of them turns this one down; without one, the meeting then fails
 * @param abandoned the closings that were revealed and then given up
 */
public record EpochConsent(
        Set<Email> needed, Map<Email, EventOrigin> given, Optional<Epoch> rerunOf, List<RevealedClosing> abandoned) {
    static final EpochConsent NONE = new EpochConsent(Set.of(), Map.of(), Optional.empty(), List.of());

    boolean isLacking() {
        return !given.keySet().containsAll(needed);
    }

    /** Whether that person's answer is in an earlier result that is known, or may become so. */
    boolean binds(Email person) {
        return (rerunOf.isPresent() && needed.contains(person))
                || abandoned.stream().anyMatch(closing -> closing.binds(person));
    }

    EpochConsent givenBy(Email person, EventOrigin origin) {
        return new EpochConsent(needed, Copies.with(given, person, origin), rerunOf, abandoned);
    }

    /** Asks those people too, and everyone anew. */
    EpochConsent askedOf(Collection<Email> people) {
        return new EpochConsent(Copies.with(needed, people), Map.of(), rerunOf, abandoned);
    }

    /** For the next epoch. Unless that is a rerun, who is needed follows from its closing. */
    EpochConsent restarted() {
        return new EpochConsent(rerunOf.isPresent() ? needed : Set.of(), Map.of(), rerunOf, abandoned);
    }

    EpochConsent abandoning(RevealedClosing closing) {
        List<RevealedClosing> more = new ArrayList<>(abandoned);
        more.add(closing);
        return new EpochConsent(needed, given, rerunOf, List.copyOf(more));
    }
}
