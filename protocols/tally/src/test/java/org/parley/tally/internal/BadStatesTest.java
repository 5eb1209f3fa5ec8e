package org.parley.tally.internal;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.parley.api.ProtocolFault;
import org.parley.crypto.Cryptosystems;
import org.parley.crypto.spi.Hash;
import org.parley.crypto.spi.curve.Point;
import org.parley.tally.spi.Tally;
import org.parley.tally.spi.TallyRule;

class BadStatesTest {
    private static final int COUNTS = 1 + Hash.BYTES;
    private static final List<Integer> RANKS = List.of(1, 1, 1);

    private static Meeting withLatest(Meeting meeting, UnaryOperator<byte[]> change) {
        meeting.states.add(change.apply(meeting.latest().clone()));
        return meeting;
    }

    private static UnaryOperator<byte[]> flip(int index) {
        return state -> {
            state[Math.floorMod(index, state.length)] ^= 2;
            return state;
        };
    }

    /** Replaces the point that is {@code fromEnd} points before the end. */
    private static UnaryOperator<byte[]> put(int fromEnd, Point point) {
        return state -> {
            System.arraycopy(Points.CURVE.encode(point), 0, state, state.length - fromEnd * Points.BYTES, Points.BYTES);
            return state;
        };
    }

    static Stream<Object[]> badStates() {
        return Stream.of(
                bad("it is too short", state -> new byte[0]),
                bad("bytes instead of", state -> Arrays.copyOf(state, state.length - 1)),
                bad("bytes instead of", state -> Arrays.copyOf(state, state.length + Points.BYTES)),
                bad("format version 3", flip(0)),
                bad("another tally", flip(1)),
                bad("counts are impossible", flip(COUNTS + 2)),
                bad("not on the curve", flip(COUNTS + 7)),
                bad("not on the curve", flip(-1)),
                bad("identity point", put(1, Point.INFINITY)));
    }

    private static Object[] bad(String complaint, UnaryOperator<byte[]> change) {
        return new Object[] {complaint, change};
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("badStates")
    void aMalformedStateIsRefusedAtEveryStage(String complaint, UnaryOperator<byte[]> change) {
        for (boolean dealt : List.of(false, true)) {
            List<Runnable> steps = List.of(
                    () -> withLatest(Meeting.usual(dealt), change).answer(List.of(0, 0, 0), true),
                    () -> withLatest(Meeting.usual(dealt), change).finish(0),
                    () -> withLatest(Meeting.usual(dealt).finish(0), change).finish(1),
                    () -> withLatest(Meeting.usual(dealt).finish(0, 1), change).finish(2),
                    () -> withLatest(Meeting.usual(dealt).finish(0, 1, 2), change)
                            .read());
            steps.forEach(step -> assertThatThrownBy(step::run)
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageContaining(complaint));
        }
    }

    @Test
    void aStateOfAnotherContextOrStageIsRefused() {
        Meeting meeting = Meeting.usual(false);
        Tally other = new Tally(TallyRule.SUM, 3, 3, OptionalInt.empty(), new byte[] {9});

        assertThatThrownBy(() -> other.finish(meeting.latest(), 3, 0, meeting.secrets.get(0), Meeting.IN_ORDER))
                .hasMessage("it belongs to another tally");
        assertThatThrownBy(() ->
                        withLatest(meeting, state -> meeting.states.get(1)).finish(0))
                .hasMessage("it counts 2 answers instead of 3");
    }

    @Test
    void aLayerWhoseSecretItsSenderDoesNotKnowIsRefused() {
        Meeting meeting = Meeting.usual(false);
        StateHeader header = meeting.tally.header(meeting.latest());
        byte[] body = Points.encode(meeting.format.read(meeting.latest()).points(0, 2 * 3 * 7));
        meeting.states.add(meeting.format.write(header, BigInteger.TEN, List.of(body)));

        assertThatThrownBy(() -> meeting.answer(RANKS, true))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("proof");
    }

    @Test
    void aStateUnderAnotherDealtKeyIsRefused() {
        Meeting meeting = Meeting.usual(true);
        meeting.secrets.set(3, Cryptosystems.deal("elgamal", 256, 5, 3).get(3));

        assertThatThrownBy(() -> meeting.answer(RANKS, true))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("another key");
        assertThatThrownBy(() -> meeting.finish(3))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("another key");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aDamagedSecretOrASecondFinishBlamesNobody(boolean dealt) {
        Meeting meeting = Meeting.usual(dealt).finish(0);
        meeting.secrets.set(1, flip(-1).apply(meeting.secrets.get(1)));

        assertThatThrownBy(() -> meeting.finish(1)).isInstanceOf(ProtocolFault.class);
        assertThatThrownBy(() -> meeting.finish(0)).isInstanceOf(ProtocolFault.class);
    }

    @Test
    void aShareForAnotherQuorumBlamesNobody() {
        Meeting meeting = Meeting.usual(true);
        meeting.secrets.set(0, Cryptosystems.deal("elgamal", 256, 5, 2).get(0));

        assertThatThrownBy(() -> meeting.finish(0))
                .isInstanceOf(ProtocolFault.class)
                .hasMessageContaining("quorum of 2");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void aWrongShareFailsTheTally(int holder) {
        Meeting meeting = Meeting.usual(true);
        byte[] share = meeting.secrets.get(holder);
        byte[] body = flip(-1).apply(Arrays.copyOf(share, share.length - Hash.BYTES));
        meeting.secrets.set(
                holder,
                ByteBuffer.allocate(share.length)
                        .put(body)
                        .put(new Hash("key-share").add(body).finish())
                        .array());

        assertThatThrownBy(() -> meeting.finish(0, 1, 2))
                .isInstanceOf(ProtocolFault.class)
                .hasMessageContaining("do not add up");
    }

    /** The finisher lists the right key, so only the result can show it. */
    @ParameterizedTest
    @CsvSource({"false, 3", "false, 0", "true, 3", "true, 0"})
    void finishingWithAWrongSecretNeverReadsAsNoSlot(boolean dealt, int rank) {
        List<Integer> ranks = List.of(rank, rank, rank);
        Meeting meeting = Meeting.ofThree(dealt, ranks, ranks, ranks).finish(0);
        State before = meeting.format.read(meeting.latest());
        StateHeader honest = meeting.tally.header(meeting.finish(1).latest());
        Finishing finishing = new Finishing(
                meeting.terms, before.header(), GatesAndMasks.of(meeting.terms, before), Meeting.IN_ORDER);
        meeting.states.add(meeting.format.write(
                honest,
                dealt
                        ? finishing.appendShare(BigInteger.TEN, before.header())
                        : finishing.removeLayer(BigInteger.TEN, honest.key())));

        assertThatThrownBy(() -> meeting.finish(2).read())
                .isInstanceOf(ProtocolFault.class)
                .hasMessageContaining("fails its check");
    }

    /** From the end, the points are the mask and then the gate of the scores 9, 8, 7 (the best), 6 and so on. */
    @ParameterizedTest
    @CsvSource({
        "2, 1, hidden although none above it was reached",
        "4, 1, hidden although none above it was reached",
        "6, 1, hidden although none above it was reached",
        "5, 0, hidden although none above it was reached",
        "3, 1, below the best is not hidden",
        "8, 0, below the best is not hidden",
        "5, 65536, winners cannot be read",
        "5, 8, not among the slots"
    })
    void eachCheckOfTheResultCatchesItsFault(int fromEnd, long plaintext, String complaint) {
        Meeting meeting = withLatest(
                Meeting.usual(false).finish(0, 1, 2), put(fromEnd, Points.timesG(BigInteger.valueOf(plaintext + 1))));

        assertThatThrownBy(meeting::read).isInstanceOf(ProtocolFault.class).hasMessageContaining(complaint);
    }

    @Test
    void noSlotStandsOnlyIfEveryGateIsZero() {
        List<Integer> none = List.of(0, 0, 0);
        Meeting meeting = withLatest(
                Meeting.ofThree(false, none, none, none).finish(0, 1, 2), put(14, Points.timesG(BigInteger.TWO)));

        assertThatThrownBy(meeting::read).isInstanceOf(ProtocolFault.class);
    }
}
