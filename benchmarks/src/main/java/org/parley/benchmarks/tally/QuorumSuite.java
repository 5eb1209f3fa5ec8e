package org.parley.benchmarks.tally;

import java.io.IOException;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.parley.benchmarks.PerformancePage;
import org.parley.benchmarks.Suite;
import org.parley.benchmarks.Table;
import org.parley.benchmarks.tally.Cores.Timed;
import org.parley.crypto.Cryptosystems;
import org.parley.tally.spi.ChainTerms;
import org.parley.tally.spi.DealtKey;
import org.parley.tally.spi.ProvenTally;
import org.parley.tally.spi.TallyAction;
import org.parley.tally.spi.TallyLink;
import org.parley.tally.spi.TallyRule;
import org.parley.tally.spi.TallyStep;

/** A meeting that a majority finishes while the rest stay away. Each finisher verifies the whole chain. */
public final class QuorumSuite implements Suite {
    private static final int PEOPLE = 20;
    private static final int QUORUM = 11;

    @Override
    public boolean run(PerformancePage page) throws IOException {
        Table table = new Table(
                "Rule", "Chain (kB)", "Costliest answer (s)", "Mean finish (s)", "Costliest finish (s)", "All CPU (s)");
        for (TallyRule rule : List.of(TallyRule.MIN, TallyRule.ATTENDANCE, TallyRule.SUM)) {
            measure(table, new Poll(rule, PEOPLE, rule == TallyRule.MIN ? PEOPLE : PEOPLE / 2, 10, 5));
        }
        page.write("tally-quorum", table + "\n\n" + PerformancePage.machine());
        return true;
    }

    private static void measure(Table table, Poll poll) {
        List<byte[]> shares = Cryptosystems.deal("elgamal", 256, PEOPLE, QUORUM);
        ChainTerms terms = poll.terms(Optional.of(DealtKey.of(shares.get(0))));
        DoubleSummaryStatistics answers = new DoubleSummaryStatistics();
        DoubleSummaryStatistics finishes = new DoubleSummaryStatistics();
        List<TallyLink> chain = new ArrayList<>();
        for (int step = 0; step < PEOPLE + QUORUM; step++) {
            if (step == PEOPLE) {
                chain.add(TallyLink.withoutBody(
                        new TallyAction.CloseAnswers(Set.of()), Poll.id(0), Poll.id(chain.size())));
            }
            int person = step % PEOPLE;
            boolean answering = step < PEOPLE;
            Timed<TallyStep> visit = Cores.time(cores -> answering
                    ? new ProvenTally(terms, cores)
                            .answer(
                                    chain,
                                    Poll.id(person),
                                    poll.ranks(person),
                                    person < poll.required(),
                                    Optional.empty())
                    : new ProvenTally(terms, cores)
                            .finish(chain, Poll.id(person), shares.get(person), Optional.empty()));
            (answering ? answers : finishes).accept(visit.cpuSeconds());
            chain.add(
                    new TallyLink(visit.value().action(), Poll.id(person), Poll.id(chain.size()), visit.value()::body));
        }
        poll.check(new ProvenTally(terms, new Cores())
                .read(chain, Optional.empty())
                .orElseThrow());
        table.row(
                poll.ruleName(),
                chain.stream().mapToLong(link -> link.body().get().length).sum() / 1000,
                answers.getMax(),
                finishes.getAverage(),
                finishes.getMax(),
                answers.getSum() + finishes.getSum());
    }
}
