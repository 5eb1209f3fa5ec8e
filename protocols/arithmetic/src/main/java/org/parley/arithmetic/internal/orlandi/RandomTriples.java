package org.parley.arithmetic.internal.orlandi;

import java.math.BigInteger;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import org.parley.api.ProtocolFault;
import org.parley.crypto.Term;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.Seed;

/** RandomTriple: triples that are right, and about which no cheater knows anything. */
final class RandomTriples {
    private RandomTriples() {}

    /** Takes nine rounds. */
    static List<Triple> make(Commands commands, String step, Distillation plan, int keyBits) {
        int count = plan.triples();
        int coefficients = plan.degree() + 1;
        Coin coin = new Coin(commands.broadcast, step + "/coin");
        Supplier<List<CommittedShare>> pending = commands.random(step + "/random", (2 * coefficients + 1) * count);
        TripleGen generated = new TripleGen(commands, step, plan.pairs(), keyBits);
        List<CommittedShare> random = pending.get();

        // Only now, with every triple fixed, does anyone learn which are audited and how the rest are grouped.
        Seed flipped = coin.flip();
        List<Integer> order = shuffled(flipped.derive("order", 0), plan.pairs());
        commands.party.progress("Testing triples", 0, 2);
        generated.audit(order.subList(0, plan.tested()));
        List<Triple> correct = test(
                commands,
                step + "/test",
                generated.triples(),
                order.subList(plan.tested(), plan.pairs()),
                flipped.derive("r", 0).below(Pedersen.P));

        commands.party.progress("Testing triples", 1, 2);
        List<List<CommittedShare>> polynomials =
                Lists.tabulate(2 * count, i -> random.subList(i * coefficients, (i + 1) * coefficients));
        List<List<CommittedShare>> f = polynomials.subList(0, count);
        List<List<CommittedShare>> g = polynomials.subList(count, 2 * count);
        List<CommittedShare> c = commands.multiplyLeakTolerant(step + "/distil", f, g, correct);
        // Opening c under a mask shows that everyone holds shares of it, before any input depends on that.
        commands.open(
                step + "/confirm", CommittedShare.add(c, random.subList(2 * coefficients * count, random.size())));
        return Triple.zip(Lists.map(f, it -> it.get(0)), Lists.map(g, it -> it.get(0)), c);
    }

    /**
     * TripleTest: multiplies a·b of a pair's first triple with its second, scaled to (r·x, r·y, r²·z). The result differs
     * from c by r² times the second's error minus the first's, which is 0 for at most two r unless both are right.
     */
    private static List<Triple> test(
            Commands commands, String step, List<Triple> all, List<Integer> pairs, BigInteger r) {
        List<Triple> kept = Lists.map(pairs, k -> all.get(2 * k));
        List<Triple> spent = Lists.map(pairs, k -> all.get(2 * k + 1));
        BigInteger square = r.multiply(r);
        List<Triple> scaled = Triple.zip(
                commands.combine(
                        step + "/x",
                        pairs.size(),
                        i -> List.of(new Term<>(r, spent.get(i).a()))),
                commands.combine(
                        step + "/y",
                        pairs.size(),
                        i -> List.of(new Term<>(r, spent.get(i).b()))),
                commands.combine(
                        step + "/z",
                        pairs.size(),
                        i -> List.of(new Term<>(square, spent.get(i).c()))));
        List<CommittedShare> products =
                commands.multiply(step, Lists.map(kept, Triple::a), Lists.map(kept, Triple::b), scaled);
        List<BigInteger> errors =
                commands.open(step + "/error", CommittedShare.subtract(products, Lists.map(kept, Triple::c)));
        if (errors.stream().anyMatch(error -> error.signum() != 0)) {
            throw new ProtocolFault("A triple has failed its test in step " + step + ". Someone has made a bad one.");
        }
        return kept;
    }

    private static List<Integer> shuffled(Seed seed, int count) {
        List<BigInteger> keys = seed.bits(128, count);
        List<Integer> order = Lists.tabulate(count, i -> i);
        order.sort(Comparator.comparing(keys::get));
        return order;
    }
}
