package org.parley.client.calendar;

import java.time.Instant;
import java.time.LocalDate;
import java.util.Optional;
import org.parley.client.calendar.internal.IcsWriter;

/**
 * A meeting as calendar programs import it.
 *
 * @param uid the same for every export of one meeting, so that importing it again updates the event
 * @param sequence raised whenever the meeting changes
 * @param stamp when it last changed
 * @param place may be empty
 * @param notes may be empty
 * @param day if present, the meeting takes this whole date in every zone, and {@code time} is not written
 */
public record Appointment(
        String uid,
        int sequence,
        Instant stamp,
        String title,
        String place,
        String notes,
        Interval time,
        Optional<LocalDate> day) {
    /** An iCalendar file (RFC 5545), to be saved as UTF-8. Times are in UTC, which every program reads alike. */
    public String toIcs() {
        return write("PUBLISH", "CONFIRMED");
    }

    /** The file that takes the event out of a calendar that has imported it with a lower sequence number. */
    public String toCancellation() {
        return write("CANCEL", "CANCELLED");
    }

    private String write(String method, String status) {
        IcsWriter ics = new IcsWriter()
                .line("BEGIN:VCALENDAR")
                .line("VERSION:2.0")
                .line("PRODID:-//Parley//Parley//EN")
                .line("METHOD:" + method)
                .line("BEGIN:VEVENT")
                .text("UID", uid)
                .line("SEQUENCE:" + sequence)
                .time("DTSTAMP", stamp);
        if (day.isPresent()) {
            ics.date("DTSTART", day.get()).date("DTEND", day.get().plusDays(1));
        } else {
            ics.time("DTSTART", time.start()).time("DTEND", time.end());
        }
        return ics.text("SUMMARY", title)
                .text("LOCATION", place)
                .text("DESCRIPTION", notes)
                .line("STATUS:" + status)
                .line("TRANSP:OPAQUE")
                .line("END:VEVENT")
                .line("END:VCALENDAR")
                .toString();
    }
}
