package org.parley.api;

import java.util.OptionalInt;
import java.util.function.IntFunction;

/** Something that no honest party sends has stopped the run. */
public final class ProtocolFault extends RuntimeException {
    private final int culprit;
    private final String complaint;

    /** Blames a party. The complaint continues a sentence that starts with their name: "sent a wrong share". */
    public ProtocolFault(int culprit, String complaint) {
        super(culprit == 0 ? complaint : "Party " + culprit + " " + complaint);
        this.culprit = culprit;
        this.complaint = complaint;
    }

    /** Reports a fault whose source cannot be told. */
    public ProtocolFault(String complaint) {
        this(0, complaint);
    }

    /** The party at fault, if known. */
    public OptionalInt culprit() {
        return culprit == 0 ? OptionalInt.empty() : OptionalInt.of(culprit);
    }

    /** The message with the culprit's name in place of their number. */
    public String describe(IntFunction<String> names) {
        return culprit == 0 ? complaint : names.apply(culprit) + " " + complaint;
    }
}
