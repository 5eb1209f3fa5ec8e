package org.parley.tally.internal;

import static java.util.function.UnaryOperator.identity;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.parley.tally.internal.Forger.bumped;
import static org.parley.tally.internal.Forger.numbers;
import static org.parley.tally.internal.Forger.plus;
import static org.parley.tally.internal.OpenChain.id;
import static org.parley.tally.internal.Points.CURVE;
import static org.parley.tally.internal.Points.G;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.parley.crypto.Cryptosystems;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.curve.Point;
import org.parley.crypto.spi.threshold.ThresholdShare;
import org.parley.tally.spi.BadLinkException;
import org.parley.tally.spi.TallyAction;
import org.parley.tally.spi.TallyLink;
import org.parley.tally.spi.TallyResult;
import org.parley.tally.spi.TallyRule;
import org.parley.tally.spi.TallyStep;

/** People 0 and 1 hold keys and 2 is a guest. Whoever cheats does so in one way at a time, and proves what they can. */
class CheatingTest {
    private static final TallyAction GUEST = new TallyAction.AddAnswer(false, Optional.empty());
    private static final TallyAction FINISH = new TallyAction.FinishClosing();
    private static final List<BigInteger> LEGAL = numbers(0, 1, 0, 1, 0, 0);

    private final OpenChain chain = new OpenChain(TallyRule.SUM, 2, 2)
            .keyholder(0, 2, 1)
            .keyholder(1, 1, 1)
            .guest(2, 2, 0);

    private static void assertNames(int link, Runnable check) {
        assertThatThrownBy(check::run)
                .isInstanceOfSatisfying(
                        BadLinkException.class, e -> assertThat(e.link()).isEqualTo(link));
    }

    /** The next answerer, a judge of an objection and a finisher all name the last link, and without it the result is right. */
    private void assertAnswerCaught() {
        int bad = chain.links.size() - 1;
        assertNames(bad, () -> chain.guest(9, 1, 1));
        assertNames(bad, () -> chain.tally.verifyStep(chain.links, bad));
        chain.tally.verifyStep(chain.links, bad - 1);
        chain.close();
        assertNames(bad, () -> chain.finish(0));
        assertThat(chain.dropLast().dropLast().close().finish(0, 1).read()).isEqualTo(chain.plain());
    }

    private static void assertFinishCaught(OpenChain chain, int next) {
        int bad = chain.links.size() - 1;
        assertNames(bad, () -> chain.finish(next));
        assertNames(bad, () -> chain.tally.verifyStep(chain.links, bad));
    }

    private static List<BigInteger> blinds(ClosedSheet sheet) {
        return Points.randomScalars(sheet.cells());
    }

    private BigInteger secret(int person) {
        return new BigInteger(1, chain.secrets.get(person));
    }

    private void finishAsOne(
            UnaryOperator<ClosedSheet> source,
            BigInteger x,
            UnaryOperator<List<BigInteger>> used,
            boolean owned,
            UnaryOperator<List<List<Point>>> tamper) {
        Forger forger = new Forger(chain, 1, FINISH);
        ClosedSheet sheet = forger.bodies.sheetBefore(forger.link);
        List<BigInteger> claimed = blinds(sheet);
        forger.finish(
                source.apply(sheet),
                List.of(),
                x,
                Points.timesG(secret(1)),
                used.apply(claimed),
                owned ? used.apply(claimed) : claimed,
                tamper);
    }

    private static List<BigInteger> zeros(List<BigInteger> blinds) {
        return Collections.nCopies(blinds.size(), BigInteger.ZERO);
    }

    @Test
    void theForgerPassesWhenItFollowsTheRules() {
        new Forger(chain, 3, GUEST).shift(LEGAL, identity());
        chain.close();
        finishAsOne(identity(), secret(1), identity(), true, identity());
        assertThat(chain.finish(0).read().score()).hasValue(6);
    }

    @Test
    void countingTwice() {
        new Forger(chain, 3, GUEST).shift(numbers(-1, 0, 2, 1, 0, 0), identity());
        assertAnswerCaught();
    }

    @Test
    void answeringTwice() {
        chain.append(
                2,
                GUEST,
                chain.tally
                        .answer(chain.links, id(3), List.of(2, 2), false, Optional.empty())
                        .body());
        assertThatThrownBy(() -> chain.tally.checkOrder(chain.links)).hasMessageContaining("answered already");
        assertAnswerCaught();
    }

    @Test
    void loweringAScore() {
        new Forger(chain, 3, GUEST)
                .shift(LEGAL, state -> Rungs.of(state.a(), bumped(state.b(), 0, 6, CURVE.negate(G))));
        assertAnswerCaught();
    }

    @Test
    void spoilingTheOtherHalfOfARung() {
        new Forger(chain, 3, GUEST).shift(LEGAL, state -> Rungs.of(bumped(state.a(), 1, 0, G), state.b()));
        assertAnswerCaught();
    }

    @Test
    void swappingScores() {
        new Forger(chain, 3, GUEST)
                .shift(
                        LEGAL,
                        state -> Rungs.of(
                                List.of(state.a().get(1), state.a().get(0)),
                                List.of(state.b().get(1), state.b().get(0))));
        assertAnswerCaught();
    }

    /** Two errors cancel under weights that do not depend on the new state. */
    @Test
    void fittingAStateToItsWeights() {
        Forger forger = new Forger(chain, 3, GUEST);
        ShiftBody honest = bodyOf(chain.tally.answer(chain.links, id(3), List.of(1, 0), false, Optional.empty()));
        Rungs state = honest.rungs();
        List<BigInteger> e = new ShiftClaim(
                        forger.plan.position(3),
                        forger.plan.before(3).ladder(),
                        forger.plan.before(4).ladder(),
                        forger.bodies.keyBefore(3, forger.layers),
                        Optional.empty(),
                        honest.commitments(),
                        forger.bodies.rungsBefore(3),
                        state)
                .weights()
                .get(0);
        Rungs fitted = Rungs.of(
                state.a(),
                bumped(
                        bumped(state.b(), 0, 0, Points.timesG(e.get(1))),
                        0,
                        1,
                        Points.timesG(e.get(0).negate())));
        forger.post(new ShiftBody(
                        honest.layers(),
                        Optional.empty(),
                        honest.commitments(),
                        Optional.of(new ShiftBody.ProvenState(
                                fitted, honest.entered().get().proof())))
                .encode());
        assertAnswerCaught();
    }

    @Test
    void copyingSomeonesStep() {
        chain.append(
                3,
                GUEST,
                chain.tally
                        .answer(chain.links, id(4), List.of(2, 2), false, Optional.empty())
                        .body());
        assertAnswerCaught();
    }

    @Test
    void replayingAStepFromAnotherEpoch() {
        OpenChain other = new OpenChain(TallyRule.SUM, 2, 2, List.of(), "epoch 2");
        other.links.add(chain.links.get(0));
        assertNames(0, () -> other.guest(1, 1, 1));
    }

    @Test
    void copyingSomeonesCommitments() {
        Forger forger = new Forger(chain, 3, GUEST);
        ShiftBody own = bodyOf(chain.tally.answer(chain.links, id(3), List.of(2, 0), false, Optional.empty()));
        forger.post(new ShiftBody(
                        own.layers(), own.withdrawn(), forger.bodies.shift(2).commitments(), own.entered())
                .encode());
        assertAnswerCaught();
    }

    /** The accomplice's own proof holds, under a key whose secret the two know. */
    @Test
    void aKeyThatCancelsTheOthersBehindAnAccomplicesValidStep() {
        BigInteger known = Points.randomScalar();
        Point rogue =
                plus(Points.timesG(known), CURVE.negate(Points.timesG(secret(0).add(secret(1)))));
        Forger cheater = new Forger(chain, 3, new TallyAction.AddAnswer(false, Optional.of(LayerKey.hash(rogue))));
        byte[] proof = LayerKey.prove(cheater.plan.position(3), known).encode();
        cheater.layers.add(new LayerKey(rogue, Arrays.copyOfRange(proof, Points.BYTES, proof.length)));
        cheater.shift(LEGAL, identity());
        new Forger(chain, 4, GUEST).shift(LEGAL, identity());

        assertNames(3, () -> chain.guest(5, 1, 1));
        chain.close();
        assertNames(3, () -> chain.finish(0));
    }

    @Test
    void replacingAnHonestLayerInTheList() {
        Forger forger = new Forger(chain, 3, GUEST);
        forger.layers.set(0, LayerKey.prove(forger.plan.position(0), Points.randomScalar()));
        forger.shift(LEGAL, identity());
        assertAnswerCaught();
    }

    /** A key of ∞ is no fault: whoever's layers cancel knew both secrets. */
    @Test
    void layersThatCancelWithValidProofsStillGiveTheRightResult() {
        OpenChain pair = new OpenChain(TallyRule.SUM, 2, 2).keyholder(0, 2, 1);
        pair.secrets.put(1, Points.encode(CURVE.order().subtract(new BigInteger(1, pair.secrets.get(0)))));
        TallyStep step = pair.tally.answer(pair.links, id(1), List.of(0, 2), false, Optional.of(pair.secrets.get(1)));
        pair.append(1, step.action(), step.body()).keyholder(2, 1, 1).close().finish(2, 0, 1);
        assertThat(pair.read()).isEqualTo(new TallyResult(OptionalInt.of(4), OptionalInt.empty(), List.of(13)));
    }

    @Test
    void withdrawingAnotherAnswerUnderFreshCommitments() {
        new Forger(chain, 2, new TallyAction.WithdrawAnswer()).shift(numbers(1, 0, 0, 0, 0, 1), identity());
        assertAnswerCaught();
    }

    @Test
    void withdrawingAnAnswerThatWasSinceChanged() {
        AnswerNote old = AnswerNote.decode(chain.notes.get(2));
        chain.change(2, List.of(0, 2));
        new Forger(chain, 2, new TallyAction.WithdrawAnswer())
                .shift(old.bits(chain.slots, 3), old.blinds(chain.slots, 3), identity());
        assertAnswerCaught();
    }

    @Test
    void finishingWithSigmaZero() {
        chain.close();
        finishAsOne(identity(), secret(1), CheatingTest::zeros, true, identity());
        assertFinishCaught(chain, 0);
    }

    @Test
    void finishingWithSigmaZeroBehindAnotherD() {
        chain.close();
        finishAsOne(identity(), secret(1), CheatingTest::zeros, false, identity());
        assertFinishCaught(chain, 0);
    }

    /** With σ = 0, the response z and commitment R satisfy z·H = R + c·D for D = (z·H − R) / c, if c does not depend on D. */
    @Test
    void noDCanBeFittedToTheChallenge() {
        chain.close();
        Forger forger = new Forger(chain, 1, FINISH);
        finishAsOne(identity(), secret(1), identity(), true, identity());
        FinishBody body = new ChainBodies(new ChainPlan(chain.terms, chain.links)).finish(4);
        Function<List<Point>, byte[]> statement = gateBlinds -> new FinishClaim(
                        forger.plan.position(4),
                        forger.bodies.columnKeysBefore(4, forger.layers),
                        Points.timesG(secret(1)),
                        gateBlinds,
                        forger.bodies.sheetBefore(4),
                        body.sheet())
                .statement();
        for (int row = 0; row < body.gateBlinds().size(); row++) {
            assertThat(statement.apply(
                            bumped(List.of(body.gateBlinds()), 0, row, G).get(0)))
                    .isNotEqualTo(statement.apply(body.gateBlinds()));
        }
    }

    @Test
    void finishingWithAWrongLayer() {
        chain.close();
        finishAsOne(identity(), Points.randomScalar(), identity(), true, identity());
        assertFinishCaught(chain, 0);
    }

    /** The state after the first answer would open that person's ranks. */
    @Test
    void finishingAnotherState() {
        Rungs first = new ChainBodies(new ChainPlan(chain.terms, chain.links))
                .shift(0)
                .rungs();
        List<List<Point>> columns = Lists.map(
                List.of(first.a(), first.b()),
                half -> Lists.tabulate(
                        12,
                        cell -> cell % 2 == 0
                                ? Point.INFINITY
                                : Points.flatten(half).get(cell / 2)));
        chain.close();
        finishAsOne(sheet -> ClosedSheet.of(columns, 2), secret(1), identity(), true, identity());
        assertFinishCaught(chain, 0);
    }

    @Test
    void namingAnotherWinnerInTheLastFinish() {
        chain.close().finish(0);
        finishAsOne(identity(), secret(1), identity(), true, columns -> bumped(columns, ClosedSheet.B, 9, G));
        assertNames(5, chain::read);
    }

    @Test
    void aFallbackThatLeavesOutALoser() {
        chain.close().finish(0, 1).close(13);
        assertNames(6, () -> chain.finish(0));
    }

    @ParameterizedTest
    @ValueSource(strings = {"unlisted key", "used share", "wrong share", "spoilt share"})
    void cheatingInAQuorum(String how) {
        List<byte[]> shares = Cryptosystems.deal("elgamal", 256, 4, 3);
        OpenChain dealt = new OpenChain(TallyRule.SUM, 2, 2, shares, "")
                .guest(0, 2, 1)
                .guest(1, 1, 1)
                .close()
                .finish(0);
        Forger forger = new Forger(dealt, 1, FINISH);
        ThresholdShare<Point> share = QuorumMember.share(shares.get(how.equals("used share") ? 0 : 1));
        BigInteger x = how.equals("unlisted key") ? Points.randomScalar() : share.secret();
        QuorumMember own = new QuorumMember(share.seat().party(), Points.timesG(x), share.rosterPath());
        ClosedSheet sheet = forger.bodies.sheetBefore(forger.link);
        List<BigInteger> blinds = blinds(sheet);
        forger.finish(
                sheet,
                List.of(forger.bodies.membersBefore(forger.link).get(0), own),
                x,
                own.key(),
                blinds,
                blinds,
                columns -> how.equals("wrong share")
                        ? bumped(columns, 3, 1, G)
                        : how.equals("spoilt share") ? bumped(columns, 2, 1, G) : columns);

        assertFinishCaught(dealt, 2);
        assertThat(dealt.dropLast().finish(3, 2).read()).isEqualTo(dealt.plain());
    }

    @Test
    void theFirstOfTwoBadLinksIsNamedEvenIfTheSecondIsMalformed() {
        new Forger(chain, 3, GUEST).shift(numbers(-1, 0, 2, 1, 0, 0), identity());
        chain.append(4, GUEST, new byte[7]);
        assertNames(3, () -> chain.guest(5, 1, 1));
        chain.append(4, GUEST, new byte[7]);
        assertNames(3, () -> chain.tally.verify(chain.links, Optional.empty()));
    }

    /** In a first finish, the top gate is ∞, so any response for its ρ is as good as another. */
    @Test
    void noPartOfAnAnswerOrALaterFinishCanBeAltered() {
        chain.change(2, List.of(1, 1)).withdraw(1).close().finish(0, 1);
        for (int link : new int[] {1, 3, 4, 7}) {
            List<TallyLink> links = new ArrayList<>(chain.links);
            TallyLink honest = links.get(link);
            for (int offset = 0; offset < honest.body().get().length; offset += Points.SCALAR_BYTES) {
                byte[] body = honest.body().get().clone();
                if (offset == 0 || !negatePointBefore(body, offset + 1)) {
                    body[offset] ^= 1;
                }
                links.set(link, new TallyLink(honest.action(), honest.sender(), honest.id(), () -> body));
                assertNames(link, () -> chain.tally.verifyStep(links, link));
            }
        }
    }

    /** An alteration that decoding does not catch. */
    private static boolean negatePointBefore(byte[] body, int end) {
        try {
            Point point = CURVE.decode(Arrays.copyOfRange(body, Math.max(0, end - Points.BYTES), end));
            System.arraycopy(CURVE.encode(CURVE.negate(point)), 0, body, end - Points.BYTES, Points.BYTES);
            return !point.isInfinity();
        } catch (IllegalArgumentException e) {
            return false;
        }
    }

    private ShiftBody bodyOf(TallyStep step) {
        ShiftBody body = new ChainBodies(new ChainPlan(chain.terms, chain.append(3, step.action(), step.body()).links))
                .shift(chain.links.size() - 1);
        chain.dropLast();
        return body;
    }
}
