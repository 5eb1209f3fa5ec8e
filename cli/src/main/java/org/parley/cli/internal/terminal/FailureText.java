package org.parley.cli.internal.terminal;

import static java.util.Objects.requireNonNull;

import java.io.UncheckedIOException;
import org.parley.client.vault.DamagedVaultException;
import org.parley.wire.Refusal;

/** What went wrong, in one line and without a stack trace. */
public final class FailureText {
    private FailureText() {}

    public static String of(Exception e) {
        if (e instanceof UncheckedIOException io) {
            return io.getMessage() + ": " + UserFiles.reason(requireNonNull(io.getCause())) + ".";
        }
        if (e instanceof DamagedVaultException) {
            return e.getMessage() + " To restore a backup, run `parley identity restore FILE`.";
        }
        if (e instanceof Refusal refusal && refusal.isTemporary()) {
            return refusal.getMessage() + " Nothing is lost; try again when it is back.";
        }
        return e.getMessage() == null ? e.toString() : e.getMessage();
    }
}
