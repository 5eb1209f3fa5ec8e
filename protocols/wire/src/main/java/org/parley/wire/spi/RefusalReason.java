package org.parley.wire.spi;

import java.util.Locale;
import org.parley.wire.Refusal;

/** The refusals that users meet in ordinary use, and that clients therefore translate. */
public enum RefusalReason {
    LINK_EXPIRED,
    LINK_WITHDRAWN,
    NOT_A_GUEST,
    ADDRESS_HELD,
    /** The detail lists the domains that may register. */
    OTHER_DOMAIN,
    ACCOUNT_LOST,
    NO_MAILBOX,
    /** The detail is the mail server's status code, if it gave one. */
    MAIL_REFUSED,
    MAIL_DOWN,
    NOT_A_MEMBER,
    OWNER_ONLY,
    /** The detail is how many members a channel may have at once. */
    TOO_MANY_MEMBERS,
    TOO_MANY_LINKS,
    TOO_MANY_DEVICES,
    STORAGE_FULL,
    /** The detail is the seconds to wait. */
    RATE;

    public String wireName() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public Refusal of(Refusal refusal) {
        return of(refusal, "");
    }

    public Refusal of(Refusal refusal, Object detail) {
        return refusal.because(new Refusal.Reason(wireName(), String.valueOf(detail)));
    }

    public Refusal forbids(String message) {
        return of(new Refusal(Refusal.Code.FORBIDDEN, message));
    }
}
