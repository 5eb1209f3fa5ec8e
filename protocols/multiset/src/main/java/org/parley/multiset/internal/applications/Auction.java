package org.parley.multiset.internal.applications;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.parley.api.BadInputException;
import org.parley.api.Input;
import org.parley.api.InputKind;
import org.parley.api.Parameter;
import org.parley.api.Party;
import org.parley.api.Protocol;
import org.parley.api.Result;
import org.parley.api.Setup;
import org.parley.multiset.Expression;
import org.parley.multiset.Multiset;
import org.parley.multiset.Plan;
import org.parley.multiset.Query;

/**
 * A sealed-bid auction. The price is found digit by digit: each bidder's set holds the thresholds that their bid reaches,
 * so the union holds each threshold once for every bid that reaches it. The number of steps is the same whatever the bids.
 */
public final class Auction implements Protocol<Auction.Sale> {
    private static final int BASE = 16;
    private static final int NUMBER_BYTES = 4;
    private static final Parameter<Integer> MAX_BID = Parameter.integer(
                    "max-bid", "the highest bid allowed; 1000000 by default", 1, 1_000_000_000)
            .orElse(1_000_000);
    private static final Parameter<String> PRICE = Parameter.choice(
                    "price",
                    "first (the default): the winner pays their bid; second: the next highest",
                    List.of("first", "second"))
            .orElse("first");

    /** The parties who bid most, and what is to pay. Without a bid there are no winners. */
    public record Sale(long price, List<Integer> winners) implements Result {
        @Override
        public Map<String, @Nullable Object> fields() {
            Map<String, @Nullable Object> fields = new LinkedHashMap<>();
            fields.put("price", winners.isEmpty() ? null : Long.valueOf(price));
            fields.put("winners", winners);
            return fields;
        }

        @Override
        public String toString() {
            return "Sale[redacted]";
        }
    }

    @Override
    public String name() {
        return "auction";
    }

    @Override
    public List<Parameter<?>> parameters() {
        return Stream.concat(Stream.of(MAX_BID, PRICE), Plan.PARAMETERS.stream())
                .filter(parameter -> !parameter.name().equals("match"))
                .collect(toList());
    }

    @Override
    public InputKind inputKind() {
        return InputKind.NUMBERS_OR_NONE;
    }

    @Override
    public String reveals(Setup setup) {
        return (isSecondPrice(setup)
                        ? "Every party learns who bid most and the second-highest bid, but not whose that was. "
                        : "Every party learns the highest bid and who made it. ")
                + Plan.trust(setup);
    }

    @Override
    public void checkSetup(Setup setup) {
        List<Plan> plans = new ArrayList<>(Collections.nCopies(places(setup).size(), digit(setup, 0, 1)));
        plans.addAll(Collections.nCopies(isSecondPrice(setup) ? 2 : 1, bidders(setup, bid -> false)));
        Plan.excess(plans).ifPresent(why -> {
            throw new BadInputException("This auction is too large: " + why
                    + ". Use fewer parties, or the default cryptosystem and evaluator.");
        });
    }

    @Override
    public void checkInput(Setup setup, Input input) {
        if (input.lines().size() > 1) {
            throw input.errorAt(1, "a bidder makes one bid, on one line");
        }
        int max = setup.get(MAX_BID);
        if (!input.lines().isEmpty() && (!input.lines().get(0).matches("[0-9]{1,18}") || bid(input) > max)) {
            throw input.errorAt(0, "a bid is a whole number from 1 to " + max + ", or 0 for no bid");
        }
    }

    @Override
    public Optional<String> explain(Setup setup) {
        return Optional.of("For each of the price's " + places(setup).size() + " digits in base " + BASE + ":\n"
                + digit(setup, 0, 1).explain() + "\nThen, " + (isSecondPrice(setup) ? "twice, " : "")
                + "to name the winners:\n"
                + bidders(setup, bid -> false).explain() + "\nReveals: " + reveals(setup));
    }

    @Override
    public boolean mayReveal(Setup setup, String step) {
        return Plan.mayReveal(setup, step);
    }

    @Override
    public Sale run(Party party, Input input) {
        Setup setup = party.setup();
        long known = 0;
        for (long place : places(setup)) {
            known += place
                    * digit(setup, known, place)
                            .run(party, input, "price-" + place)
                            .elements()
                            .size();
        }
        long price = known;
        Multiset above = isSecondPrice(setup)
                ? bidders(setup, bid -> bid > price).run(party, input, "above").elements()
                : Multiset.EMPTY;
        // Asked even if someone is above the price, so that the relay cannot tell a tie; nobody answers then.
        Multiset level = bidders(setup, bid -> above.isEmpty() && bid > 0 && bid == price)
                .run(party, input, "level")
                .elements();
        return new Sale(
                price,
                above.union(level).distinct().stream()
                        .map(Integer::valueOf)
                        .sorted()
                        .collect(toList()));
    }

    /** The digits d for which known + d·place is at most the price. Intersecting with all digits hides the counts. */
    private static Plan digit(Setup setup, long known, long place) {
        Expression reached = Expression.union(
                setup,
                bidder -> Expression.set(bidder, BASE - 1, 1, input -> digits(d -> bid(input) >= known + d * place)));
        Expression all = Expression.set(1, BASE - 1, 1, input -> digits(d -> true));
        return Query.of(reached.reduce(isSecondPrice(setup) ? 1 : 0).intersect(all))
                .plan(setup, NUMBER_BYTES);
    }

    /** The numbers of the parties whose bid passes the test. */
    private static Plan bidders(Setup setup, LongPredicate test) {
        Expression passing = Expression.union(
                setup,
                bidder -> Expression.set(
                        bidder, 1, 1, input -> test.test(bid(input)) ? List.of(String.valueOf(bidder)) : List.of()));
        return Query.of(passing).plan(setup, NUMBER_BYTES);
    }

    private static List<String> digits(IntPredicate test) {
        return IntStream.range(1, BASE).filter(test).mapToObj(String::valueOf).collect(toList());
    }

    /** The powers of the base that a bid can need, highest first. */
    private static List<Long> places(Setup setup) {
        List<Long> places = new ArrayList<>();
        for (long place = 1; place <= setup.get(MAX_BID); place *= BASE) {
            places.add(0, place);
        }
        return places;
    }

    private static long bid(Input input) {
        return input.lines().isEmpty() ? 0 : Long.parseLong(input.lines().get(0));
    }

    private static boolean isSecondPrice(Setup setup) {
        return setup.get(PRICE).equals("second");
    }
}
