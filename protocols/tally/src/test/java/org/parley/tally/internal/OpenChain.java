package org.parley.tally.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import org.parley.crypto.spi.Hash;
import org.parley.crypto.spi.Lists;
import org.parley.tally.spi.ChainTerms;
import org.parley.tally.spi.DealtKey;
import org.parley.tally.spi.ProvenTally;
import org.parley.tally.spi.Tally;
import org.parley.tally.spi.TallyAction;
import org.parley.tally.spi.TallyLink;
import org.parley.tally.spi.TallyResult;
import org.parley.tally.spi.TallyRule;
import org.parley.tally.spi.TallyStep;

/** A proven tally with all its secrets and plain answers in view. People count from 0. */
final class OpenChain {
    static final Tally.Parallel IN_ORDER = Lists::tabulate;

    final ChainTerms terms;
    final ProvenTally tally;
    final List<TallyLink> links = new ArrayList<>();
    final Map<Integer, byte[]> secrets = new TreeMap<>();
    final Map<Integer, byte[]> notes = new HashMap<>();
    final List<Integer> slots;
    final List<Integer> fetched = new ArrayList<>();
    private final Map<Integer, Map<Integer, Integer>> standing = new HashMap<>();
    private final Set<Integer> required = new HashSet<>();
    private final Set<Integer> won = new HashSet<>();
    private boolean cut;

    OpenChain(TallyRule rule, int levels, int slots) {
        this(rule, levels, slots, List.of(), "epoch 1");
    }

    OpenChain(TallyRule rule, int levels, int slotCount, List<byte[]> shares, String context) {
        slots = Lists.tabulate(slotCount, slot -> 10 + 3 * slot);
        terms = new ChainTerms(
                rule, levels, slots, shares.stream().findFirst().map(DealtKey::of), context.getBytes(UTF_8));
        tally = new ProvenTally(terms, IN_ORDER);
        shares.forEach(share -> secrets.put(secrets.size(), share));
    }

    static byte[] id(int person) {
        return ("person " + person).getBytes(UTF_8);
    }

    OpenChain keyholder(int person, Integer... ranks) {
        return answer(person, List.of(ranks), false, true);
    }

    OpenChain guest(int person, Integer... ranks) {
        return answer(person, List.of(ranks), false, false);
    }

    OpenChain answer(int person, List<Integer> ranks, boolean isRequired, boolean addsLayer) {
        Optional<byte[]> layer = addsLayer ? Optional.of(ProvenTally.newLayer()) : Optional.empty();
        TallyStep step = tally.answer(links, id(person), ranks, isRequired, layer);
        layer.ifPresent(secret -> secrets.put(person, secret));
        if (isRequired) {
            required.add(person);
        }
        return enter(person, ranks, step);
    }

    OpenChain change(int person, List<Integer> ranks) {
        return enter(person, ranks, tally.change(links, id(person), notes.get(person), ranks));
    }

    OpenChain withdraw(int person) {
        TallyStep step = tally.withdraw(links, id(person), notes.get(person));
        standing.remove(person);
        return append(person, step.action(), step.body());
    }

    OpenChain remove(Integer slot) {
        slots.remove(slot);
        return append(0, new TallyAction.RemoveSlots(Set.of(slot)), new byte[0]);
    }

    /** The closing, or a fallback without these winners too. */
    OpenChain close(Integer... winners) {
        won.addAll(List.of(winners));
        slots.removeAll(won);
        return append(0, new TallyAction.CloseAnswers(won), new byte[0]);
    }

    OpenChain finish(int... people) {
        for (int person : people) {
            TallyStep step = tally.finish(links, id(person), secrets.get(person), Optional.empty());
            append(person, step.action(), step.body());
        }
        return this;
    }

    OpenChain append(int person, TallyAction action, byte[] body) {
        int index = links.size();
        links.add(new TallyLink(
                action, id(person), new Hash("test-entry").add(body).finish(), () -> {
                    fetched.add(index);
                    return body;
                }));
        return this;
    }

    OpenChain dropLast() {
        links.remove(links.size() - 1);
        return this;
    }

    TallyResult read() {
        return tally.read(links, Optional.empty()).orElseThrow();
    }

    boolean stands(int person) {
        return standing.containsKey(person);
    }

    TallyResult plain() {
        List<Integer> scores = Lists.map(slots, this::plainScore);
        int best = Collections.max(scores);
        boolean yeses = terms.rule() == TallyRule.AVAILABILITY && !cut;
        return best == 0
                ? new TallyResult(OptionalInt.empty(), OptionalInt.empty(), List.of())
                : new TallyResult(
                        OptionalInt.of(best / 1000),
                        yeses ? OptionalInt.of(best % 1000) : OptionalInt.empty(),
                        slots.stream().filter(slot -> plainScore(slot) == best).toList());
    }

    /** A thousand times the score, plus the yeses. */
    private int plainScore(int slot) {
        if (required.stream().anyMatch(person -> standing.get(person).get(slot) == 0)) {
            return 0;
        }
        List<Integer> ranks =
                standing.values().stream().map(answer -> answer.get(slot)).toList();
        int coming = ranks.size() - Collections.frequency(ranks, 0);
        return switch (terms.rule()) {
            case MIN -> 1000 * Collections.min(ranks);
            case SUM -> 1000 * ranks.stream().mapToInt(rank -> rank).sum();
            case ATTENDANCE -> 1000 * coming;
            case AVAILABILITY -> 1000 * coming + (cut ? 0 : Collections.frequency(ranks, 2));
        };
    }

    private OpenChain enter(int person, List<Integer> ranks, TallyStep step) {
        Map<Integer, Integer> answer = new HashMap<>();
        slots.forEach(slot -> answer.put(slot, ranks.get(answer.size())));
        standing.put(person, answer);
        cut |= standing.size() > 20;
        notes.put(person, step.note());
        return append(person, step.action(), step.body());
    }
}
