package org.parley.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.parley.crypto.spi.Lists;
import org.parley.tally.spi.BadLinkException;
import org.parley.tally.spi.ChainTerms;
import org.parley.tally.spi.ProvenTally;
import org.parley.tally.spi.TallyAction;
import org.parley.tally.spi.TallyLink;
import org.parley.tally.spi.TallyRule;
import org.parley.tally.spi.TallyStep;

/**
 * Jazzer's target for the tally's proofs. An input alters one step of a sound chain, which must then be refused as that step.
 * Random bytes are seldom points, so an edit may also copy points and scalars from anywhere in the chain.
 */
public final class AlteredSteps {
    private static final ProvenTally TALLY = new ProvenTally(
            new ChainTerms(TallyRule.AVAILABILITY, 2, List.of(1, 2), Optional.empty(), new byte[1]), Lists::tabulate);
    private static final List<TallyLink> CHAIN = new ArrayList<>();

    /** An edit is its kind, a place and a length, and then a step and a place to copy from. */
    static final int EDIT_BYTES = 7;

    private AlteredSteps() {}

    public static void fuzzerInitialize() {
        List<byte[]> layers = List.of(ProvenTally.newLayer(), ProvenTally.newLayer());
        add(0, TALLY.answer(CHAIN, id(0), List.of(2, 1), true, Optional.of(layers.get(0))));
        byte[] second = add(1, TALLY.answer(CHAIN, id(1), List.of(0, 2), false, Optional.of(layers.get(1))));
        byte[] guest = add(2, TALLY.answer(CHAIN, id(2), List.of(1, 1), false, Optional.empty()));
        add(1, TALLY.change(CHAIN, id(1), second, List.of(2, 2)));
        add(2, TALLY.withdraw(CHAIN, id(2), guest));
        CHAIN.add(TallyLink.withoutBody(new TallyAction.CloseAnswers(Set.of()), id(0), id(CHAIN.size())));
        for (int person = 0; person < layers.size(); person++) {
            add(person, TALLY.finish(CHAIN, id(person), layers.get(person), Optional.empty()));
        }
    }

    public static void fuzzerTestOneInput(byte[] input) {
        ByteBuffer edits = ByteBuffer.wrap(input);
        int index = edits.hasRemaining() ? (edits.get() & 255) % CHAIN.size() : 0;
        TallyLink sound = CHAIN.get(index);
        byte[] altered = altered(sound.body().get().clone(), edits);
        List<TallyLink> chain = new ArrayList<>(CHAIN.subList(0, index));
        chain.add(new TallyLink(sound.action(), sound.sender(), sound.id(), () -> altered));
        boolean holds = true;
        try {
            TALLY.verifyStep(chain, index);
        } catch (BadLinkException e) {
            assertThat(e.link()).isEqualTo(index);
            holds = false;
        }
        byte[] original = sound.body().get();
        if (Arrays.equals(altered, original) || !Arrays.equals(binding(index, altered), binding(index, original))) {
            assertThat(holds).isEqualTo(Arrays.equals(altered, original));
        }
    }

    /** In the first finish the top row's gate is still ∞, so the response for the scalar that multiplies it can be anything. */
    private static byte[] binding(int index, byte[] body) {
        byte[] rest = body.clone();
        if (index == CHAIN.size() - 2 && rest.length >= 64) {
            Arrays.fill(rest, rest.length - 64, rest.length - 32, (byte) 0);
        }
        return rest;
    }

    private static byte[] altered(byte[] body, ByteBuffer edits) {
        while (edits.remaining() >= EDIT_BYTES && body.length > 0) {
            int kind = edits.get() & 3;
            int place = edits.getChar() % body.length;
            int length = edits.get() & 255;
            byte[] source = CHAIN.get((edits.get() & 255) % CHAIN.size()).body().get();
            int from = edits.getChar() % (source.length + 1);
            int room = Math.min(length, body.length - place);
            switch (kind) {
                case 0 -> System.arraycopy(source, from, body, place, Math.min(room, source.length - from));
                case 1 -> Arrays.fill(body, place, place + room, (byte) from);
                case 2 -> body[place] ^= (byte) length;
                default -> body = Arrays.copyOf(body, place + length);
            }
        }
        return body;
    }

    private static byte[] add(int person, TallyStep step) {
        CHAIN.add(new TallyLink(step.action(), id(person), id(CHAIN.size()), step::body));
        return step.note();
    }

    private static byte[] id(int number) {
        return new byte[] {(byte) number};
    }
}
