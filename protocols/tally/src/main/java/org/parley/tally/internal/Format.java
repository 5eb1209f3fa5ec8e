package org.parley.tally.internal;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import org.parley.crypto.spi.Hash;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.curve.Point;
import org.parley.tally.internal.StateHeader.Holder;
import org.parley.tally.spi.TallyRule;

/**
 * A state's bytes: version (1 byte), digest of terms and context, the header's three counts (2 bytes each), its layers,
 * its holders (number and key), a {@link KeyProof} if the newest layer is its sender's, and the body's points.
 *
 * <p>An answer's body has, for each slot, the A of every rung and then the B of every rung. A finish's body has column
 * after column, each with a row for every winning score from the lowest up.
 */
public final class Format {
    private static final int VERSION = 1;
    private static final int FIXED_BYTES = 1 + Hash.BYTES + 3 * Short.BYTES;

    private final TallyTerms terms;
    private final byte[] digest;

    public Format(TallyTerms terms, byte[] context) {
        this.terms = terms;
        this.digest = terms.digest(context);
    }

    /** A state without a proof. */
    public byte[] write(StateHeader header, List<byte[]> body) {
        return join(List.of(encode(header)), body);
    }

    /** A state that proves its sender to know the secret of the newest layer. */
    public byte[] write(StateHeader header, BigInteger secret, List<byte[]> body) {
        byte[] statement = encode(header);
        return join(List.of(statement, KeyProof.prove(statement, secret)), body);
    }

    /** Throws {@link IllegalArgumentException} unless header and size are those of a state of this tally. */
    public State read(byte[] bytes) {
        require(bytes.length >= FIXED_BYTES, "it is too short");
        require(
                bytes[0] == VERSION,
                "it has format version " + Byte.toUnsignedInt(bytes[0]) + ", and this Parley reads version " + VERSION);
        require(Arrays.equals(digest, Arrays.copyOfRange(bytes, 1, 1 + Hash.BYTES)), "it belongs to another tally");
        int answered = number(bytes, 1 + Hash.BYTES);
        int required = number(bytes, 1 + Hash.BYTES + Short.BYTES);
        int finished = number(bytes, 1 + Hash.BYTES + 2 * Short.BYTES);
        require(
                answered >= 1
                        && answered <= TallyTerms.MAX_PEOPLE
                        && required <= answered
                        && (required == answered || terms.rule() != TallyRule.MIN)
                        && finished <= terms.finishesNeeded(answered),
                "its counts are impossible");

        boolean dealt = terms.quorum().isPresent();
        boolean open = finished == terms.finishesNeeded(answered);
        boolean proven = !dealt && finished == 0;
        int layers = open ? 0 : dealt ? 1 : answered - finished;
        int holders = dealt && !open ? finished : 0;
        int holdersOffset = FIXED_BYTES + layers * Points.BYTES;
        int proofOffset = holdersOffset + holders * (Short.BYTES + Points.BYTES);
        int bodyOffset = proofOffset + (proven ? KeyProof.BYTES : 0);
        Ladder ladder = terms.ladder(answered, required);
        long points = finished == 0
                ? 2L * terms.slots() * ladder.rungs()
                : (open ? 1L : 2L + holders) * ladder.winningScores() * terms.rowWidth();
        long size = bodyOffset + points * Points.BYTES;
        require(bytes.length == size, "it has " + bytes.length + " bytes instead of " + size);

        StateHeader header = new StateHeader(
                answered,
                required,
                finished,
                Points.decode(bytes, FIXED_BYTES, layers),
                Lists.tabulate(holders, i -> holder(bytes, holdersOffset + i * (Short.BYTES + Points.BYTES))));
        checkKeys(header);
        if (proven) {
            Point newest = header.layers().get(layers - 1);
            require(
                    KeyProof.holds(
                            Arrays.copyOf(bytes, proofOffset),
                            newest,
                            Arrays.copyOfRange(bytes, proofOffset, bodyOffset)),
                    "its proof of knowing its key is wrong");
        }
        return new State(header, bytes, bodyOffset);
    }

    public static void require(boolean holds, String complaint) {
        if (!holds) {
            throw new IllegalArgumentException(complaint);
        }
    }

    private static void checkKeys(StateHeader header) {
        require(new HashSet<>(header.layers()).size() == header.layers().size(), "it lists a key twice");
        require(header.isOpen() || !header.key().isInfinity(), "its keys cancel out");
        List<Integer> numbers = Lists.map(header.shares(), Holder::number);
        require(
                new HashSet<>(numbers).size() == numbers.size() && !numbers.contains(0),
                "its list of finishers is impossible");
    }

    private static Holder holder(byte[] bytes, int offset) {
        return new Holder(
                number(bytes, offset),
                Points.decode(bytes, offset + Short.BYTES, 1).get(0));
    }

    private static int number(byte[] bytes, int offset) {
        return ByteBuffer.wrap(bytes).getChar(offset);
    }

    private byte[] encode(StateHeader header) {
        ByteBuffer out = ByteBuffer.allocate(FIXED_BYTES
                        + header.layers().size() * Points.BYTES
                        + header.shares().size() * (Short.BYTES + Points.BYTES))
                .put((byte) VERSION)
                .put(digest)
                .putShort((short) header.answered())
                .putShort((short) header.required())
                .putShort((short) header.finished())
                .put(Points.encode(header.layers()));
        header.shares().forEach(holder -> out.putShort((short) holder.number()).put(Points.CURVE.encode(holder.key())));
        return out.array();
    }

    private static byte[] join(List<byte[]> head, List<byte[]> body) {
        List<byte[]> parts = new ArrayList<>(head);
        parts.addAll(body);
        ByteBuffer out =
                ByteBuffer.allocate(parts.stream().mapToInt(part -> part.length).sum());
        parts.forEach(out::put);
        return out.array();
    }
}
