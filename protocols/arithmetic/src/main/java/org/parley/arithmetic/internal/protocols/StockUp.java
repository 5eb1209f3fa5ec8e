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
                    Couple.MAX_PRODUCTS)
            .orElse(10_000);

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
                + " random multiplication triples, which speed up your later dot-product runs.";
    }

    @Override
    public List<Parameter<?>> parameters() {
        return List.of(COUNT, Couple.KEY_BITS);
    }

    @Override
    public boolean takesInput() {
        return false;
    }

    @Override
    public void checkSetup(Setup setup) {
        Couple.check(this, setup);
    }

    @Override
    public Made run(Party party, Input input) {
        int count = party.setup().get(COUNT);
        Couple.start(this, party).stockUp(count);
        return new Made(count);
    }
}
