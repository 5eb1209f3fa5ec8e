package org.parley.arithmetic.internal.protocols;

import java.util.List;
import org.parley.api.BadInputException;
import org.parley.api.Parameter;
import org.parley.api.Party;
import org.parley.api.Protocol;
import org.parley.api.Setup;
import org.parley.arithmetic.TwoParty;
import org.parley.arithmetic.TwoPartyArithmetic;

/** What {@code dot-product} and {@code triples} agree on, so that one can use what the other has made. */
final class TwoPartyTerms {
    /** Making a triple puts about 1.1 KB into the log. */
    static final int MAX_PRODUCTS = 50_000;

    static final Parameter<String> KEY_BITS = Parameter.choice(
                    "key-bits", "the size of the Paillier keys: 2048 (default) or 3072", List.of("2048", "3072"))
            .orElse("2048");

    private TwoPartyTerms() {}

    static void check(Protocol<?> protocol, Setup setup) {
        if (setup.parties() != 2) {
            throw new BadInputException(protocol.name() + " takes exactly two parties, not " + setup.parties() + ".");
        }
    }

    static TwoPartyArithmetic start(Protocol<?> protocol, Party party) {
        return TwoParty.ofBits(Long.SIZE)
                .withKeyBits(Integer.parseInt(party.setup().get(KEY_BITS)))
                .start(party, protocol.name());
    }
}
