package org.parley.tally.internal;

import static org.parley.tally.internal.Points.CURVE;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.parley.api.ProtocolFault;
import org.parley.crypto.spi.curve.Point;
import org.parley.crypto.spi.elgamal.ElGamal;
import org.parley.crypto.spi.threshold.Roster;
import org.parley.crypto.spi.threshold.ThresholdShare;
import org.parley.tally.spi.DealtKey;

/** The holder of the share f(number) of a dealt key: that share times G, and its path in the dealer's hash tree. */
public final class QuorumMember {
    private final int number;
    private final Point key;
    private final byte[] path;

    QuorumMember(int number, Point key, byte[] path) {
        this.number = number;
        this.key = key;
        this.path = path;
    }

    public static DealtKey dealtKey(byte[] keyShare) {
        ThresholdShare<Point> share = share(keyShare);
        return new DealtKey(
                share.seat().threshold(), share.seat().parties(), share.key().encoded(), share.rosterRoot());
    }

    /** A fault here is this device's or the dealer's, so it blames no participant. */
    static ThresholdShare<Point> share(byte[] encoded) {
        try {
            ThresholdShare<Point> share = new ElGamal().readShare(encoded);
            Format.require(share.key().encoded().length == Points.BYTES, "it is for another curve");
            Format.require(share.seat().threshold() >= 2, "one person could read all answers");
            return share;
        } catch (IllegalArgumentException e) {
            throw new ProtocolFault("The key share does not suit a tally: " + e.getMessage());
        }
    }

    static QuorumMember of(ThresholdShare<Point> share) {
        return new QuorumMember(share.seat().party(), Points.timesG(share.secret()), share.rosterPath());
    }

    static long bytes(int holders) {
        return (long) Short.BYTES + Points.BYTES + Roster.pathBytes(holders);
    }

    static QuorumMember read(BodyReader in, int holders) {
        return new QuorumMember(
                ByteBuffer.wrap(in.take(Short.BYTES)).getChar(), in.point(), in.take(Roster.pathBytes(holders)));
    }

    int number() {
        return number;
    }

    Point key() {
        return key;
    }

    boolean isListedIn(DealtKey dealt) {
        return number >= 1
                && number <= dealt.holders()
                && Arrays.equals(dealt.roster(), Roster.rootOf(number, CURVE.encode(key), path));
    }

    byte[] encode() {
        return Points.join(List.of(
                ByteBuffer.allocate(Short.BYTES).putShort((short) number).array(), CURVE.encode(key), path));
    }
}
