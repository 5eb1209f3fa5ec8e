package org.parley.tally.internal;

import static org.parley.tally.internal.Points.CURVE;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.curve.FixedBase;
import org.parley.crypto.spi.curve.Point;
import org.parley.tally.spi.Tally.Parallel;

/** The first visit: each new rung is a fresh encryption of the old rung that the rank selects, or of 0. */
public final class Answering {
    /** Enough for affine additions to share their inversions. */
    private static final int RUNGS_PER_TASK = 256;

    private final TallyTerms terms;
    private final Optional<State> previous;
    private final Optional<BigInteger> layer;
    private final Ladder before;
    private final Ladder after;
    private final FixedBase key;
    private final boolean required;

    /** Leads from {@code previous} to a state with the header {@code next}, adding the secret {@code layer} if any. */
    public Answering(
            TallyTerms terms,
            Optional<State> previous,
            StateHeader next,
            Optional<BigInteger> layer,
            boolean required) {
        this.terms = terms;
        this.previous = previous;
        this.layer = layer;
        this.required = required;
        this.before = terms.ladder(next.answered() - 1, next.required() - (required ? 1 : 0));
        this.after = terms.ladder(next.answered(), next.required());
        this.key = new FixedBase(CURVE, next.key()).expecting(terms.slots() * after.rungs());
    }

    public List<byte[]> body(List<Integer> ranks, Parallel parallel) {
        int tasks = Math.max(1, Math.min(terms.slots(), terms.slots() * after.rungs() / RUNGS_PER_TASK));
        return parallel.map(tasks, task -> step(Span.part(task, tasks, terms.slots()), ranks));
    }

    private byte[] step(Span slots, List<Integer> ranks) {
        List<Integer> sources = new ArrayList<>();
        for (int slot = 0; slot < slots.size(); slot++) {
            for (int score = after.lowest(); score <= after.highest(); score++) {
                int source = before.source(score, ranks.get(slots.from() + slot), required);
                sources.add(source == Ladder.NONE ? Ladder.NONE : slot * before.rungs() + source);
            }
        }
        List<Point> oldA = previous.map(state -> half(state, slots, 0)).orElseGet(() -> start(slots, Point.INFINITY));
        List<Point> oldB =
                previous.map(state -> withLayer(oldA, half(state, slots, 1))).orElseGet(() -> start(slots, Points.G));

        List<BigInteger> randomness = CURVE.randomScalars(sources.size());
        List<Point> a = select(oldA, sources, CURVE.generator().multiply(randomness));
        List<Point> b = select(oldB, sources, key.multiply(randomness));
        List<Point> points = new ArrayList<>();
        for (int from = 0; from < sources.size(); from += after.rungs()) {
            points.addAll(a.subList(from, from + after.rungs()));
            points.addAll(b.subList(from, from + after.rungs()));
        }
        return Points.encode(points);
    }

    /** Before any answer, each slot reaches every rung: (∞, G) encrypts 1 under any key. */
    private List<Point> start(Span slots, Point half) {
        return Collections.nCopies(slots.size() * before.rungs(), half);
    }

    /** Every point is decoded, used or not, or a refusal would tell which ones the ranks select. */
    private List<Point> half(State state, Span slots, int half) {
        List<Point> points = new ArrayList<>();
        for (int slot = slots.from(); slot < slots.to(); slot++) {
            points.addAll(state.points((2 * slot + half) * before.rungs(), before.rungs()));
        }
        return points;
    }

    /** (A, B + x·A) encrypts under PK + x·G what (A, B) encrypts under PK. */
    private List<Point> withLayer(List<Point> a, List<Point> b) {
        return layer.map(secret -> CURVE.add(b, CURVE.multiply(a, secret))).orElse(b);
    }

    /** A rung without a source also costs an addition, so that the work is the same for all ranks. */
    private static List<Point> select(List<Point> old, List<Integer> sources, List<Point> zeros) {
        List<Point> sums = CURVE.add(zeros, Lists.map(sources, source -> old.get(Math.max(source, 0))));
        return Lists.tabulate(sums.size(), i -> sources.get(i) == Ladder.NONE ? zeros.get(i) : sums.get(i));
    }
}
