package org.parley.tally.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.parley.tally.internal.OpenChain.id;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.parley.api.BadInputException;
import org.parley.api.ProtocolFault;
import org.parley.crypto.Cryptosystems;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.curve.Point;
import org.parley.tally.spi.BadLinkException;
import org.parley.tally.spi.ChainTerms;
import org.parley.tally.spi.ProvenTally;
import org.parley.tally.spi.TallyAction;
import org.parley.tally.spi.TallyLink;
import org.parley.tally.spi.TallyResult;
import org.parley.tally.spi.TallyRule;
import org.parley.tally.spi.TallyStep;

class ProvenTallyTest {
    private static OpenChain three() {
        return new OpenChain(TallyRule.SUM, 2, 3)
                .keyholder(0, 2, 1, 0)
                .keyholder(1, 1, 1, 2)
                .guest(2, 2, 0, 1);
    }

    @ParameterizedTest
    @EnumSource(TallyRule.class)
    void randomMeetingsGiveThePlainAnswer(TallyRule rule) {
        for (int seed = 0; seed < 12; seed++) {
            Random random = new Random(31L * seed + rule.name().length());
            int levels = rule == TallyRule.AVAILABILITY ? 2 : 1 + random.nextInt(3);
            boolean dealt = seed % 3 == 2;
            OpenChain chain = new OpenChain(
                    rule,
                    levels,
                    seed == 5 ? 19 : 2 + random.nextInt(4),
                    dealt ? Cryptosystems.deal("elgamal", 256, 5, 3) : List.of(),
                    "seed " + seed);
            Set<Integer> required = new HashSet<>();
            int[] steps = new int[5];
            for (int step = 0; step < 10; step++) {
                int person = step == 0 || step == 9 ? 0 : random.nextInt(5);
                List<Integer> ranks = Lists.tabulate(
                        chain.slots.size(), slot -> random.nextInt(5) == 0 ? 0 : 1 + random.nextInt(levels));
                if (!chain.stands(person)) {
                    boolean isRequired = rule == TallyRule.MIN || random.nextInt(4) == 0;
                    chain.answer(
                            person,
                            ranks,
                            isRequired,
                            !chain.secrets.containsKey(person) && (step == 0 || random.nextBoolean()));
                    if (isRequired) {
                        required.add(person);
                    }
                } else if (required.contains(person) || steps[person] >= 4) {
                    if (chain.slots.size() > 2) {
                        chain.remove(chain.slots.get(random.nextInt(chain.slots.size())));
                    }
                } else if (step == 9 || random.nextBoolean()) {
                    chain.change(person, ranks);
                } else {
                    chain.withdraw(person);
                }
                steps[person]++;
            }
            List<Integer> winners = List.of();
            for (int closing = 0;
                    closing < 3 && winners.size() < chain.slots.size() && (closing == 0 || !winners.isEmpty());
                    closing++) {
                chain.close(winners.toArray(new Integer[0]));
                List<Integer> finishers = new ArrayList<>(chain.secrets.keySet());
                Collections.shuffle(finishers, random);
                for (int person : dealt ? finishers.subList(0, 3) : finishers) {
                    assertThat(chain.tally.read(chain.links, Optional.empty())).isEmpty();
                    chain.finish(person);
                }
                assertThat(chain.read())
                        .as("seed %d, closing %d", seed, closing)
                        .isEqualTo(chain.plain());
                winners = chain.plain().winners();
            }
        }
    }

    @Test
    void yesesBreakTiesUpToTwentyAnswersAndNeverAgainAfterTheTwentyFirst() {
        OpenChain chain = new OpenChain(TallyRule.AVAILABILITY, 2, 3).keyholder(0, 2, 1, 0);
        for (int person = 1; person < 20; person++) {
            chain.guest(person, 1, 1, 2);
        }
        chain.change(3, List.of(2, 1, 2)).close().finish(0);
        assertThat(chain.read()).isEqualTo(new TallyResult(OptionalInt.of(20), OptionalInt.of(2), List.of(10)));

        chain.dropLast()
                .dropLast()
                .guest(20, 2, 1, 2)
                .withdraw(3)
                .withdraw(4)
                .change(5, List.of(2, 1, 0))
                .close()
                .finish(0);
        assertThat(chain.read()).isEqualTo(new TallyResult(OptionalInt.of(19), OptionalInt.empty(), List.of(10, 13)));
    }

    @Test
    void noSlotSuitsIfAllAreRuledOutOrNobodyCanCome() {
        OpenChain vetoed = new OpenChain(TallyRule.AVAILABILITY, 2, 2)
                .answer(0, List.of(2, 0), true, true)
                .answer(1, List.of(0, 2), true, false);
        assertThat(vetoed.close().finish(0).read().score()).isEmpty();
        assertThat(new OpenChain(TallyRule.SUM, 2, 2)
                        .keyholder(0, 0, 0)
                        .close()
                        .finish(0)
                        .read()
                        .winners())
                .isEmpty();
    }

    @Test
    void anAnswerFetchesOnlyTheLastTwoBodiesAndAReaderOnlyTheFinishesAndTheirStart() {
        OpenChain chain = three().guest(3, 1, 1, 1).remove(13);
        chain.fetched.clear();
        chain.guest(4, 1, 1);
        assertThat(chain.fetched).containsExactly(2, 3);

        chain.close().finish(0, 1).fetched.clear();
        chain.read();
        assertThat(chain.fetched).containsExactly(5, 7, 8);
    }

    @Test
    void aRememberedHashSkipsThatPrefixAndNoOther() {
        OpenChain chain = three();
        byte[] verified = chain.tally.verify(chain.links, Optional.empty());
        chain.close().fetched.clear();
        chain.tally.finish(chain.links, id(0), chain.secrets.get(0), Optional.of(verified));
        assertThat(chain.fetched).containsExactly(2);

        chain.dropLast().dropLast().guest(2, 0, 0, 0).close().fetched.clear();
        chain.tally.finish(chain.links, id(0), chain.secrets.get(0), Optional.of(verified));
        assertThat(chain.fetched).containsExactly(0, 1, 2);
    }

    @Test
    void aWithheldBodyBlamesNobody() {
        OpenChain chain = three();
        TallyLink link = chain.links.get(1);
        RuntimeException withheld = new IllegalArgumentException("withheld");
        chain.links.set(1, new TallyLink(link.action(), link.sender(), link.id(), () -> {
            throw withheld;
        }));
        assertThatThrownBy(() -> chain.tally.verify(chain.links, Optional.empty()))
                .isSameAs(withheld);
        assertThatThrownBy(() -> chain.tally.verifyStep(chain.links, 2)).isSameAs(withheld);
    }

    @Test
    void aLaterEpochCanRepeatAnAnswerWithTheSameCommitments() {
        OpenChain first = three().remove(13).change(2, List.of(2, 0));
        ProvenTally second = new ProvenTally(
                new ChainTerms(TallyRule.SUM, 2, first.slots, Optional.empty(), new byte[] {2}), OpenChain.IN_ORDER);
        Optional<byte[]> layer = Optional.of(ProvenTally.newLayer());
        byte[] original = first.tally
                .commitmentsHashes(first.links, List.of(1), first.slots)
                .get(0);
        byte[] changed = first.tally
                .commitmentsHashes(first.links, List.of(4), first.slots)
                .get(0);
        Function<TallyStep, byte[]> commitments = step -> {
            List<TallyLink> links = List.of(new TallyLink(step.action(), id(1), new byte[0], step::body));
            second.verify(links, Optional.empty());
            return second.commitmentsHashes(links, List.of(0), first.slots).get(0);
        };

        assertThat(commitments.apply(second.repeat(List.of(), id(1), first.notes.get(1), false, layer)))
                .isEqualTo(original);
        assertThat(commitments.apply(second.answer(List.of(), id(1), List.of(1, 2), false, layer)))
                .isNotEqualTo(original);
        assertThat(commitments.apply(second.repeat(List.of(), id(1), first.notes.get(2), false, layer)))
                .isEqualTo(changed);
    }

    @Test
    void sizesFollowFromTheHeadersAndAreWhatTheLimitCounts() {
        OpenChain layered = three().close().finish(1, 0);
        OpenChain dealt = new OpenChain(TallyRule.SUM, 2, 3, Cryptosystems.deal("elgamal", 256, 3, 2), "")
                .guest(0, 0, 0, 0)
                .guest(1, 1, 2, 0)
                .guest(2, 2, 2, 2)
                .close()
                .finish(2, 0);
        for (OpenChain chain : List.of(layered, dealt)) {
            List<Long> sizes = Lists.map(chain.links, link -> (long) link.body().get().length);
            assertThat(Lists.tabulate(sizes.size(), link -> chain.tally.bodyBytes(chain.links, link)))
                    .isEqualTo(sizes);
            assertThat(ProvenTally.checkLimits(
                            TallyRule.SUM, 2, 3, 3, 2, chain == dealt ? OptionalInt.of(2) : OptionalInt.empty()))
                    .isEqualTo(sizes.stream().mapToLong(size -> size).sum());
        }
    }

    @Test
    void refusesATallyThatIsTooLarge() {
        assertThat(ProvenTally.checkLimits(TallyRule.AVAILABILITY, 2, 30, 200, 3, OptionalInt.empty()))
                .isLessThan(100_000_000);
        assertThatThrownBy(() -> ProvenTally.checkLimits(TallyRule.SUM, 5, 100, 200, 3, OptionalInt.empty()))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("at most 37 slots fit, not 100");

        ProvenTally tally = new OpenChain(TallyRule.SUM, 5, 100).tally;
        List<TallyLink> headers = Lists.tabulate(
                200,
                person -> TallyLink.withoutBody(
                        new TallyAction.AddAnswer(
                                false, Optional.of(new byte[32]).filter(hash -> person == 0)),
                        id(person),
                        new byte[0]));
        assertThatThrownBy(() -> tally.checkOrder(headers))
                .isInstanceOf(BadLinkException.class)
                .hasMessageContaining("too large");
    }

    @Test
    void refusesStepsThatThisPersonCannotTake() {
        OpenChain chain = three().answer(3, List.of(1, 1, 1), true, false);
        refused(() -> new OpenChain(TallyRule.SUM, 2, 1).guest(0, 1), "before any keyholder");
        refused(() -> new OpenChain(TallyRule.MIN, 2, 1).keyholder(0, 1), "no optional people");
        refused(() -> new OpenChain(TallyRule.AVAILABILITY, 5, 1), "has 2 levels");
        refused(() -> chain.guest(4, 1, 3, 1), "slot 2 must be 0 to 2");
        refused(() -> chain.guest(4, 1), "3 slots need as many ranks");
        refused(() -> chain.guest(2, 1, 1, 1), "answered already");
        refused(() -> chain.withdraw(3), "required person");
        refused(() -> chain.finish(0), "before the closing");
        assertThatThrownBy(() -> chain.tally.withdraw(chain.links, id(2), chain.notes.get(1)))
                .isInstanceOf(ProtocolFault.class);
        for (int i = 0; i < ChainLimits.MAX_CHANGES; i++) {
            chain.change(2, List.of(1, 1, 1));
        }
        refused(() -> chain.change(2, List.of(1, 1, 1)), "up to 5 times");
        chain.withdraw(2).close().finish(0);
        refused(() -> chain.withdraw(1), "after the closing");
        refused(() -> chain.finish(0), "finished already");
        refused(() -> chain.tally.finish(chain.links, id(3), ProvenTally.newLayer(), Optional.empty()), "holds no key");
        assertThatThrownBy(() -> chain.tally.finish(chain.links, id(1), chain.secrets.get(0), Optional.empty()))
                .isInstanceOf(ProtocolFault.class);
    }

    @Test
    void onlyTheBestScoresMasksCanBeReadAndNoRungIsPassedOnUnchanged() {
        OpenChain chain = three().change(2, List.of(2, 0, 1)).close().finish(0, 1);
        ChainBodies bodies = new ChainBodies(new ChainPlan(chain.terms, chain.links));
        List<Point> rungs = new ArrayList<>();
        for (int link = 0; link < 4; link++) {
            bodies.shift(link)
                    .withdrawn()
                    .ifPresent(
                            state -> rungs.addAll(Points.flatten(state.rungs().a())));
            rungs.addAll(Points.flatten(bodies.shift(link).rungs().a()));
            rungs.addAll(Points.flatten(bodies.shift(link).rungs().b()));
        }
        assertThat(rungs).doesNotHaveDuplicates();

        List<Point> cells = bodies.finish(6).sheet().columns().get(ClosedSheet.B);
        List<Point> small = Points.CURVE.generator().multiply(Lists.tabulate(64, BigInteger::valueOf));
        assertThat(Lists.map(cells, small::indexOf)).containsExactly(-1, -1, -1, -1, -1, -1, -1, -1, 0, 1, 0, 0);
    }

    private static void refused(Runnable step, String reason) {
        assertThatThrownBy(step::run).isInstanceOf(BadInputException.class).hasMessageContaining(reason);
    }
}
