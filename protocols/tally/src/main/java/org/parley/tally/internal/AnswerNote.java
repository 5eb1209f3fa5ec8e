package org.parley.tally.internal;

import static org.parley.tally.internal.Points.CURVE;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.parley.api.BadInputException;
import org.parley.api.ProtocolFault;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.Seed;
import org.parley.crypto.spi.curve.Point;
import org.parley.tally.spi.ChainTerms;

/** What opens an answer's commitments: a seed for their randomness, and for each slot its number (4 bytes) and option (1). */
public final class AnswerNote {
    private static final int SLOT_BYTES = Integer.BYTES + 1;

    private final Seed seed;
    private final Map<Integer, Integer> options = new LinkedHashMap<>();

    private AnswerNote(Seed seed) {
        this.seed = seed;
    }

    public static int bytes(int slots) {
        return Seed.BYTES + slots * SLOT_BYTES;
    }

    public static AnswerNote decode(byte[] encoded) {
        if (encoded.length < Seed.BYTES || (encoded.length - Seed.BYTES) % SLOT_BYTES != 0) {
            throw misfit();
        }
        AnswerNote note = new AnswerNote(new Seed(Arrays.copyOf(encoded, Seed.BYTES)));
        ByteBuffer in = ByteBuffer.wrap(encoded, Seed.BYTES, encoded.length - Seed.BYTES);
        while (in.hasRemaining()) {
            note.options.put(in.getInt(), Byte.toUnsignedInt(in.get()));
        }
        return note;
    }

    public static AnswerNote ofRanks(ChainTerms terms, Seed seed, List<Integer> slots, List<Integer> ranks) {
        if (ranks.size() != slots.size()) {
            throw new BadInputException(slots.size() + " slots need as many ranks, not " + ranks.size() + ".");
        }
        for (int slot = 0; slot < ranks.size(); slot++) {
            if (ranks.get(slot) < 0 || ranks.get(slot) > terms.levels()) {
                throw new BadInputException(
                        "The rank for slot " + (slot + 1) + " must be 0 to " + terms.levels() + ".");
            }
        }
        int best = ScoreLadder.start(terms.rule(), terms.levels()).options() - 1;
        return of(seed, slots, Lists.map(ranks, rank -> Math.min(rank, best)));
    }

    static AnswerNote of(Seed seed, List<Integer> slots, List<Integer> options) {
        AnswerNote note = new AnswerNote(seed);
        for (int i = 0; i < slots.size(); i++) {
            note.options.put(slots.get(i), options.get(i));
        }
        return note;
    }

    static ProtocolFault misfit() {
        return new ProtocolFault("The note kept from this answer does not fit the tally.");
    }

    public byte[] encode() {
        ByteBuffer out = ByteBuffer.allocate(bytes(options.size())).put(seed.bytes());
        options.forEach((slot, option) -> out.putInt(slot).put(option.byteValue()));
        return out.array();
    }

    List<Integer> choices(List<Integer> slots, int optionCount) {
        return Lists.map(slots, slot -> {
            Integer option = options.get(slot);
            if (option == null || option >= optionCount) {
                throw misfit();
            }
            return option;
        });
    }

    /** Each option's bit b, slot after slot. */
    List<BigInteger> bits(List<Integer> slots, int optionCount) {
        List<Integer> choices = choices(slots, optionCount);
        return Lists.tabulate(
                slots.size() * optionCount,
                i -> choices.get(i / optionCount) == i % optionCount ? BigInteger.ONE : BigInteger.ZERO);
    }

    /** Each option's r. A slot's add up to 0, so that its commitments add up to G. */
    List<BigInteger> blinds(List<Integer> slots, int optionCount) {
        List<BigInteger> blinds = new ArrayList<>();
        for (int slot : slots) {
            List<BigInteger> free = seed.derive("tally-commitment", slot).below(CURVE.order(), optionCount - 1);
            blinds.addAll(free);
            blinds.add(
                    free.stream().reduce(BigInteger.ZERO, BigInteger::subtract).mod(CURVE.order()));
        }
        return blinds;
    }

    /** For each slot, each option's C = b·G + r·H. */
    List<List<Point>> commitments(List<Integer> slots, int optionCount) {
        List<BigInteger> bits = bits(slots, optionCount);
        List<Point> zeros = Sigma.H.multiply(blinds(slots, optionCount));
        List<Point> ones = CURVE.add(zeros, Collections.nCopies(zeros.size(), Points.G));
        return Points.rows(
                Lists.tabulate(bits.size(), i -> (bits.get(i).signum() == 0 ? zeros : ones).get(i)), optionCount);
    }

    @Override
    public String toString() {
        return "AnswerNote[redacted]";
    }
}
