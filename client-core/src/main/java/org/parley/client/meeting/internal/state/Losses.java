package org.parley.client.meeting.internal.state;

import java.util.Map;

/**
 * What restores of the relay have cost a meeting.
 *
 * @param reported for each generation of the relay, how much of its lost branch has been reported
 * @param skipped what is added to an entry's number to name the epoch that it begins, so that no epoch shares its number, and
 *     with it its keys and cached steps, with a lost one
 * @param revealed whether a lost branch may have revealed the result of just the answers that stand
 */
public record Losses(Map<Long, Long> reported, long skipped, boolean revealed) {
    static final Losses NONE = new Losses(Map.of(), 0, false);

    Losses after(LostBranchReport report) {
        return new Losses(
                Copies.with(reported, report.generation(), report.lostHead()),
                Math.max(skipped, report.lostHead()),
                revealed);
    }

    Losses nowRevealed() {
        return new Losses(reported, skipped, true);
    }
}
