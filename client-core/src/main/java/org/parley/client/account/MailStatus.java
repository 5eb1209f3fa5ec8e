package org.parley.client.account;

/** Whether the user gets mail about their meetings, and what they can do about it. More may be added. */
public enum MailStatus {
    /** The server sends none, and there is no address to confirm. */
    NOT_OFFERED,
    /** The server confirms addresses, and the user's is not confirmed yet. */
    UNCONFIRMED,
    ON,
    OFF
}
