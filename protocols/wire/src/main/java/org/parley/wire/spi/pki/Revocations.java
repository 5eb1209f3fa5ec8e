package org.parley.wire.spi.pki;

import static java.util.stream.Collectors.toList;

import java.util.List;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.UserId;

/**
 * A page of the list of accounts and {@linkplain RelayId#listEntry relays} that have been revoked or deleted. The list
 * only grows, and each addition has a higher number than the last.
 *
 * @param after the number that this page follows
 * @param upTo the number of its last addition, or {@code after} if it has none
 */
public record Revocations(long after, long upTo, List<UserId> users, Bytes signature) {
    /** Few enough for a relay to hand a page back in a frame that needs no certificate. */
    public static final int PAGE = 500;

    public Revocations {
        users = List.copyOf(users);
    }

    static Revocations sign(long after, long upTo, List<UserId> users, TlsKey authority) {
        return new Revocations(after, upTo, users, authority.sign(digest(after, upTo, users)));
    }

    /** Refuses this page unless the CA has signed it as the one that follows {@code number}. */
    public Revocations following(long number, Certificate authority) {
        if (after == number && upTo >= after && authority.key().verifies(digest(after, upTo, users), signature)) {
            return this;
        }
        throw new Refusal(Refusal.Code.UNTRUSTED, "The revocation list is not what the CA has signed.");
    }

    public Fields toFields() {
        return new Fields()
                .put("after", after)
                .put("upTo", upTo)
                .putAll("users", users, UserId::bytes)
                .put("signature", signature);
    }

    public static Revocations from(Fields fields) {
        return new Revocations(
                fields.number("after"),
                fields.number("upTo"),
                fields.list("users", Bytes.class, UserId::new),
                fields.bytes("signature"));
    }

    private static Bytes digest(long after, long upTo, List<UserId> users) {
        return Bytes.hash(
                "revocations",
                Bytes.utf8(after + "/" + upTo),
                Bytes.concat(users.stream().map(UserId::bytes).collect(toList())));
    }
}
