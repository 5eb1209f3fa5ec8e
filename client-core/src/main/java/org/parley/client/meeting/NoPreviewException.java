package org.parley.client.meeting;

import org.parley.api.BadInputException;

/**
 * The link works, but shows its meeting's terms only to those who join. Release 1.0.0 made such links, and they stay so until
 * the organiser connects with a later one.
 */
public final class NoPreviewException extends BadInputException {
    public NoPreviewException(String message) {
        super(message);
    }
}
