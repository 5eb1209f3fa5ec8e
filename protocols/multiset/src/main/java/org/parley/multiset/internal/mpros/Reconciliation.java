package org.parley.multiset.internal.mpros;

import org.parley.api.Input;
import org.parley.api.InputKind;
import org.parley.api.Setup;
import org.parley.multiset.Expression;
import org.parley.multiset.MultisetProtocol;

/** A protocol whose inputs are rankings, best first. With k the run's size, the first line has rank k. */
abstract class Reconciliation extends MultisetProtocol {
    static final String RELAY_LEARNS = " The relay can tell the score from the number of rounds.";

    Reconciliation(String name) {
        super(name);
    }

    @Override
    public final void checkInput(Setup setup, Input input) {
        Expression.checkRanking(setup, input);
    }

    @Override
    public InputKind inputKind() {
        return InputKind.RANKING;
    }
}
