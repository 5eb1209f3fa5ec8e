package org.parley.arithmetic.internal.orlandi;

import static java.math.BigInteger.ONE;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.parley.arithmetic.Programs.numbers;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.parley.api.Codec;
import org.parley.api.Draft;
import org.parley.api.Party;
import org.parley.arithmetic.Arithmetic;
import org.parley.arithmetic.Orlandi;
import org.parley.arithmetic.Secrets;
import org.parley.arithmetic.internal.Codecs;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.Seed;
import org.parley.crypto.spi.paillier.PaillierModulus;

/** Each cheat is as consistent as it can be, so that only the one check that is meant for it stands in its way. */
class CheatingTest {
    private static final BigInteger P = Pedersen.P;

    private static Object squareOfSeven(Party party) {
        Arithmetic engine = Orlandi.standard().withSecurity(1).start(party, "test");
        Secrets x = engine.input(2, 1, numbers(7));
        return engine.open(engine.multiply(x, x));
    }

    private static Collection<String> against(int parties, UnaryOperator<Party> cheater) {
        return Cheater.outcomes(parties, party -> squareOfSeven(cheater.apply(party)), CheatingTest::squareOfSeven);
    }

    private static void assertAllAbort(int parties, UnaryOperator<Party> cheater, String reason) {
        assertThat(against(parties, cheater))
                .hasSize(parties - 1)
                .allSatisfy(outcome -> assertThat(outcome).contains(reason));
    }

    private static List<Opening> shifted(List<Opening> openings, int index, int by) {
        List<Opening> changed = new ArrayList<>(openings);
        changed.set(index, openings.get(index).plus(BigInteger.valueOf(by), Opening.plain(ONE)));
        return changed;
    }

    @Test
    void aCheaterWhoChangesNothingGoesThrough() {
        assertThat(against(3, party -> Cheater.changingMessage(party, "", message -> message)))
                .containsExactly("result [49]", "result [49]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/open", "/multiply", "/distil", "/test", "/error", "/confirm"})
    void aWrongShareIsCaughtAtEveryOpen(String step) {
        assertAllAbort(
                3,
                party -> Cheater.<List<Opening>>changingMessage(party, step, all -> shifted(all, 0, 1)),
                "wrong share");
    }

    @Test
    void wrongSharesThatCancelOutAreCaught() {
        assertAllAbort(
                2,
                party -> Cheater.<List<Opening>>changingMessage(
                        party, "/multiply", all -> shifted(shifted(all, 0, 1), 1, -1)),
                "/multiply do not fit");
    }

    @Test
    void aWrongShareForOneReceiverIsCaught() {
        Function<Party, Object> program = party -> {
            Arithmetic engine = Orlandi.standard().start(party, "test");
            return engine.openTo(List.of(2), engine.input(2, 1, numbers(7)));
        };

        assertThat(Cheater.outcomes(
                        2,
                        party -> requireNonNull(program.apply(
                                Cheater.<List<Opening>>changingMessage(party, "/open", all -> shifted(all, 0, 1)))),
                        program))
                .singleElement()
                .asString()
                .contains("wrong share");
    }

    /** The same error in both triples of a pair would pass a test without the random r. */
    @ParameterizedTest
    @CsvSource({"1,0", "0,1", "1,1"})
    void aBadTripleFailsItsTest(int inFirst, int inSecond) {
        assertAllAbort(
                3,
                party -> Cheater.<Commitments, TripleGen.Products>changing(party, "/product", (step, draft) -> {
                    List<Opening> c = draft.note().c();
                    for (int i = 0; i < c.size(); i++) {
                        c = shifted(c, i, i % 2 == 0 ? inFirst : inSecond);
                    }
                    return new Draft<>(
                            Commitments.to(c, Broadcast.context(party, step, 1)),
                            new TripleGen.Products(c, draft.note().received()));
                }),
                "made a bad one");
    }

    /** A multiple of p leaves the triple right, unless the sum wraps around N, which would tell about the victim's a. */
    @Test
    void anOversizedMaskFailsTheAudit() {
        BigInteger excess = P.shiftLeft(515);
        assertAllAbort(
                2,
                party -> Cheater.<List<BigInteger>, Object>changing(party, "/reply", (step, draft) -> {
                    Codec<Offer> offers = Offer.codec(2048, draft.message().size());
                    PaillierModulus victim = party.receive(
                                    2, step.replace("/reply", "/offer"), Broadcast.Echoed.codec(offers))
                            .body()
                            .key();
                    return new Draft<>(Lists.map(draft.message(), reply -> victim.addPlain(reply, excess)), null);
                }),
                "oversized mask");
    }

    /** With a + p·2^300 the triple stays right, but the others' b stands out above their masks. */
    @Test
    void anOversizedFactorFailsTheAudit() {
        BigInteger excess = P.shiftLeft(300 + Pair.SLOT_BITS);
        assertAllAbort(
                3,
                party -> Cheater.<Offer>changingMessage(
                        party,
                        "/offer",
                        offer -> new Offer(
                                offer.key(),
                                offer.roots(),
                                Lists.map(
                                        offer.encrypted(),
                                        two -> List.of(two.get(0), offer.key().addPlain(two.get(1), excess))),
                                offer.factors())),
                "Party 1 encrypted another factor");
    }

    @Test
    void aModulusWithoutItsProofGetsNoReply() {
        assertAllAbort(
                3,
                party -> Cheater.<Offer>changingMessage(
                        party,
                        "/offer",
                        offer -> new Offer(
                                offer.key(),
                                Lists.map(offer.roots(), root -> ONE),
                                offer.encrypted(),
                                offer.factors())),
                "Party 1 sent a malformed Paillier key");
    }

    @Test
    void aCoinChosenAfterTheOthersIsCaught() {
        assertAllAbort(
                3,
                party -> Cheater.<Seed>changingMessage(party, "/coin/show", seed -> Seed.random()),
                "Party 1 showed another coin");
    }

    /** Party 1 waits for party 2's part of Rand, and posts a commitment that makes the sum one to 0. */
    @Test
    void aCommitmentThatCancelsTheOthersIsCaught() {
        Consumer<Party> cheater = party -> {
            Broadcast broadcast = new Broadcast(party);
            Broadcast.Round random = broadcast.round("test/1/random");
            Commitments theirs =
                    random.collect(List.of(2), Commitments.codec(1)).get(0);
            random.post(
                    Commitments.codec(1),
                    () -> new Commitments(
                            Lists.map(theirs.points(), Pedersen.CURVE::negate), theirs.nonce(), theirs.response()));
            random.receive(Commitments.codec(1), Codecs.PASSED, all -> true);
            Broadcast.Round open = broadcast.round("test/2/open");
            Opening share = open.collect(List.of(2), Opening.CODEC).get(0);
            open.post(Opening.CODEC, () -> Opening.NONE.plus(ONE.negate(), share));
        };

        assertThat(Cheater.outcomes(2, cheater, party -> {
                    Arithmetic engine = Orlandi.standard().start(party, "test");
                    return engine.open(engine.random(1));
                }))
                .containsExactly("Party 1 posted commitments without proving that it can open them.");
    }

    @Test
    void aCopyOfAnotherPartysInputIsCaught() {
        Consumer<Party> cheater = party -> {
            Broadcast.Round input = new Broadcast(party).round("test/1/input");
            input.post(
                    Commitments.codec(1),
                    () -> input.collect(List.of(2), Commitments.codec(1)).get(0));
        };

        assertThat(Cheater.outcomes(
                        2,
                        cheater,
                        party -> Orlandi.standard().start(party, "test").input(List.of(1, 2), 1, numbers(7))))
                .containsExactly("Party 1 posted commitments without proving that it can open them.");
    }

    /** Party 1 puts in 2 as party 2 sees it and 3 as party 3 does, and tells each what fits. */
    @Test
    void differentBroadcastsToDifferentPartiesAreCaught() {
        Consumer<Party> cheater = party -> {
            Broadcast broadcast = new Broadcast(party);
            Opening base = Opening.random(Seed.random(), 1).get(0);
            Seed seed = Seed.random();
            for (int victim : List.of(2, 3)) {
                Broadcast.Round input = broadcast.round("test/1/input");
                input.send(
                        victim,
                        Commitments.codec(1),
                        () -> Commitments.to(List.of(base.withValue(BigInteger.valueOf(victim))), input.context(1)));
                broadcast.round("test/1/input/share").send(victim, Codecs.SEED, () -> seed);
            }
            Codec<Broadcast.Echoed<Opening>> codec = Broadcast.Echoed.codec(Opening.CODEC);
            for (int victim : List.of(2, 3)) {
                Broadcast.Echoed<Opening> theirs = party.receive(victim, "test/2/open", codec);
                Opening share = base.withValue(BigInteger.valueOf(victim)).plus(BigInteger.valueOf(-2), theirs.body());
                party.send(victim, "test/2/open", codec, () -> new Broadcast.Echoed<>(theirs.echo(), share));
            }
        };

        assertThat(Cheater.outcomes(3, cheater, party -> {
                    Arithmetic engine = Orlandi.standard().start(party, "test");
                    return engine.open(engine.input(1, 1, List.of()));
                }))
                .hasSize(2)
                .allSatisfy(outcome -> assertThat(outcome).contains("different broadcasts"));
    }
}
