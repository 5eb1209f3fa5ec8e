package org.parley.tally.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.parley.tally.internal.Points.CURVE;
import static org.parley.tally.internal.Points.G;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.curve.Point;
import org.parley.tally.spi.TallyRule;

/** What colluders can make of the states, with the secrets that they would have. */
class PrivacyTest {
    private static final int WIDTH = 2;
    /** Scores 3 to 9, of which 7 is the best. */
    private static final int HEIGHT = 7;

    private static final int BEST_ROW = 4;
    /** Every value that an unblinded rung, gate or mask of three slots can have, and their opposites. */
    private static final Set<Point> READABLE =
            new HashSet<>(CURVE.generator().multiply(Lists.tabulate(201, i -> BigInteger.valueOf(i - 100L))));

    private static List<Point> body(Meeting meeting, byte[] state, int from, int count) {
        return meeting.format.read(state).points(from, count);
    }

    private static List<Point> column(Meeting meeting, int column) {
        return body(meeting, meeting.latest(), column * HEIGHT * WIDTH, HEIGHT * WIDTH);
    }

    private static BigInteger secrets(Meeting meeting, int... people) {
        return IntStream.of(people)
                .mapToObj(person -> new BigInteger(1, meeting.secrets.get(person)))
                .reduce(BigInteger.ZERO, BigInteger::add);
    }

    private static List<Point> decrypt(List<Point> a, List<Point> b, BigInteger secret) {
        return Points.subtract(b, CURVE.multiply(a, secret));
    }

    /** Every 64 bytes of the body. */
    private static List<Point> allPoints(byte[] state, int count) {
        return Points.decode(state, state.length - count * Points.BYTES, count);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void sizesAreTheSameWhateverTheRanksAndTheResult(boolean dealt) {
        List<Integer> none = List.of(0, 0, 0);
        Meeting one = Meeting.usual(dealt).finish(0, 1, 2);
        Meeting other = Meeting.ofThree(dealt, none, none, none).finish(0, 1, 2);

        assertThat(Lists.map(one.states, state -> state.length))
                .isEqualTo(Lists.map(other.states, state -> state.length));
        assertThat(Lists.map(one.secrets, secret -> secret.length))
                .isEqualTo(Lists.map(other.secrets, secret -> secret.length));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void noAnswerRepeatsAPointOfItsOwnOrOfTheOneBefore(boolean dealt) {
        Meeting meeting = Meeting.usual(dealt);
        List<Point> points = new ArrayList<>(allPoints(meeting.states.get(1), 2 * 3 * 5));
        points.addAll(allPoints(meeting.states.get(2), 2 * 3 * 7));

        assertThat(points).doesNotHaveDuplicates();
    }

    @Test
    void allOthersTogetherCannotReadAnAnswer() {
        Meeting meeting = Meeting.usual(false);
        List<Point> a = body(meeting, meeting.latest(), 0, HEIGHT);
        List<Point> b = body(meeting, meeting.latest(), HEIGHT, HEIGHT);

        assertThat(decrypt(a, b, secrets(meeting, 0, 1, 2)))
                .containsExactly(G, G, G, G, Point.INFINITY, Point.INFINITY, Point.INFINITY);
        assertThat(decrypt(a, b, secrets(meeting, 1, 2))).noneMatch(READABLE::contains);
        assertThat(decrypt(a, b, secrets(meeting, 0, 2))).noneMatch(READABLE::contains);
        assertThat(decrypt(a, b, secrets(meeting, 0, 1))).noneMatch(READABLE::contains);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void nothingBelowTheBestScoreIsReadable(boolean dealt) {
        List<Point> open = column(Meeting.usual(dealt).finish(0, 1, 2), 0);

        assertHiddenBelowTheBest(Points.subtract(open, Collections.nCopies(open.size(), G)));
    }

    @Test
    void theFirstFinisherAloneHidesTheLowerScores() {
        Meeting meeting = Meeting.usual(false).finish(0);

        assertHiddenBelowTheBest(
                decrypt(column(meeting, GatesAndMasks.A), column(meeting, GatesAndMasks.B), secrets(meeting, 1, 2)));
    }

    @Test
    void theLastFinisherAloneHidesTheLowerScores() {
        Meeting meeting = new Meeting(TallyRule.MIN, HEIGHT, 3, 0, OptionalInt.empty())
                .answer(List.of(4, 5, 0), true)
                .finish(0);

        assertHiddenBelowTheBest(Points.subtract(column(meeting, 0), Collections.nCopies(HEIGHT * WIDTH, G)));
    }

    @Test
    void oneFinisherOfAQuorumHidesTheLowerScoresFromTheRest() {
        Meeting meeting = Meeting.usual(true).finish(0);
        List<QuorumShare> shares = Lists.map(meeting.secrets.subList(0, 3), share -> QuorumShare.read(share, 3));
        // The Lagrange coefficients of holders 1, 2 and 3 are 3, −3 and 1.
        BigInteger others =
                shares.get(2).secret().subtract(shares.get(1).secret().multiply(BigInteger.valueOf(3)));
        List<Point> rest =
                decrypt(column(meeting, GatesAndMasks.SHARES), column(meeting, GatesAndMasks.B), BigInteger.valueOf(3));

        assertHiddenBelowTheBest(decrypt(column(meeting, GatesAndMasks.A), rest, others));
    }

    @Test
    void oneFinishShortOfAQuorumNothingIsReadable() {
        Meeting meeting = Meeting.usual(true).finish(0, 1);
        // Holders 1 and 2 would interpolate with 2 and −1.
        List<Point> rest =
                decrypt(column(meeting, GatesAndMasks.SHARES), column(meeting, GatesAndMasks.B), BigInteger.TWO);

        assertThat(CURVE.add(rest, column(meeting, GatesAndMasks.SHARES + 1))).noneMatch(READABLE::contains);
        assertThatThrownBy(meeting::read).hasMessage("it counts 2 finishes instead of 3");
    }

    /**
     * Without fresh randomness, a gate's A would be σ times the old one, from which whoever knew the old one's logarithm
     * would get σ·G and then the gate's count. The top gate shows it: its old A is ∞.
     */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFinishIsFreshlyEncrypted(boolean dealt) {
        Meeting meeting = Meeting.usual(dealt);
        Closing closing = new Closing(meeting.terms, meeting.format.read(meeting.latest()));
        int topGate = (HEIGHT - 1) * WIDTH;

        assertThat(closing.cells(GatesAndMasks.A, new Span(0, HEIGHT))
                        .get(topGate)
                        .isInfinity())
                .isTrue();
        assertThat(column(meeting.finish(0), GatesAndMasks.A).get(topGate).isInfinity())
                .isFalse();
    }

    @Test
    void eachMaskOfARowIsBlindedApart() {
        List<Integer> ranks = new ArrayList<>(Collections.nCopies(32, 1));
        ranks.set(0, 2);
        Meeting meeting = new Meeting(TallyRule.MIN, 2, 32, 0, OptionalInt.empty())
                .answer(ranks, true)
                .finish(0);

        // Both masks of score 1 were 2^16 − 1.
        assertThat(body(meeting, meeting.latest(), 0, 3)).doesNotHaveDuplicates();
    }

    @Test
    void secretsAreNeverPrinted() {
        Meeting meeting = Meeting.usual(true);

        assertThat(QuorumShare.read(meeting.secrets.get(0), 3)).hasToString("Share[redacted]");
        assertThat(meeting.tally.answer(
                        Optional.empty(),
                        0,
                        List.of(1, 1, 1),
                        true,
                        Optional.of(meeting.secrets.get(0)),
                        Meeting.IN_ORDER))
                .hasToString("Answered[redacted]");
    }

    /** Equal points, or a mask that differs little from its gate, would betray a scalar that was used twice. */
    private static void assertHiddenBelowTheBest(List<Point> plain) {
        List<Point> below = plain.subList(0, BEST_ROW * WIDTH);
        List<Point> differences = new ArrayList<>();
        for (int i = 1; i < below.size(); i++) {
            differences.addAll(Points.subtract(below.subList(0, i), Collections.nCopies(i, below.get(i))));
        }

        assertThat(plain.subList(BEST_ROW * WIDTH, (BEST_ROW + 1) * WIDTH))
                .containsExactly(Point.INFINITY, Points.timesG(BigInteger.TWO));
        assertThat(below).noneMatch(READABLE::contains);
        assertThat(differences).noneMatch(READABLE::contains);
    }
}
