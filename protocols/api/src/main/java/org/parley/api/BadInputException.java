package org.parley.api;

/** A user's input, parameter or job was refused. The message names the place and cause, but never a private value. */
public class BadInputException extends RuntimeException {
    public BadInputException(String message) {
        super(message);
    }

    public BadInputException(String message, Throwable cause) {
        super(message, cause);
    }
}
