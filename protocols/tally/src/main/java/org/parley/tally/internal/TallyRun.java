package org.parley.tally.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.parley.api.Codec;
import org.parley.api.Draft;
import org.parley.api.Party;
import org.parley.api.ProtocolFault;
import org.parley.crypto.spi.Lists;
import org.parley.tally.spi.BadLinkException;
import org.parley.tally.spi.ChainTerms;
import org.parley.tally.spi.DealtKey;
import org.parley.tally.spi.ProvenTally;
import org.parley.tally.spi.TallyAction;
import org.parley.tally.spi.TallyLink;
import org.parley.tally.spi.TallyResult;
import org.parley.tally.spi.TallyStep;

/**
 * One party's part in a run of the tally: it makes a chain of the run's log. Keyholders first post the hash of their layer,
 * so that others can check the layers without fetching every keyholder's answer.
 */
public final class TallyRun {
    private static final String LAYER = "layer";
    private static final String ANSWER = "answer";
    static final String FINISH = "finish";
    private static final byte[] NOTHING = {};
    private static final Codec<byte[]> SECRET = Codec.bytes(ProvenTally.SECRET_BYTES);
    /** A whole message, which the tally checks. */
    static final Codec<byte[]> BODY = Codec.of((body, out) -> out.write(body, 0, body.length), in -> {
        byte[] body = new byte[in.remaining()];
        in.get(body);
        return body;
    });

    private final Party party;
    private final ProvenTally tally;
    private final List<Integer> keyholders;
    private final Set<Integer> optional;
    private final int finishesNeeded;

    public TallyRun(Party party, ChainTerms terms, int keyholders, Set<Integer> optional) {
        this.party = party;
        this.tally = new ProvenTally(terms, party::parallel);
        this.keyholders = party.setup().everyone().subList(0, keyholders);
        this.optional = optional;
        this.finishesNeeded = terms.dealtKey().map(DealtKey::quorum).orElse(keyholders);
    }

    public TallyResult play(List<Integer> ranks, Optional<byte[]> keyShare) {
        try {
            party.progress("answering", 0, 2);
            Optional<byte[]> layer = answer(ranks);
            party.stateAfter(party.setup().parties(), ANSWER, BODY);

            party.progress("finishing", 1, 2);
            Optional<byte[]> verified = (layer.isPresent() ? layer : keyShare).map(this::finish);
            if (keyShare.isPresent()) {
                party.stateAfter(finishesNeeded, FINISH, BODY);
            } else {
                party.stateAfter(keyholders, FINISH, BODY);
            }
            TallyResult result = tally.read(closed(finishers()), verified).get();
            party.progress("finishing", 2, 2);
            return result;
        } catch (BadLinkException e) {
            int people = party.setup().parties();
            int sender = e.link() < people
                    ? party.postedSoFar(ANSWER).get(e.link())
                    : finishers().get(e.link() - people - 1);
            throw new ProtocolFault(sender, "sent a bad tally step: " + e.getMessage() + ".");
        }
    }

    /** Returns a keyholder's layer. A guest waits until the key holds every keyholder's. */
    private Optional<byte[]> answer(List<Integer> ranks) {
        Optional<byte[]> layer = keyholders.contains(party.index())
                ? Optional.of(party.post(LAYER, SECRET, SECRET, () -> {
                    byte[] secret = ProvenTally.newLayer();
                    return new Draft<>(ProvenTally.layerHash(secret), secret);
                }))
                : Optional.empty();
        if (!layer.isPresent() && !keyholders.isEmpty()) {
            party.stateAfter(keyholders, ANSWER, BODY);
        }
        party.takeTurn(
                ANSWER,
                BODY,
                Codec.bytes(0),
                latest -> new Draft<>(
                        tally.answer(answers(), id(party.index()), ranks, !optional.contains(party.index()), layer)
                                .body(),
                        NOTHING));
        return layer;
    }

    /** Returns the hash of what was verified. Whoever comes after a quorum is complete posts nothing of substance. */
    private byte[] finish(byte[] secret) {
        // Never in a checkpoint: a run's link ids name places in this process's log, and another may be shown other
        // bodies there.
        AtomicReference<Optional<byte[]>> verified = new AtomicReference<>(Optional.empty());
        return party.takeTurn(FINISH, BODY, SECRET, latest -> {
            List<Integer> finishers = finishers();
            byte[] answers = tally.verify(closed(List.of()), requireNonNull(verified.get()));
            verified.set(Optional.of(answers));
            if (finishers.size() == finishesNeeded) {
                return new Draft<>(NOTHING, answers);
            }
            TallyStep step = tally.finish(closed(finishers), id(party.index()), secret, Optional.of(answers));
            return new Draft<>(step.body(), step.note());
        });
    }

    private List<Integer> finishers() {
        List<Integer> posted = party.postedSoFar(FINISH);
        return posted.subList(0, Math.min(posted.size(), finishesNeeded));
    }

    private List<TallyLink> answers() {
        return Lists.map(
                party.postedSoFar(ANSWER),
                sender -> link(
                        sender,
                        ANSWER,
                        new TallyAction.AddAnswer(
                                !optional.contains(sender),
                                keyholders.contains(sender)
                                        ? Optional.of(party.receive(sender, LAYER, SECRET))
                                        : Optional.empty())));
    }

    /** A run closes by itself when all have answered. */
    private List<TallyLink> closed(List<Integer> finishers) {
        List<TallyLink> chain = new ArrayList<>(answers());
        chain.add(TallyLink.withoutBody(new TallyAction.CloseAnswers(Set.of()), NOTHING, NOTHING));
        finishers.forEach(sender -> chain.add(link(sender, FINISH, new TallyAction.FinishClosing())));
        return chain;
    }

    /** A run's log holds one message for each sender and step, so these two are its id. A finish's signed entry fixes the bodies before it. */
    private TallyLink link(int sender, String step, TallyAction action) {
        return new TallyLink(action, id(sender), step.getBytes(UTF_8), () -> party.receive(sender, step, BODY));
    }

    private static byte[] id(int party) {
        return ByteBuffer.allocate(Integer.BYTES).putInt(party).array();
    }
}
