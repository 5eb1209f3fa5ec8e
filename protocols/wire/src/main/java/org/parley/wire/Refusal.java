package org.parley.wire;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A request or a piece of data was refused. Servers send the code and the message to the client as they are. */
public final class Refusal extends RuntimeException {
    /** Why. Only {@link #UNAVAILABLE} and {@link #TOO_FAST} are worth trying again. */
    public enum Code {
        MALFORMED,
        UNKNOWN_VERSION,
        UNKNOWN_OPERATION,
        TOO_LARGE,
        TOO_FAST,
        UNTRUSTED,
        FORBIDDEN,
        NOT_FOUND,
        TAKEN,
        /** The link registers only the addresses that were invited, and this is none of them. */
        NOT_INVITED,
        /** The keyserver has mailed a code to the address, and registers it only with that. */
        CODE_NEEDED,
        /** The account has been deleted, or revoked by the operator. */
        REVOKED,
        /** The relay has deleted the channel at the end of its time. */
        EXPIRED,
        UNAVAILABLE,
        /** A code that this release does not know. */
        OTHER;

        public String wireName() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }

        public static Code named(String wireName) {
            return Arrays.stream(values())
                    .filter(code -> code.wireName().equals(wireName))
                    .findFirst()
                    .orElse(OTHER);
        }
    }

    /**
     * Names the sentence of a refusal, so that a client can say it in another language.
     *
     * @param detail the number or the names in that sentence, or else empty
     */
    public record Reason(String name, String detail) {}

    private final Code code;
    private final transient @Nullable Reason reason;

    public Refusal(Code code, String message) {
        this(code, message, null);
    }

    public Refusal(Code code, String message, @Nullable Throwable cause) {
        this(code, message, cause, null);
    }

    private Refusal(Code code, String message, @Nullable Throwable cause, @Nullable Reason reason) {
        super(message, cause);
        this.code = code;
        this.reason = reason;
    }

    public static Refusal malformed(String complaint) {
        return malformed(complaint, null);
    }

    public static Refusal malformed(String complaint, @Nullable Throwable cause) {
        return new Refusal(Code.MALFORMED, "Malformed data: " + complaint + ".", cause);
    }

    /** Refuses any version of a format but the supported one, naming both. */
    public static void requireVersion(String format, long found, int supported) {
        requireVersion(format, found, supported, supported);
    }

    /** Refuses a version of a format outside the supported range, naming both. */
    public static void requireVersion(String format, long found, int oldest, int newest) {
        if (found < oldest || found > newest) {
            throw new Refusal(
                    Code.UNKNOWN_VERSION,
                    "Unknown " + format + " version " + found + ": this release of Parley reads version "
                            + (oldest == newest ? "" : oldest + " to ") + newest + ". Update the older side.");
        }
    }

    public Code code() {
        return code;
    }

    /** Present for what users meet in ordinary use. */
    public Optional<Reason> reason() {
        return Optional.ofNullable(reason);
    }

    /** The same refusal, with that reason. */
    public Refusal because(Reason why) {
        return new Refusal(code, getMessage(), getCause(), why);
    }

    /** The same refusal, to throw again from another thread. */
    public Refusal causedBy(Throwable thrown) {
        return new Refusal(code, getMessage(), thrown, reason);
    }

    public boolean isTemporary() {
        return code == Code.UNAVAILABLE || code == Code.TOO_FAST;
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}
