package org.parley.arithmetic.internal.protocols;

import java.util.List;
import java.util.Map;
import org.parley.api.Input;
import org.parley.api.Parameter;
import org.parley.api.Party;
import org.parley.api.Protocol;
import org.parley.api.Result;
import org.parley.api.Setup;

/** {@code triples}: does the costly part of two people's later dot products ahead of time. */
public final class StockUp implements Protocol<StockUp.Made> {
    private static final Parameter<Integer> COUNT = Parameter.integer(
                    "count",
                    "how many to make (default 10000); dot-product uses one for each line",
                    1,
                    TwoPartyTerms.MAX_PRODUCTS)
            .orElse(10_000);

    private static final Parameter<String> REFILL = Parameter.choice(
                    "refill",
                    "whether idle clients make as many again when half are used: yes (default) or no",
                    List.of("yes", "no"))
            .orElse("yes");

    /** How many triples the run has added to the stock. */
    public record Made(int triples) implements Result {
        @Override
        public Map<String, Integer> fields() {
            return Map.of("triples", triples);
        }
    }

    @Override
    public String name() {
        return "triples";
    }

    @Override
    public String reveals(Setup setup) {
        return "Nothing: there are no inputs. The two of you make " + setup.get(COUNT)
                + " random multiplication triples, which speed up your later dot-product runs."
                + (refills(setup)
                        ? " Whenever half are used, your clients make as many again in idle time, until one of you cancels."
                        : "");
    }

    @Override
    public List<Parameter<?>> parameters() {
        return List.of(COUNT, REFILL, TwoPartyTerms.KEY_BITS);
    }

    @Override
    public boolean takesInput() {
        return false;
    }

    @Override
    public boolean refills(Setup setup) {
        return setup.get(REFILL).equals("yes");
    }

    @Override
    public void checkSetup(Setup setup) {
        TwoPartyTerms.check(this, setup);
    }

    @Override
    public Made run(Party party, Input input) {
        int count = party.setup().get(COUNT);
        TwoPartyTerms.start(this, party).stockUp(count);
        return new Made(count);
    }
}
