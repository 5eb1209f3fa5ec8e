package org.parley.client.account;

import org.parley.api.BadInputException;

/** The server has mailed a code to the address. Ask the user for it, and register again with it. */
public final class CodeNeededException extends BadInputException {
    public CodeNeededException(String message, Throwable cause) {
        super(message, cause);
    }
}
