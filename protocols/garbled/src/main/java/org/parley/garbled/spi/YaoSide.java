package org.parley.garbled.spi;

import static java.math.BigInteger.ONE;

import java.io.ByteArrayOutputStream;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.BiFunction;
import org.parley.api.Codec;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.Seed;
import org.parley.garbled.Circuit;
import org.parley.garbled.CircuitBuilder;
import org.parley.garbled.internal.BaseTransfers;
import org.parley.garbled.internal.Bits;
import org.parley.garbled.internal.Gates;
import org.parley.garbled.internal.HalfGates;
import org.parley.garbled.internal.TransferExtension;

/**
 * The garbler's or the evaluator's side of Yao's protocol.
 *
 * <p>All randomness follows from the seeds and from each operation's step name, which both sides must give alike and
 * never twice. So operations can be replayed, and can interleave in any order.
 */
public final class YaoSide {
    /** The widest number. Its transfer takes 16 MB. */
    public static final int MAX_BITS = 1 << 20;

    private final PeerLink link;
    private final boolean garbling;
    private final Seed shared;
    private final Seed secret;
    private final Labels delta;
    private final List<Labels> transferKeys;

    /**
     * Does the base transfers.
     *
     * @param shared known to both sides, and used by no other pair of sides
     */
    public YaoSide(PeerLink link, boolean garbling, Seed shared, Seed secret) {
        this.link = link;
        this.garbling = garbling;
        this.shared = shared;
        this.secret = secret;
        this.delta = Labels.of(secret.derive("yao/delta", 0).expand(Labels.BYTES));
        delta.halves[0] |= 1;
        Seed base = secret.derive("yao/base", 0);
        this.transferKeys = garbling
                ? List.of(BaseTransfers.choose(link, shared, base, delta))
                : BaseTransfers.offer(link, shared, base);
    }

    /** One side's private number. The other side's {@code value} is ignored. */
    public Labels input(String step, boolean garblers, int bits, BigInteger value) {
        if (bits < 1 || bits > MAX_BITS) {
            throw new IllegalArgumentException("An input has 1 to " + MAX_BITS + " bits.");
        }
        if (garblers == garbling) {
            Bits.requireFit(value, bits);
        }
        Seed key = key("input", step);
        if (!garblers) {
            return garbling
                    ? TransferExtension.send(link, step, key, transferKeys.get(0), bits, delta)
                    : TransferExtension.receive(link, step, key, transferKeys, bits, value);
        }
        // The evaluator would be sent random labels. Both sides derive them instead, and the garbler fits its own to
        // them.
        Labels labels = Labels.of(key.expand(bits * Labels.BYTES));
        for (int i = 0; garbling && i < labels.halves.length; i++) {
            labels.halves[i] ^= (value.testBit(i / 2) ? -1L : 0L) & delta.halves[i % 2];
        }
        return labels;
    }

    public List<Labels> apply(String step, Circuit circuit, List<Labels> inputs) {
        List<Integer> widths = Lists.map(inputs, Labels::bits);
        if (!widths.equals(circuit.inputBits())) {
            throw new IllegalArgumentException(
                    "The circuit takes inputs of " + circuit.inputBits() + " bits, not " + widths + ".");
        }
        Gates gates = (Gates) circuit;
        int size = HalfGates.tableBytes(gates);
        if (!garbling) {
            return HalfGates.evaluate(
                    gates, key("gates", step), inputs, size == 0 ? new byte[0] : link.receive(step, Codec.bytes(size)));
        }
        byte[] tables = new byte[size];
        List<Labels> outputs = HalfGates.garble(gates, key("gates", step), delta, inputs, tables);
        if (size > 0) {
            link.send(step, tables);
        }
        return outputs;
    }

    /** Applies the circuit that {@code operation} builds on words as wide as {@code inputs}. */
    public Labels compute(
            String step,
            List<Labels> inputs,
            BiFunction<CircuitBuilder, List<CircuitBuilder.Word>, CircuitBuilder.Word> operation) {
        CircuitBuilder builder = new CircuitBuilder();
        List<CircuitBuilder.Word> words = Lists.map(inputs, input -> builder.input(input.bits()));
        return apply(step, builder.build(operation.apply(builder, words)), inputs)
                .get(0);
    }

    /** Shows the numbers to the sides that are named. A side that is not gets an empty list. */
    public List<BigInteger> open(String step, List<Labels> values, boolean toGarbler, boolean toEvaluator) {
        ByteArrayOutputStream mine = new ByteArrayOutputStream();
        values.forEach(value -> mine.writeBytes(value.colours()));
        if (garbling ? toEvaluator : toGarbler) {
            link.send(step, mine.toByteArray());
        }
        if (!(garbling ? toGarbler : toEvaluator)) {
            return List.of();
        }
        return link.receive(
                step,
                Codec.bytes(mine.size())
                        .map(theirs -> decode(values, ByteBuffer.wrap(theirs)), opened -> mine.toByteArray()));
    }

    /** The sum of both sides' shares modulo 2^bits. */
    public Labels fromShare(String step, int bits, BigInteger share) {
        BigInteger reduced = share.mod(ONE.shiftLeft(Math.min(Math.max(bits, 0), MAX_BITS)));
        List<Labels> shares =
                List.of(input(step + "/g", true, bits, reduced), input(step + "/e", false, bits, reduced));
        return compute(step, shares, (builder, words) -> builder.add(words.get(0), words.get(1)));
    }

    /** The garbler's share is a random mask, and the evaluator is shown the value less that mask. */
    public BigInteger toShare(String step, Labels value) {
        BigInteger mask =
                secret.derive("yao/mask/" + step, 0).bits(value.bits(), 1).get(0);
        Labels masked = compute(
                step,
                List.of(value, input(step + "/g", true, value.bits(), mask)),
                (builder, words) -> builder.subtract(words.get(0), words.get(1)));
        List<BigInteger> opened = open(step + "/e", List.of(masked), false, true);
        return garbling ? mask : opened.get(0);
    }

    private static List<BigInteger> decode(List<Labels> values, ByteBuffer theirs) {
        return Lists.map(values, value -> {
            BigInteger colours =
                    new BigInteger(1, Codec.bytes(Bits.bytes(value.bits())).read(theirs));
            if (colours.bitLength() > value.bits()) {
                throw new IllegalArgumentException("it opens more bits than there are");
            }
            return colours.xor(new BigInteger(1, value.colours()));
        });
    }

    private Seed key(String purpose, String step) {
        return shared.derive("yao/" + purpose + "/" + step, 0);
    }
}
