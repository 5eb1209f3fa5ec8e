package org.parley.arithmetic.internal.orlandi;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.parley.arithmetic.Arithmetic;
import org.parley.arithmetic.Orlandi;
import org.parley.arithmetic.Programs;
import org.parley.arithmetic.Secrets;

class DistillationTest {
    private static boolean meetsThePapersBound(int security, int triples, int degree, int tested) {
        double lambda = tested / ((2.0 * degree + 1) * triples);
        return security < (degree * Math.log(triples) + (degree + 1) * Math.log(Math.log1p(lambda))) / Math.log(2) + 2;
    }

    /** The best chance of any number of leaky pairs to escape the audit and have d + 1 of them meet in some bucket. */
    private static double chanceToCheat(Distillation plan) {
        double best = 0;
        double unaudited = 1;
        for (int leaky = 1; leaky <= plan.kept(); leaky++) {
            unaudited *= (plan.kept() - leaky + 1.0) / (plan.pairs() - leaky + 1);
            double meet = plan.triples();
            for (int i = 0; i <= plan.degree(); i++) {
                meet *= (2.0 * plan.degree() + 1 - i) / (i + 1) * Math.max(0, leaky - i) / (plan.kept() - i);
            }
            best = Math.max(best, unaudited * Math.min(1, meet));
        }
        return best;
    }

    @Test
    void thePlanIsSecureAndNoSmallerOneMeetsTheBound() {
        for (int security : new int[] {1, 16, 21, 40, 80, 128}) {
            for (int needed : new int[] {1, 2, 5, 30, 250}) {
                Distillation plan = Distillation.cheapest(security, needed);

                assertThat(plan.triples()).isGreaterThanOrEqualTo(needed);
                assertThat(meetsThePapersBound(security, plan.triples(), plan.degree(), plan.tested()))
                        .isTrue();
                assertThat(chanceToCheat(plan)).isLessThanOrEqualTo(Math.pow(2, -security));
                for (int d = 1; (2 * d + 1) * needed < plan.pairs() - 1; d++) {
                    assertThat(meetsThePapersBound(security, needed, d, plan.pairs() - 1 - (2 * d + 1) * needed))
                            .isFalse();
                }
            }
        }
    }

    @Test
    void theStandardLevelMultiplies() {
        assertThat(Programs.run(2, party -> {
                    Arithmetic engine = Orlandi.standard().start(party, "test");
                    List<Secrets> inputs = engine.input(List.of(1, 2), 1, Programs.numbers(party.index() - 8));
                    return engine.open(engine.multiply(inputs.get(0), inputs.get(1)));
                }))
                .containsOnly(Programs.numbers(42));
    }
}
