package org.parley.tally.internal;

import static org.parley.tally.internal.Format.require;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.parley.crypto.spi.curve.Point;
import org.parley.tally.spi.BadLinkException;
import org.parley.tally.spi.DealtKey;
import org.parley.tally.spi.Tally;
import org.parley.tally.spi.TallyAction;

/**
 * Verifies links in chunks. A chunk's equations make one sum, in which a state's points appear once although two steps use
 * them. Only if a chunk fails are its links verified one by one.
 */
public final class ChainVerifier {
    /** A point in a chunk takes about 300 bytes with its scalar. */
    private static final int CHUNK_POINTS = 100_000;

    private final ChainPlan plan;
    private final ChainBodies bodies;
    private final Tally.Parallel parallel;

    public ChainVerifier(ChainPlan plan, Tally.Parallel parallel) {
        this.plan = plan;
        this.bodies = new ChainBodies(plan);
        this.parallel = parallel;
    }

    public ChainPlan plan() {
        return plan;
    }

    public ChainBodies bodies() {
        return bodies;
    }

    /** Throws {@link BadLinkException} for the first bad link from {@code from} up to, but without, {@code to}. */
    public void verify(int from, int to) {
        int start = from;
        while (start < to) {
            Chunk chunk = new Chunk();
            int end = start;
            boolean holds;
            try {
                while (end < to && chunk.sum.size() < CHUNK_POINTS) {
                    chunk.add(end++);
                }
                holds = chunk.sum.isZero(parallel);
            } catch (BadLinkException e) {
                holds = false;
            }
            if (!holds) {
                IntStream.range(start, end).forEach(this::verifyAlone);
                throw new IllegalStateException("A chunk of the chain fails although each of its links holds.");
            }
            start = end;
        }
    }

    /** Verifies only the last links, but if one is bad, looks for an earlier one that is. */
    public void verifyLast(int from, int to) {
        try {
            verify(from, to);
        } catch (BadLinkException e) {
            verify(0, Math.min(from, e.link()));
            throw e;
        }
    }

    public void verifyAlone(int link) {
        Chunk chunk = new Chunk();
        chunk.add(link);
        if (!chunk.sum.isZero(parallel)) {
            throw new BadLinkException(link, "its proof is wrong");
        }
    }

    /** Bodies are fetched outside {@link #blaming}, so that nothing which a fetch throws can blame a link. */
    private final class Chunk {
        final PointSum sum = new PointSum();
        /** Each layer as it was last added to the sum, since every body repeats them. */
        final Map<Integer, byte[]> layersAdded = new HashMap<>();

        void add(int link) {
            TallyAction action = plan.link(link).action();
            if (action instanceof TallyAction.FinishClosing) {
                addFinish(link);
            } else if (action instanceof TallyAction.CloseAnswers) {
                checkFallback(link);
            } else if (!(action instanceof TallyAction.RemoveSlots)) {
                addShift(link);
            }
        }

        private void addShift(int link) {
            Rungs before = bodies.rungsBefore(link);
            List<List<Point>> standing =
                    plan.undoneBy(link) == ChainPlan.NO_LINK ? List.of() : bodies.commitmentsUndoneBy(link);
            ShiftBody body = bodies.shift(link);
            Point key = bodies.keyBefore(link, body.layers());
            ScoreLadder ladder = plan.before(link).ladder();
            ScoreLadder middle = body.withdrawn().isPresent() ? ladder.withoutAnswer() : ladder;
            Optional<Point> layer = plan.addsLayer(link)
                    ? Optional.of(body.layers().get(plan.layerOf(link)).key())
                    : Optional.empty();
            blaming(link, () -> {
                addLayers(body.layers());
                body.withdrawn()
                        .ifPresent(state -> new ShiftClaim(
                                        plan.position(link),
                                        ladder,
                                        middle,
                                        key,
                                        Optional.empty(),
                                        standing,
                                        before,
                                        state.rungs())
                                .relation()
                                .addCheck(state.proof(), sum));
                Rungs between =
                        body.withdrawn().map(ShiftBody.ProvenState::rungs).orElse(before);
                body.entered()
                        .ifPresent(state -> new ShiftClaim(
                                        plan.position(link),
                                        middle,
                                        plan.before(link + 1).ladder(),
                                        key,
                                        layer,
                                        body.commitments(),
                                        between,
                                        state.rungs())
                                .relation()
                                .addCheck(state.proof(), sum));
            });
        }

        private void addFinish(int link) {
            ClosedSheet before = bodies.sheetBefore(link);
            List<QuorumMember> earlier = bodies.membersBefore(link);
            FinishBody body = bodies.finish(link);
            List<Point> keys = bodies.columnKeysBefore(link, body.layers());
            blaming(link, () -> {
                addLayers(body.layers());
                Point own = plan.terms()
                        .dealtKey()
                        .map(dealt -> newMember(dealt, earlier, body.members()).key())
                        .orElseGet(() -> body.layers().get(plan.layerOf(link)).key());
                new FinishClaim(plan.position(link), keys, own, body.gateBlinds(), before, body.sheet())
                        .addCheck(body.proof(), sum);
            });
        }

        private void addLayers(List<LayerKey> layers) {
            for (int layer = 0; layer < layers.size(); layer++) {
                byte[] encoded = layers.get(layer).encode();
                if (!Arrays.equals(encoded, layersAdded.put(layer, encoded))) {
                    layers.get(layer).addCheck(plan, plan.linkOf(layer), sum);
                }
            }
        }

        private void checkFallback(int link) {
            if (link == plan.firstClosing()) {
                return;
            }
            // The result can be read only from finishes that hold.
            if (!sum.isZero(parallel)) {
                throw new BadLinkException(link, "it follows a bad finish");
            }
            List<Integer> winners = ProvenReading.result(bodies, link).winners();
            List<Integer> left = new ArrayList<>(plan.before(link).slots());
            left.removeAll(winners);
            blaming(
                    link,
                    () -> require(
                            !winners.isEmpty()
                                    && left.equals(plan.before(link + 1).slots()),
                            "a fallback must leave out exactly the slots that have won"));
        }
    }

    private static QuorumMember newMember(DealtKey dealt, List<QuorumMember> earlier, List<QuorumMember> members) {
        QuorumMember own = members.get(earlier.size());
        for (int i = 0; i < earlier.size(); i++) {
            require(
                    Arrays.equals(earlier.get(i).encode(), members.get(i).encode()),
                    "it alters the list of those who have finished");
            require(earlier.get(i).number() != own.number(), "its key share has been used already");
        }
        require(own.isListedIn(dealt), "its key is not on the dealer's list");
        return own;
    }

    private static void blaming(int link, Runnable check) {
        try {
            check.run();
        } catch (IllegalArgumentException e) {
            throw new BadLinkException(link, String.valueOf(e.getMessage()));
        }
    }
}
