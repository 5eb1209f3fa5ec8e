package org.parley.tally.internal;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.parley.crypto.spi.curve.Point;

/**
 * The body of an answer, a withdrawal or a change, which is a withdrawal and an answer.
 *
 * @param layers all of them, the sender's new one included
 * @param commitments of the new answer, for each slot and option; a slot's last is G minus the others, and is not sent
 */
record ShiftBody(
        List<LayerKey> layers,
        Optional<ProvenState> withdrawn,
        List<List<Point>> commitments,
        Optional<ProvenState> entered) {
    @SuppressWarnings("ArrayRecordComponent")
    record ProvenState(Rungs rungs, byte[] proof) {
        static ProvenState read(BodyReader in, int slots, ScoreLadder ladder, boolean addsLayer) {
            return new ProvenState(
                    Rungs.read(in, slots, ladder.rungs()),
                    in.take(ShiftClaim.proofBytes(slots, ladder.options(), addsLayer)));
        }
    }

    static ShiftBody read(BodyReader in, List<LayerKey> layers, ChainPlan plan, int link) {
        int slots = plan.before(link).slots().size();
        ScoreLadder after = plan.before(link + 1).ladder();
        Optional<ProvenState> withdrawn = plan.undoneBy(link) == ChainPlan.NO_LINK
                ? Optional.empty()
                : Optional.of(
                        ProvenState.read(in, slots, plan.before(link).ladder().withoutAnswer(), false));
        if (!plan.enters(link)) {
            return new ShiftBody(layers, withdrawn, List.of(), Optional.empty());
        }
        List<List<Point>> commitments = in.rows(slots, after.options() - 1);
        List<Point> lasts = Points.subtract(Collections.nCopies(slots, Points.G), Points.CURVE.sum(commitments));
        for (int slot = 0; slot < slots; slot++) {
            commitments.get(slot).add(lasts.get(slot));
        }
        return new ShiftBody(
                layers, withdrawn, commitments, Optional.of(ProvenState.read(in, slots, after, plan.addsLayer(link))));
    }

    /** The state that the step leaves. */
    Rungs rungs() {
        return entered.orElseGet(withdrawn::get).rungs();
    }

    byte[] encode() {
        List<byte[]> parts = ChainBodies.head(layers);
        withdrawn.ifPresent(state -> parts.addAll(List.of(state.rungs().encode(), state.proof())));
        commitments.forEach(slot -> parts.add(Points.encode(slot.subList(0, slot.size() - 1))));
        entered.ifPresent(state -> parts.addAll(List.of(state.rungs().encode(), state.proof())));
        return Points.join(parts);
    }
}
