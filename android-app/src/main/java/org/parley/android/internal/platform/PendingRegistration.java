package org.parley.android.internal.platform;

/** Someone who is registering. */
public record PendingRegistration(String link, String name, String email) {
    @Override
    public String toString() {
        return "Applicant[redacted]";
    }
}
