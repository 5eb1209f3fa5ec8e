package org.parley.client.run;

import org.parley.client.account.Contact;

/** What is left of the items of one kind, such as multiplication triples, that this user has put by with a partner. */
public final class StockLevel {
    private final Contact partner;
    private final String kind;
    private final long left;

    public StockLevel(Contact partner, String kind, long left) {
        this.partner = partner;
        this.kind = kind;
        this.left = left;
    }

    public Contact partner() {
        return partner;
    }

    /** The name under which a protocol deposited the items. */
    public String kind() {
        return kind;
    }

    public long left() {
        return left;
    }
}
