package org.parley.l1.internal.library;

import static java.math.BigInteger.ZERO;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.parley.api.Codec;
import org.parley.crypto.spi.Hash;
import org.parley.crypto.spi.Lists;
import org.parley.garbled.Circuit;
import org.parley.garbled.CircuitBuilder;
import org.parley.garbled.CircuitBuilder.Word;
import org.parley.garbled.spi.Bristol;
import org.parley.garbled.spi.Labels;
import org.parley.garbled.spi.PeerLink;
import org.parley.garbled.spi.YaoSide;
import org.parley.l1.Library;
import org.parley.l1.internal.runtime.Context;

/**
 * Garbled circuits, which player 1 garbles and player 2 evaluates. Both make the same calls. A garbled number is an
 * {@code int} that holds this player's labels behind a marker.
 */
public final class Circuits implements Library {
    private static final int GARBLER = 1;
    private static final int EVALUATOR = 2;
    private static final int MAX_BITS = 1 << 16;
    private static final int LABEL_BYTES = 16;
    private static final byte[] MARKER = "garbled".getBytes(UTF_8);

    private interface Operation {
        Word apply(CircuitBuilder builder, Word left, Word right);
    }

    private record Partner(Context me) implements PeerLink {
        @Override
        public void send(String step, byte[] message) {
            me.tellBytes(GARBLER + EVALUATOR - me.id(), step, message);
        }

        @Override
        public <M> M receive(String step, Codec<M> message) {
            return me.hearBytes(GARBLER + EVALUATOR - me.id(), step, message);
        }
    }

    /** The first strand to need it does the base transfers, and the others wait for that. */
    private static final class Engine {
        boolean started;

        @Nullable
        YaoSide side;
    }

    public static BigInteger gcInput(Context me, int owner, BigInteger value, int bits) {
        Basics.require(owner == GARBLER || owner == EVALUATOR, "an input belongs to player 1 or 2");
        return pack(side(me).input(step(me, "input" + owner + "." + width(bits)), owner == GARBLER, bits, value));
    }

    public static BigInteger gcConstant(Context me, BigInteger value, int bits) {
        YaoSide side = side(me);
        String call = me.strand().nextName("gc");
        String constant = "constant" + width(bits) + "." + value;
        // A constant has no gates, so no message of the circuit would show that the players differ.
        me.agree(
                GARBLER + EVALUATOR - me.id(),
                call,
                constant.getBytes(UTF_8),
                "the players give gcConstant different values or widths; a private value needs gcInput");
        return pack(side.compute(call + "/" + constant, List.of(), (builder, words) -> builder.constant(value, bits)));
    }

    public static BigInteger gcFromShare(Context me, BigInteger share, int bits) {
        return pack(side(me).fromShare(step(me, "from" + width(bits)), bits, share));
    }

    public static BigInteger gcToShare(Context me, BigInteger value) {
        return side(me).toShare(step(me, "share", value), unpack(value));
    }

    public static BigInteger gcOpen(Context me, BigInteger value) {
        return side(me).open(step(me, "open", value), List.of(unpack(value)), true, true)
                .get(0);
    }

    /** The other player gets 0. */
    public static BigInteger gcOpenTo(Context me, int receiver, BigInteger value) {
        Basics.require(receiver == GARBLER || receiver == EVALUATOR, "a number is opened to player 1 or 2");
        List<BigInteger> opened = side(me).open(
                        step(me, "open" + receiver, value),
                        List.of(unpack(value)),
                        receiver == GARBLER,
                        receiver == EVALUATOR);
        return opened.isEmpty() ? ZERO : opened.get(0);
    }

    public static int gcBits(BigInteger value) {
        return unpack(value).bits();
    }

    public static BigInteger gcAdd(Context me, BigInteger left, BigInteger right) {
        return binary(me, "add", CircuitBuilder::add, left, right);
    }

    public static BigInteger gcSubtract(Context me, BigInteger left, BigInteger right) {
        return binary(me, "subtract", CircuitBuilder::subtract, left, right);
    }

    /** The whole product, as wide as both factors together. */
    public static BigInteger gcMultiply(Context me, BigInteger left, BigInteger right) {
        return binary(
                me,
                "multiply",
                (builder, a, b) -> builder.multiply(builder.resize(a, a.bits() + b.bits()), b),
                left,
                right);
    }

    public static BigInteger gcDivide(Context me, BigInteger left, BigInteger right) {
        return binary(me, "divide", CircuitBuilder::divide, left, right);
    }

    public static BigInteger gcRemainder(Context me, BigInteger left, BigInteger right) {
        return binary(me, "remainder", CircuitBuilder::remainder, left, right);
    }

    public static BigInteger gcLess(Context me, BigInteger left, BigInteger right) {
        return binary(me, "less", CircuitBuilder::less, left, right);
    }

    public static BigInteger gcLessOrEqual(Context me, BigInteger left, BigInteger right) {
        return binary(me, "most", CircuitBuilder::lessOrEqual, left, right);
    }

    public static BigInteger gcEqual(Context me, BigInteger left, BigInteger right) {
        return binary(me, "equal", CircuitBuilder::equal, left, right);
    }

    public static BigInteger gcMin(Context me, BigInteger left, BigInteger right) {
        return binary(me, "min", CircuitBuilder::minimum, left, right);
    }

    public static BigInteger gcMax(Context me, BigInteger left, BigInteger right) {
        return binary(me, "max", CircuitBuilder::maximum, left, right);
    }

    public static BigInteger gcSelect(Context me, BigInteger condition, BigInteger yes, BigInteger no) {
        return compute(
                me,
                "select",
                (builder, words) -> builder.select(words.get(0), words.get(1), words.get(2)),
                condition,
                yes,
                no);
    }

    public static BigInteger gcResize(Context me, BigInteger value, int bits) {
        return compute(me, "resize" + width(bits), (builder, words) -> builder.resize(words.get(0), bits), value);
    }

    public static BigInteger gcShiftLeft(Context me, BigInteger value, int places) {
        return compute(
                me,
                "left" + width(gcBits(value) + places),
                (builder, words) -> builder.shiftLeft(words.get(0), places),
                value);
    }

    public static BigInteger gcShiftRight(Context me, BigInteger value, int places) {
        return compute(me, "right" + places, (builder, words) -> builder.shiftRight(words.get(0), places), value);
    }

    /** Applies a circuit in Bristol Fashion, of which both players were given the same file. */
    public static BigInteger[] gcCircuit(Context me, String file, BigInteger[] inputs) {
        String text = me.file(file);
        String digest = HexFormat.of()
                .formatHex(new Hash("circuit")
                        .add(Bristol.tidy(text).getBytes(UTF_8))
                        .finish());
        Circuit circuit = Circuit.fromBristol(file, text);
        return side(me).apply(step(me, digest), circuit, Lists.map(List.of(inputs), Circuits::unpack)).stream()
                .map(Circuits::pack)
                .toArray(BigInteger[]::new);
    }

    private static BigInteger binary(Context me, String kind, Operation operation, BigInteger left, BigInteger right) {
        return compute(me, kind, (builder, words) -> operation.apply(builder, words.get(0), words.get(1)), left, right);
    }

    private static BigInteger compute(
            Context me, String kind, BiFunction<CircuitBuilder, List<Word>, Word> operation, BigInteger... operands) {
        return pack(
                side(me).compute(step(me, kind, operands), Lists.map(List.of(operands), Circuits::unpack), operation));
    }

    /** The name says what is computed, so players who make different calls get stuck rather than a wrong result. */
    private static String step(Context me, String kind, BigInteger... operands) {
        return me.strand().nextName("gc") + "/" + kind
                + Stream.of(operands).map(operand -> "." + gcBits(operand)).collect(joining());
    }

    private static YaoSide side(Context me) {
        Basics.require(me.id() <= EVALUATOR, "only players 1 and 2 compute garbled circuits");
        Engine engine = me.state(Engine.class, Engine::new);
        if (!engine.started) {
            engine.started = true;
            engine.side = new YaoSide(new Partner(me), me.id() == GARBLER, me.sharedSeed(), me.freshSeed());
        }
        me.await(() -> engine.side != null);
        return requireNonNull(engine.side);
    }

    private static int width(int bits) {
        Basics.require(1 <= bits && bits <= MAX_BITS, "a garbled number has 1 to " + MAX_BITS + " bits");
        return bits;
    }

    private static BigInteger pack(Labels labels) {
        return new BigInteger(org.bouncycastle.util.Arrays.concatenate(MARKER, labels.bytes()));
    }

    private static Labels unpack(BigInteger value) {
        byte[] bytes = value.toByteArray();
        Basics.require(
                bytes.length % LABEL_BYTES == MARKER.length
                        && Arrays.equals(bytes, 0, MARKER.length, MARKER, 0, MARKER.length),
                "expected a garbled number; gcInput and gcConstant make one");
        return Labels.of(Arrays.copyOfRange(bytes, MARKER.length, bytes.length));
    }
}
