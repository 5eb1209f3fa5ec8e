package org.parley.tally.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Collection;
import java.util.TreeSet;
import org.parley.crypto.spi.Hash;
import org.parley.tally.spi.ChainTerms;
import org.parley.tally.spi.TallyAction;
import org.parley.tally.spi.TallyLink;

/** The hashes by which a proof is bound to its place in one chain. */
final class ChainHashes {
    private ChainHashes() {}

    /** The hash of the empty chain. */
    static byte[] start(ChainTerms terms) {
        Hash hash = new Hash("tally-chain")
                .add(terms.context())
                .add(terms.rule().name().getBytes(UTF_8))
                .add(terms.levels());
        add(hash, terms.slots());
        terms.dealtKey()
                .ifPresent(dealt -> hash.add(dealt.quorum())
                        .add(dealt.holders())
                        .add(dealt.key())
                        .add(dealt.roster()));
        return hash.finish();
    }

    /** All of a link that is known before its body is. */
    static byte[] position(byte[] chainBefore, TallyLink link) {
        Hash hash = new Hash("tally-position").add(chainBefore).add(link.sender());
        TallyAction action = link.action();
        if (action instanceof TallyAction.AddAnswer answer) {
            hash.add(1).add(answer.required() ? 1 : 0);
            answer.layerHash().ifPresent(hash::add);
        } else if (action instanceof TallyAction.ChangeAnswer) {
            hash.add(2);
        } else if (action instanceof TallyAction.WithdrawAnswer) {
            hash.add(3);
        } else if (action instanceof TallyAction.RemoveSlots removal) {
            add(hash.add(4), new TreeSet<>(removal.slots()));
        } else if (action instanceof TallyAction.CloseAnswers closing) {
            add(hash.add(5), new TreeSet<>(closing.less()));
        } else {
            hash.add(6);
        }
        return hash.finish();
    }

    /** The hash of the chain that ends in the link with this position and id. */
    static byte[] next(byte[] position, byte[] id) {
        return new Hash("tally-link").add(position).add(id).finish();
    }

    static byte[] state(byte[] encodedPoints) {
        return new Hash("tally-state").add(encodedPoints).finish();
    }

    private static void add(Hash hash, Collection<Integer> numbers) {
        hash.add(numbers.size());
        numbers.forEach(hash::add);
    }
}
