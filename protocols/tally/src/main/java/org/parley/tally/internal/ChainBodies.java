package org.parley.tally.internal;

import static org.parley.tally.internal.Format.require;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.parley.crypto.spi.Hash;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.curve.Point;
import org.parley.tally.spi.BadLinkException;
import org.parley.tally.spi.TallyAction;

/**
 * Fetches and decodes a chain's bodies, keeps the last few, and finds in them what a link builds on. It verifies no proof. A
 * malformed body throws {@link BadLinkException}.
 */
public final class ChainBodies {
    private static final byte VERSION = 2;
    /** A step's own body, the one before it, and that of the answer which it takes back. */
    private static final int KEPT = 3;

    private final ChainPlan plan;
    private final Map<Integer, Object> decoded = new LinkedHashMap<>(KEPT + 1, 1, true);

    ChainBodies(ChainPlan plan) {
        this.plan = plan;
    }

    /** The parts that every body starts with. */
    static List<byte[]> head(List<LayerKey> layers) {
        List<byte[]> parts = new ArrayList<>(List.of(new byte[] {VERSION}));
        layers.forEach(layer -> parts.add(layer.encode()));
        return parts;
    }

    public byte[] commitmentsHash(int link, List<Integer> slots) {
        if (!plan.enters(link) || !plan.before(link).slots().containsAll(slots)) {
            throw new IllegalArgumentException("Link " + link + " is no answer to these slots.");
        }
        // Decoding the body's points would cost as much as verifying it.
        ChainPlan.Stage before = plan.before(link);
        long withdrawal = plan.undoneBy(link) == ChainPlan.NO_LINK
                ? 0
                : ChainLimits.shiftBytes(
                        before.ladder().withoutAnswer(), before.slots().size(), false);
        int start = (int) (ChainLimits.headBytes(plan.before(link + 1).layers()) + withdrawal);
        int width = (before.ladder().options() - 1) * Points.BYTES;
        byte[] body = plan.link(link).body().get();
        Hash hash = new Hash("tally-commitments");
        for (int slot : slots) {
            int from = start + before.slots().indexOf(slot) * width;
            hash.add(Arrays.copyOfRange(body, from, from + width));
        }
        return hash.finish();
    }

    ChainPlan plan() {
        return plan;
    }

    ShiftBody shift(int link) {
        return (ShiftBody) body(link);
    }

    FinishBody finish(int link) {
        return (FinishBody) body(link);
    }

    /** The latest state of the answers, with the slots that are left. */
    Rungs rungsBefore(int link) {
        ChainPlan.Stage stage = plan.before(link);
        int last = stage.lastShift();
        if (last == ChainPlan.NO_LINK) {
            return Rungs.start(stage.slots().size(), stage.ladder().rungs());
        }
        Rungs rungs = shift(last).rungs();
        return new Rungs(
                select(rungs.a(), last, stage.slots()), select(rungs.b(), last, stage.slots()), rungs.digest());
    }

    /** Those of the standing answer that a link takes back. */
    List<List<Point>> commitmentsUndoneBy(int link) {
        int answer = plan.undoneBy(link);
        return select(shift(answer).commitments(), answer, plan.before(link).slots());
    }

    ClosedSheet sheetBefore(int link) {
        return lastFinish(link)
                .map(FinishBody::sheet)
                .orElseGet(() ->
                        ClosedSheet.closing(rungsBefore(link), plan.before(link).ladder()));
    }

    List<QuorumMember> membersBefore(int link) {
        return lastFinish(link).map(FinishBody::members).orElse(List.of());
    }

    List<LayerKey> layersBefore(int link) {
        int last = plan.before(link).lastShift();
        return lastFinish(link)
                .map(FinishBody::layers)
                .orElseGet(() ->
                        last == ChainPlan.NO_LINK ? List.of() : shift(last).layers());
    }

    /** PK before a link: the dealt key, or the sum of those of {@code layers} that have been added and not taken off. */
    Point keyBefore(int link, List<LayerKey> layers) {
        if (plan.terms().dealtKey().isPresent()) {
            return Points.CURVE.decode(plan.terms().dealtKey().get().key());
        }
        ChainPlan.Stage stage = plan.before(link);
        Set<Integer> off = new HashSet<>(Lists.map(stage.finishes(), plan::layerOf));
        return Points.sum(Lists.tabulate(
                stage.layers(),
                layer ->
                        off.contains(layer) ? Point.INFINITY : layers.get(layer).key()));
    }

    /** The key of each column of {@link #sheetBefore}. */
    List<Point> columnKeysBefore(int link, List<LayerKey> layers) {
        List<Point> keys = new ArrayList<>(List.of(Points.G, keyBefore(link, layers)));
        keys.addAll(Lists.map(membersBefore(link), QuorumMember::key));
        return keys;
    }

    private Optional<FinishBody> lastFinish(int link) {
        return plan.before(link).finishes().isEmpty() ? Optional.empty() : Optional.of(finish(link - 1));
    }

    /** Of a body's rows, those of these slots. */
    private List<List<Point>> select(List<List<Point>> rows, int link, List<Integer> slots) {
        List<Integer> all = plan.before(link).slots();
        return all.equals(slots) ? rows : Lists.map(slots, slot -> rows.get(all.indexOf(slot)));
    }

    private Object body(int link) {
        Object body = decoded.get(link);
        if (body == null) {
            if (decoded.size() == KEPT) {
                decoded.remove(decoded.keySet().iterator().next());
            }
            body = decode(link, plan.link(link).body().get());
            decoded.put(link, body);
        }
        return body;
    }

    private Object decode(int link, byte[] bytes) {
        try {
            require(
                    bytes.length == plan.bodyBytes(link),
                    "it has " + bytes.length + " bytes instead of " + plan.bodyBytes(link));
            BodyReader in = new BodyReader(bytes);
            require(in.take(1)[0] == VERSION, "it is not of format " + VERSION);
            List<LayerKey> layers = Lists.tabulate(plan.before(link + 1).layers(), layer -> LayerKey.read(in));
            return plan.link(link).action() instanceof TallyAction.FinishClosing
                    ? FinishBody.read(in, layers, plan, link)
                    : ShiftBody.read(in, layers, plan, link);
        } catch (IllegalArgumentException e) {
            throw new BadLinkException(link, String.valueOf(e.getMessage()));
        }
    }
}
