package org.parley.tally.internal;

import static org.parley.tally.internal.Points.CURVE;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.parley.api.ProtocolFault;
import org.parley.crypto.Term;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.curve.Point;
import org.parley.crypto.spi.elgamal.ElGamal;
import org.parley.crypto.spi.threshold.Shamir;
import org.parley.crypto.spi.threshold.ThresholdShare;
import org.parley.tally.internal.StateHeader.Holder;

/** One person's share of the key that was dealt for a tally with a quorum. */
public record QuorumShare(Point dealtKey, int number, BigInteger secret) {
    /** A fault here is this device's or the dealer's, so it blames no participant. */
    public static QuorumShare read(byte[] encoded, int quorum) {
        try {
            ThresholdShare<Point> share = new ElGamal().readShare(encoded);
            if (share.seat().threshold() != quorum) {
                throw new ProtocolFault("The key share was dealt for a quorum of "
                        + share.seat().threshold() + ", not " + quorum + ".");
            }
            return new QuorumShare(
                    CURVE.decode(share.key().encoded()), share.seat().party(), share.secret());
        } catch (IllegalArgumentException e) {
            throw new ProtocolFault("The key share does not suit a tally: " + e.getMessage());
        }
    }

    /** The holders who have finished, and this one behind them. */
    public List<Holder> after(List<Holder> earlier) {
        if (earlier.stream().anyMatch(holder -> holder.number() == number)) {
            throw new ProtocolFault("This key share has been used to finish already.");
        }
        List<Holder> holders = new ArrayList<>(earlier);
        holders.add(new Holder(number, Points.timesG(secret)));
        return holders;
    }

    /** A full quorum's Lagrange coefficients, checked to combine its keys into the dealt one. */
    public List<BigInteger> weights(List<Holder> quorum) {
        List<BigInteger> weights = Shamir.lagrange(
                Lists.map(quorum, Holder::number),
                (above, below) ->
                        above.multiply(below.modInverse(CURVE.order())).mod(CURVE.order()));
        List<Term<Point>> keys = Lists.tabulate(
                quorum.size(), i -> new Term<>(weights.get(i), quorum.get(i).key()));
        if (!CURVE.combine(List.of(keys)).get(0).equals(dealtKey)) {
            throw new ProtocolFault("The finishers' key shares do not add up to the dealt key: one of them is wrong.");
        }
        return weights;
    }

    @Override
    public String toString() {
        return "Share[redacted]";
    }
}
