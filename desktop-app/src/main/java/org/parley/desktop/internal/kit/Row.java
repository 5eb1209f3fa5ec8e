package org.parley.desktop.internal.kit;

/**
 * One entry of a list.
 *
 * @param style of the second line
 * @param badge a count or rank, or empty
 */
public record Row(String id, String title, String detail, String style, String badge) {
    /** What assistive tools read out, and what typing in the list searches. */
    @Override
    public String toString() {
        return title + ", " + detail + (badge.isEmpty() ? "" : ", " + badge);
    }
}
