package org.parley.api;

/** One attempt at a step: the message for the others, and the secrets that this party needs later. */
public record Draft<M, N>(M message, N note) {
    @Override
    public String toString() {
        return "Draft[redacted]";
    }
}
