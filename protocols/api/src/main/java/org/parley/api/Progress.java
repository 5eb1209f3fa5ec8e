package org.parley.api;

/** How far a run is: {@code done} of {@code total} parts of an activity. */
public record Progress(String activity, int done, int total) {}
