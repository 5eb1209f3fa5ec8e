package org.parley.multiset.internal.run;

import java.util.List;
import org.parley.crypto.Ciphertext;
import org.parley.multiset.internal.plan.Own;

/**
 * A table of ciphertexts that the readers offer and the committee shuffles. Column 0 holds each row's flag, which each
 * member also multiplies by a random scalar.
 */
interface Mix {
    /** One reader's rows. */
    interface Offer {
        /** Some rows of a column, fit to send. */
        List<Ciphertext> cells(int column, int from, int to);
    }

    /** The steps that post this party's rows, column by column. */
    List<Runnable> offer(Own own, Offer rows);

    /** The steps of this committee member's turn. */
    List<Runnable> shuffle();

    /** Waits for a column as the last turn left it. */
    List<Ciphertext> column(int column);

    /** How many columns, besides the flags, are decrypted in one step. */
    int columnsOpenedTogether();
}
