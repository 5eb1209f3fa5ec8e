package org.parley.arithmetic.internal.orlandi;

import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.parley.api.Party;
import org.parley.arithmetic.Arithmetic;
import org.parley.arithmetic.Secrets;
import org.parley.arithmetic.internal.ArgumentChecks;
import org.parley.crypto.spi.Lists;

/** Names the steps of Orlandi's commands, and keeps the triples that are ready. */
public final class OrlandiEngine implements Arithmetic {
    /** The most triples in one batch. At 40 bits of security a party's largest message is then about 6 MB. */
    private static final int BATCH = 250;

    private final Commands commands;
    private final String name;
    private final int security;
    private final int keyBits;
    private final Deque<Triple> triples = new ArrayDeque<>();
    private int calls;

    public OrlandiEngine(Party party, String name, int security, int keyBits) {
        this.commands = new Commands(party);
        this.name = name;
        this.security = security;
        this.keyBits = keyBits;
    }

    @Override
    public BigInteger modulus() {
        return Pedersen.P;
    }

    @Override
    public List<Secrets> input(List<Integer> owners, int count, List<BigInteger> mine) {
        ArgumentChecks.parties(commands.party, owners);
        return Lists.map(
                new Dealing(commands, step("input"), owners, ArgumentChecks.count(count), mine).receive(),
                this::secrets);
    }

    @Override
    public Secrets constant(List<BigInteger> values) {
        return secrets(CommittedShare.constants(commands.party, values));
    }

    @Override
    public Secrets random(int count) {
        return secrets(
                commands.random(step("random"), ArgumentChecks.count(count)).get());
    }

    @Override
    public void prepare(int products) {
        while (triples.size() < ArgumentChecks.count(products)) {
            int missing = products - triples.size();
            int batches = (missing + BATCH - 1) / BATCH;
            Distillation plan = Distillation.cheapest(security, (missing + batches - 1) / batches);
            triples.addAll(RandomTriples.make(commands, step("triples"), plan, keyBits));
        }
    }

    @Override
    public Secrets multiply(Secrets left, Secrets right) {
        List<CommittedShare> x = Committed.of(this, left);
        List<CommittedShare> y = Committed.of(this, right);
        ArgumentChecks.sameSize(x.size(), y.size());
        prepare(x.size());
        List<Triple> used = Lists.tabulate(x.size(), i -> triples.remove());
        return secrets(commands.multiply(step("multiply"), x, y, used));
    }

    @Override
    public List<BigInteger> open(Secrets secrets) {
        return Lists.map(commands.open(step("open"), Committed.of(this, secrets)), Pedersen::signed);
    }

    @Override
    public Optional<List<BigInteger>> openTo(List<Integer> receivers, Secrets secrets) {
        ArgumentChecks.parties(commands.party, receivers);
        return commands.openTo(step("open"), receivers, Committed.of(this, secrets))
                .map(values -> Lists.map(values, Pedersen::signed));
    }

    private Secrets secrets(List<CommittedShare> shares) {
        return new Committed(this, shares);
    }

    private String step(String what) {
        return name + "/" + ++calls + "/" + what;
    }
}
