package org.parley.client.calendar.internal;

/** A part of a calendar makes no sense. The message is a phrase that quotes nothing from the file. */
final class Unreadable extends RuntimeException {
    Unreadable(String reason) {
        super(reason, null, false, false);
    }
}
