package org.parley.client.meeting;

import org.parley.client.account.Contact;

/**
 * One of several accounts that have joined a meeting under the same unconfirmed address.
 *
 * @param code shown to its owner too, who tells it to the organiser by some other way
 * @param seated whether it holds the seat for now
 * @param mine whether it is this user's
 */
public record SeatClaim(Contact contact, String code, boolean seated, boolean mine) {}
