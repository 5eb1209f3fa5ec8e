package org.parley.tally.internal;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.curve.Point;
import org.parley.tally.spi.ChainTerms;
import org.parley.tally.spi.ProvenTally;
import org.parley.tally.spi.TallyAction;
import org.parley.tally.spi.TallyLink;
import org.parley.tally.spi.TallyStep;

/** The steps of a modified client, for tests over real servers. They suit a tally of two slots under the rule sum with two levels. */
public enum Cheat {
    /** Not a cheat: the ranks 1 and 0, made the way that the cheats are. */
    LEGAL_ANSWER,
    COUNT_TWICE,
    LOWER_A_SCORE,
    SWAP_SCORES,
    COPY_COMMITMENTS,
    COPY_A_STEP,
    /** Adds a layer after which the cheater knows the whole key. */
    CANCEL_THE_KEYS,
    WITHDRAW_ANOTHER_ANSWER,
    /** Not a cheat. */
    LEGAL_FINISH,
    FINISH_WITH_SIGMA_ZERO,
    FINISH_WITH_A_WRONG_LAYER,
    /** Finishes the state after the first answer, which would open that person's ranks. */
    FINISH_ANOTHER_STATE;

    private static final TallyAction GUEST = new TallyAction.AddAnswer(false, Optional.empty());
    private static final List<BigInteger> LEGAL = Forger.numbers(0, 1, 0, 1, 0, 0);

    /** The step that follows {@code links}. Only a finish needs the sender's {@code layer}. */
    public TallyStep forge(ChainTerms terms, List<TallyLink> links, byte[] sender, byte[] layer) {
        List<TallyStep> made = new ArrayList<>();
        Function<TallyAction, Forger> forger = action ->
                new Forger(terms, links, sender, action, body -> made.add(new TallyStep(action, body, new byte[0])));
        ProvenTally tally = new ProvenTally(terms, OpenChain.IN_ORDER);
        switch (this) {
            case LEGAL_ANSWER -> forger.apply(GUEST).shift(LEGAL, state -> state);
            case COUNT_TWICE -> forger.apply(GUEST).shift(Forger.numbers(-1, 0, 2, 1, 0, 0), state -> state);
            case LOWER_A_SCORE ->
                forger.apply(GUEST)
                        .shift(
                                LEGAL,
                                state -> Rungs.of(
                                        state.a(), Forger.bumped(state.b(), 0, 4, Points.CURVE.negate(Points.G))));
            case SWAP_SCORES ->
                forger.apply(GUEST)
                        .shift(
                                LEGAL,
                                state -> Rungs.of(
                                        List.of(state.a().get(1), state.a().get(0)),
                                        List.of(state.b().get(1), state.b().get(0))));
            case COPY_A_STEP -> made.add(tally.answer(links, new byte[] {1}, List.of(2, 2), false, Optional.empty()));
            case COPY_COMMITMENTS -> {
                byte[] own = tally.answer(links, sender, List.of(2, 0), false, Optional.empty())
                        .body();
                List<TallyLink> longer = new ArrayList<>(links);
                longer.add(new TallyLink(GUEST, sender, new byte[0], () -> own));
                ChainBodies bodies = new ChainBodies(new ChainPlan(terms, longer));
                ShiftBody body = bodies.shift(links.size());
                forger.apply(GUEST)
                        .post(new ShiftBody(
                                        body.layers(),
                                        body.withdrawn(),
                                        bodies.shift(0).commitments(),
                                        body.entered())
                                .encode());
            }
            case CANCEL_THE_KEYS -> {
                BigInteger known = Points.randomScalar();
                Point rogue = Forger.plus(
                        Points.timesG(known),
                        Points.CURVE.negate(Points.sum(Lists.map(forger.apply(GUEST).layers, LayerKey::key))));
                Forger keyholder = forger.apply(new TallyAction.AddAnswer(false, Optional.of(LayerKey.hash(rogue))));
                byte[] proof = LayerKey.prove(keyholder.plan.position(keyholder.link), known)
                        .encode();
                keyholder.layers.add(new LayerKey(rogue, Arrays.copyOfRange(proof, Points.BYTES, proof.length)));
                keyholder.shift(LEGAL, state -> state);
            }
            case WITHDRAW_ANOTHER_ANSWER ->
                forger.apply(new TallyAction.WithdrawAnswer()).shift(Forger.numbers(1, 0, 0, 0, 0, 1), state -> state);
            default -> finish(forger.apply(new TallyAction.FinishClosing()), new BigInteger(1, layer));
        }
        return made.get(0);
    }

    private void finish(Forger forger, BigInteger layer) {
        ClosedSheet sheet = forger.bodies.sheetBefore(forger.link);
        Rungs first = forger.bodies.shift(0).rungs();
        ClosedSheet other = ClosedSheet.of(
                Lists.map(
                        List.of(Points.flatten(first.a()), Points.flatten(first.b())),
                        half -> Lists.tabulate(
                                sheet.cells(),
                                cell -> cell % 2 == 0 ? Point.INFINITY : half.get(cell / 2 % half.size()))),
                sheet.width());
        List<BigInteger> blinds = this == FINISH_WITH_SIGMA_ZERO
                ? Collections.nCopies(sheet.cells(), BigInteger.ZERO)
                : Points.randomScalars(sheet.cells());
        forger.finish(
                this == FINISH_ANOTHER_STATE ? other : sheet,
                List.of(),
                this == FINISH_WITH_A_WRONG_LAYER ? Points.randomScalar() : layer,
                Points.timesG(layer),
                blinds,
                blinds,
                columns -> columns);
    }
}
