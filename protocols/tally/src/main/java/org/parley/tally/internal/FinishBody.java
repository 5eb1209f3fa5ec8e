package org.parley.tally.internal;

import java.util.List;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.curve.Point;

/**
 * The body of a finish.
 *
 * @param layers all of them, also those that have been taken off
 * @param members of the quorum, who have finished this closing, up to the sender
 */
@SuppressWarnings("ArrayRecordComponent")
record FinishBody(
        List<LayerKey> layers, List<QuorumMember> members, List<Point> gateBlinds, ClosedSheet sheet, byte[] proof) {
    static FinishBody read(BodyReader in, List<LayerKey> layers, ChainPlan plan, int link) {
        ChainPlan.Stage stage = plan.before(link + 1);
        List<QuorumMember> members = plan.terms()
                .dealtKey()
                .map(dealt -> Lists.<QuorumMember>tabulate(
                        stage.finishes().size(), i -> QuorumMember.read(in, dealt.holders())))
                .orElse(List.of());
        int rows = stage.ladder().winningRungs();
        List<Point> gateBlinds = in.points(rows);
        ClosedSheet sheet = ClosedSheet.read(
                in,
                ClosedSheet.SHARES + members.size(),
                rows,
                ClosedSheet.width(stage.slots().size()));
        return new FinishBody(
                layers,
                members,
                gateBlinds,
                sheet,
                in.take(FinishClaim.proofBytes(
                        rows, sheet.cells(), sheet.columns().size())));
    }

    byte[] encode() {
        List<byte[]> parts = ChainBodies.head(layers);
        members.forEach(member -> parts.add(member.encode()));
        parts.addAll(List.of(Points.encode(gateBlinds), Points.encodeRows(sheet.columns()), proof));
        return Points.join(parts);
    }
}
