package org.parley.android.internal.platform;

import static org.parley.app.spi.Words.tr;

import android.content.ContentUris;
import android.content.Context;
import android.content.Intent;
import android.content.pm.PackageManager;
import android.database.Cursor;
import android.net.Uri;
import android.provider.CalendarContract;
import android.provider.CalendarContract.Attendees;
import android.provider.CalendarContract.Events;
import android.provider.CalendarContract.Instances;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.parley.api.BadInputException;
import org.parley.client.calendar.Interval;
import org.parley.client.meeting.Clashes;
import org.parley.client.meeting.Details;
import org.parley.client.meeting.Slot;

/** The calendars on this phone. Only times are read, never a title, and nothing leaves the phone. */
public final class PhoneCalendar {
    public static final String PERMISSION = "android.permission.READ_CALENDAR";

    private static final String[] COLUMNS = {
        Instances.BEGIN,
        Instances.END,
        Instances.ALL_DAY,
        Instances.AVAILABILITY,
        Instances.STATUS,
        Instances.SELF_ATTENDEE_STATUS
    };
    /** Whole days are stored in UTC, so they can lie this far from where the user has them. */
    private static final Duration MARGIN = Duration.ofDays(2);

    private PhoneCalendar() {}

    public static boolean isAllowed(Context context) {
        return context.checkSelfPermission(PERMISSION) == PackageManager.PERMISSION_GRANTED;
    }

    /** Which of the slots an event in a visible calendar rules out. This blocks. */
    public static Clashes clashes(Context context, List<Slot> slots) {
        Uri.Builder range = Instances.CONTENT_URI.buildUpon();
        ContentUris.appendId(range, Collections.min(slots).start().minus(MARGIN).toEpochMilli());
        ContentUris.appendId(
                range,
                Collections.max(slots, Comparator.comparing(Slot::end))
                        .end()
                        .plus(MARGIN)
                        .toEpochMilli());
        List<Interval> taken = new ArrayList<>();
        try (Cursor events =
                context.getContentResolver().query(range.build(), COLUMNS, Instances.VISIBLE + " = 1", null, null)) {
            if (events == null) {
                throw new BadInputException(tr("phone.calendar.missing"));
            }
            while (events.moveToNext()) {
                Instant start = timeIn(events, Instances.BEGIN);
                Instant end = timeIn(events, Instances.END);
                if (end.isAfter(start)
                        && number(events, Instances.AVAILABILITY) != Events.AVAILABILITY_FREE
                        && number(events, Instances.STATUS) != Events.STATUS_CANCELED
                        && number(events, Instances.SELF_ATTENDEE_STATUS) != Attendees.ATTENDEE_STATUS_DECLINED) {
                    taken.add(new Interval(start, end));
                }
            }
        }
        return Clashes.of(slots, taken, ZoneId.systemDefault());
    }

    /** Has the user's calendar app offer the event for saving. That needs no permission. */
    public static Intent entry(Details details, Slot slot) {
        // Calendar apps read a whole day's bounds in the phone's zone, and some take the end's date for the last day.
        Slot here = slot.day()
                .map(day -> Slot.wholeDay(day, ZoneId.systemDefault()))
                .orElse(slot);
        boolean wholeDay = slot.day().isPresent();
        return new Intent(Intent.ACTION_INSERT, Events.CONTENT_URI)
                .putExtra(Events.TITLE, details.title())
                .putExtra(Events.EVENT_LOCATION, details.place())
                .putExtra(Events.DESCRIPTION, details.notes())
                .putExtra(CalendarContract.EXTRA_EVENT_ALL_DAY, wholeDay)
                .putExtra(CalendarContract.EXTRA_EVENT_BEGIN_TIME, here.start().toEpochMilli())
                .putExtra(CalendarContract.EXTRA_EVENT_END_TIME, here.end().toEpochMilli() - (wholeDay ? 1 : 0));
    }

    private static Instant timeIn(Cursor event, String column) {
        Instant stored = Instant.ofEpochMilli(number(event, column));
        return number(event, Instances.ALL_DAY) == 0
                ? stored
                : stored.atZone(ZoneOffset.UTC)
                        .withZoneSameLocal(ZoneId.systemDefault())
                        .toInstant();
    }

    private static long number(Cursor event, String column) {
        return event.getLong(event.getColumnIndexOrThrow(column));
    }
}
