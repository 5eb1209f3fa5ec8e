package org.parley.client.meeting.internal.state;

import static java.util.stream.Collectors.joining;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.parley.client.meeting.Method;
import org.parley.client.meeting.Slot;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Email;

/**
 * What went into a closing that somebody has helped to decrypt. The log and each finisher's device keep their own, under one rule.
 *
 * @param terms a digest of the rule, the levels and the slots
 * @param answers for each counted person, what tells their answer from any other
 * @param sealedBy the keyholders who are not known to have finished it
 */
public record RevealedClosing(Bytes terms, Map<Email, String> answers, Set<Email> sealedBy) {
    public static Bytes termsOf(Method method, List<Slot> slots) {
        return Bytes.utf8(method.rule() + "/" + TallyDecision.levelsOf(method) + "/"
                        + slots.stream()
                                .map(slot -> slot.start().toEpochMilli() + "-"
                                        + slot.end().toEpochMilli())
                                .collect(joining("/")))
                .sha256();
    }

    /**
     * Whose consent this closing needs after those. Nobody's if it gives a result that one of them gives, or is the first to differ and
     * lacks only keyholders who have not finished. Otherwise that of everyone in it, and of those in the others whom it leaves out unsealed.
     */
    public Set<Email> needsConsentAfter(List<RevealedClosing> earlier) {
        if (earlier.stream().anyMatch(this::countsTheSameAs)
                || earlier.stream()
                        .allMatch(other -> other.countsTheSameAs(earlier.get(0)) && lacksOnlyUnfinishedOf(other))) {
            return Set.of();
        }
        Set<Email> needed = new LinkedHashSet<>(answers.keySet());
        earlier.forEach(
                other -> other.answers.keySet().stream().filter(other::binds).forEach(needed::add));
        return needed;
    }

    /** Whether a closing without that person could give their answer away, whatever they do. */
    public boolean binds(Email person) {
        return answers.containsKey(person) && !sealedBy.contains(person);
    }

    private boolean countsTheSameAs(RevealedClosing other) {
        return terms.equals(other.terms) && answers.equals(other.answers);
    }

    private boolean lacksOnlyUnfinishedOf(RevealedClosing other) {
        return terms.equals(other.terms)
                && other.answers.entrySet().containsAll(answers.entrySet())
                && other.answers.keySet().stream().filter(other::binds).allMatch(answers::containsKey);
    }
}
