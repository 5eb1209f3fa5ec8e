package org.parley.client.meeting;

import static org.parley.client.meeting.internal.state.ProposalChecks.require;

import java.time.Duration;
import java.time.ZoneId;
import org.parley.client.meeting.InvalidMeetingException.Part;
import org.parley.client.text.spi.Texts;

/**
 * What a meeting is about. The texts are the organiser's own words: show them as text, never as markup.
 *
 * @param zone the zone that its times are given in, and that its whole days lie in
 * @param duration how long each proposed time lasts
 */
public record Details(String title, String place, String notes, ZoneId zone, Duration duration) {
    private static final int MAX_LINE = 200;
    private static final int MAX_NOTES = 4000;
    private static final Duration MAX_DURATION = Duration.ofDays(31);

    public Details {
        title = Texts.tidy(title);
        place = Texts.tidy(place);
        notes = Texts.tidy(notes);
        require(!title.isEmpty(), Part.TITLE, "title.missing");
        require(title.length() <= MAX_LINE, Part.TITLE, "title.long", MAX_LINE);
        require(place.length() <= MAX_LINE, Part.PLACE, "place.long", MAX_LINE);
        require(notes.length() <= MAX_NOTES, Part.NOTES, "notes.long", MAX_NOTES);
        require(
                duration.compareTo(Duration.ofMinutes(1)) >= 0
                        && duration.compareTo(MAX_DURATION) <= 0
                        && duration.equals(Duration.ofMinutes(duration.toMinutes())),
                Part.DURATION,
                "duration.range",
                MAX_DURATION.toDays());
    }

    @Override
    public String toString() {
        return "Details[redacted]";
    }
}
