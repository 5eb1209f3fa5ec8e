package org.parley.api.internal;

/** What a party offers to a protocol that runs a user's program, which may never end. */
public interface OpenEnded {
    /** Call this several times a second. It throws {@link Suspension} once nobody wants the computing to go on. */
    void stillComputing();
}
