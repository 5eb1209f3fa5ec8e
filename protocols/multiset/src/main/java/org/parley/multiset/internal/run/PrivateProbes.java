package org.parley.multiset.internal.run;

import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.Optional;
import org.parley.api.Party;
import org.parley.crypto.spi.Lists;
import org.parley.multiset.internal.plan.Level;
import org.parley.multiset.internal.plan.Parts;
import org.parley.multiset.internal.plan.Question;
import org.parley.multiset.internal.plan.WorkKind;

/**
 * Tests the readers' candidates for a plain query, so that each reader alone learns which of its own are in the result.
 *
 * <p>A reader posts a ciphertext for each candidate, which is zero for a hit. Its c helpers each multiply that by a random
 * scalar, and send their decryption shares of the sum to the reader only. A coalition with the reader lacks a helper's scalar,
 * so it sees zero or a uniform number. One without the reader lacks a share, and sees nothing. So unlike in {@link Probes}, the
 * reader need not blind or reorder anything.
 */
final class PrivateProbes {
    private final PlanContext session;
    private final Party party;
    private final Level level;
    private final Question question;

    PrivateProbes(PlanContext session, Level level) {
        this.session = session;
        this.party = session.party;
        this.level = level;
        this.question = level.questions().get(0);
    }

    LevelResult open() {
        Lazy<List<Bins.Placed>> slots = new Lazy<>(() -> session.bins.sorted(
                question.candidatesOf(party.index()).map(session::slots).orElse(List.of())));
        boolean reading = session.isAmong(level.readers());
        if (reading) {
            post(slots);
        }
        List<Integer> helped = level.readers().stream()
                .filter(reader -> session.isAmong(helpers(reader)))
                .collect(toList());
        session.effort.of(level, WorkKind.BLIND).spend(Cipher.flatten(Lists.map(helped, this::blind)));
        session.effort
                .of(level, WorkKind.SHARE)
                .spend(Cipher.flatten(
                        Lists.map(helped, reader -> decryption(reader).shares())));
        List<Integer> hits =
                reading ? decryption(party.index()).zeros(session.effort.of(level, WorkKind.READ)) : List.of();
        return new LevelResult(
                () -> List.of(ElementCopy.collect(Lists.map(slots.get(), Bins.Placed::slot), hits.iterator())),
                Optional.empty());
    }

    private void post(Lazy<List<Bins.Placed>> slots) {
        Lazy<Conditions> conditions = new Lazy<>(() -> new Conditions(session, level));
        session.effort
                .of(level, WorkKind.PROBE)
                .spend(session.postInParts(
                        step("probe", party.index()),
                        parts(party.index()),
                        (from, to) -> conditions
                                .get()
                                .test(
                                        Lists.map(
                                                slots.get().subList(from, to),
                                                slot -> new Conditions.Candidate(0, slot)),
                                        false)));
    }

    private List<Runnable> blind(int reader) {
        Parts parts = parts(reader);
        return session.postInParts(
                step("blind", reader),
                parts,
                (from, to) -> session.cipher.blind(party.receive(
                        reader,
                        parts.step(step("probe", reader), from / parts.each()),
                        session.cipher.codec(to - from))));
    }

    private Decryption decryption(int reader) {
        Parts parts = parts(reader);
        return Decryption.forReader(
                session,
                step("decrypt", reader),
                parts,
                reader,
                (from, to) -> session.gatherSum(
                        helpers(reader), parts.step(step("blind", reader), from / parts.each()), to - from));
    }

    private Parts parts(int reader) {
        return session.layout.parts(question.slotsOf(reader), 1, question.terms());
    }

    private List<Integer> helpers(int reader) {
        return session.schedule.settings().helpersOf(reader);
    }

    private String step(String name, int reader) {
        return session.step(level.step() + "/reader-" + reader + "/" + name);
    }
}
