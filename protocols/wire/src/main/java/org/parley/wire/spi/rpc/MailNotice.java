package org.parley.wire.spi.rpc;

import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.Limits;
import org.parley.wire.spi.UserId;

/**
 * One reason to mail some members of a meeting. It has no room for text, so it cannot give away what the meeting is about.
 *
 * @param occasion tells notices of one kind apart: a person gets one mail for each
 * @param deadline if present, the notice holds only from then on
 */
public record MailNotice(Kind kind, long occasion, Optional<Instant> deadline, List<UserId> users) {
    private static final Instant LATEST = Instant.parse("+10000-01-02T00:00:00Z");

    public enum Kind {
        INVITED,
        REMINDED,
        /** Their answer does not cover the slots as they are now. */
        CHANGED,
        /** The meeting cannot go on until they open the app. */
        NEEDED,
        /** There is a result of any sort, or one that replaces an earlier one. */
        OUTCOME,
        CANCELLED,
        RUN_INVITED,
        /** It is their turn in a run. */
        RUN_NEEDED,
        /** A run has a result, or has ended without one. */
        RUN_ENDED;

        public boolean isAboutRun() {
            return this == RUN_INVITED || this == RUN_NEEDED || this == RUN_ENDED;
        }

        /** Whether it asks nothing of its reader, so that it is settled once their app has seen it. */
        public boolean isNews() {
            return this == OUTCOME || this == CANCELLED || this == RUN_ENDED;
        }

        public String wireName() {
            return name().toLowerCase(Locale.ROOT);
        }

        static Kind named(String wireName) {
            return Arrays.stream(values())
                    .filter(kind -> kind.wireName().equals(wireName))
                    .findFirst()
                    .orElseThrow(() -> Refusal.malformed("field kind names no kind of notice"));
        }
    }

    public MailNotice {
        users = List.copyOf(users);
        if (users.size() > Limits.MEMBERS) {
            throw Refusal.malformed("a notice is for at most " + Limits.MEMBERS + " users");
        }
        if (deadline.filter(LATEST::isBefore).isPresent()) {
            throw Refusal.malformed("field deadline is after the year 9999");
        }
    }

    public Fields toFields() {
        return new Fields()
                .put("kind", kind.wireName())
                .put("occasion", occasion)
                .putIfPresent("deadline", deadline, Instant::toEpochMilli)
                .putAll("users", users, UserId::bytes);
    }

    static MailNotice from(Fields fields) {
        return new MailNotice(
                Kind.named(fields.text("kind")),
                fields.number("occasion"),
                fields.optional("deadline", Fields::number).map(Instant::ofEpochMilli),
                fields.list("users", Bytes.class, UserId::new));
    }
}
