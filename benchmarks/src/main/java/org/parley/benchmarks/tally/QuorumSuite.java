package org.parley.benchmarks.tally;

import java.io.IOException;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.parley.benchmarks.PerformancePage;
import org.parley.benchmarks.Suite;
import org.parley.benchmarks.Table;
import org.parley.benchmarks.tally.Cores.Timed;
import org.parley.crypto.Cryptosystems;
import org.parley.tally.spi.Tally;
import org.parley.tally.spi.TallyRule;

/** A large meeting that a majority finishes while the rest stay away. */
public final class QuorumSuite implements Suite {
    private static final int PEOPLE = 200;
    private static final int QUORUM = 101;

    private final String section;
    private final List<TallyRule> rules;

    /** Measures these rules for one section of the page. */
    public QuorumSuite(String section, TallyRule... rules) {
        this.section = section;
        this.rules = List.of(rules);
    }

    @Override
    public boolean run(PerformancePage page) throws IOException {
        Table table = new Table(
                "Rule",
                "Largest state (kB)",
                "Costliest answer (s)",
                "Mean finish (s)",
                "Costliest finish (s)",
                "All CPU (s)");
        for (TallyRule rule : rules) {
            measure(table, new Poll(rule, PEOPLE, rule == TallyRule.MIN ? PEOPLE : PEOPLE / 2, 10, 5));
        }
        page.write(section, table + "\n\n" + PerformancePage.machine());
        return true;
    }

    private static void measure(Table table, Poll poll) {
        Tally tally = poll.tally(OptionalInt.of(QUORUM));
        List<byte[]> shares = Cryptosystems.deal("elgamal", 256, PEOPLE, QUORUM);
        DoubleSummaryStatistics answers = new DoubleSummaryStatistics();
        DoubleSummaryStatistics finishes = new DoubleSummaryStatistics();
        byte[] state = {};
        int largest = 0;
        for (int step = 0; step < PEOPLE + QUORUM; step++) {
            byte[] before = state;
            int person = step % PEOPLE;
            boolean answering = step < PEOPLE;
            Timed<byte[]> visit = Cores.time(cores -> answering
                    ? tally.answer(
                                    Optional.of(before).filter(any -> person > 0),
                                    person,
                                    poll.ranks(person),
                                    person < poll.required(),
                                    Optional.of(shares.get(person)),
                                    cores)
                            .state()
                    : tally.finish(before, PEOPLE, person, shares.get(person), cores));
            (answering ? answers : finishes).accept(visit.cpuSeconds());
            state = visit.value();
            largest = Math.max(largest, state.length);
        }
        poll.check(tally.read(state, PEOPLE));
        table.row(
                poll.ruleName(),
                largest / 1000,
                answers.getMax(),
                finishes.getAverage(),
                finishes.getMax(),
                answers.getSum() + finishes.getSum());
    }
}
