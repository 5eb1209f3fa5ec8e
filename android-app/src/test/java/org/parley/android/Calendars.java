package org.parley.android;

import android.content.ContentProvider;
import android.content.ContentValues;
import android.database.Cursor;
import android.database.MatrixCursor;
import android.net.Uri;
import android.provider.CalendarContract;
import android.provider.CalendarContract.Attendees;
import android.provider.CalendarContract.Events;
import android.provider.CalendarContract.Instances;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.parley.client.meeting.Slot;
import org.robolectric.Robolectric;

/** Stands in for the phone's calendar provider, which Robolectric has not. */
public final class Calendars extends ContentProvider {
    private final List<Map<String, Number>> events = new ArrayList<>();

    /** An event in each of four slots, of which only the first takes the time: the others are free, cancelled and declined. */
    static void install(List<Slot> slots) {
        Calendars provider = Robolectric.setupContentProvider(Calendars.class, CalendarContract.AUTHORITY);
        provider.add(slots.get(0), Instances.AVAILABILITY, Events.AVAILABILITY_BUSY);
        provider.add(slots.get(1), Instances.AVAILABILITY, Events.AVAILABILITY_FREE);
        provider.add(slots.get(2), Instances.STATUS, Events.STATUS_CANCELED);
        provider.add(slots.get(3), Instances.SELF_ATTENDEE_STATUS, Attendees.ATTENDEE_STATUS_DECLINED);
    }

    private void add(Slot slot, String column, int value) {
        events.add(Map.of(
                Instances.BEGIN,
                slot.start().toEpochMilli(),
                Instances.END,
                slot.end().toEpochMilli(),
                column,
                value));
    }

    @Override
    public Cursor query(Uri uri, String[] columns, String selection, String[] arguments, String order) {
        MatrixCursor rows = new MatrixCursor(columns);
        events.forEach(event -> rows.addRow(Stream.of(columns).map(event::get).toArray()));
        return rows;
    }

    @Override
    public boolean onCreate() {
        return true;
    }

    @Override
    public String getType(Uri uri) {
        return "vnd.android.cursor.dir/event";
    }

    @Override
    public Uri insert(Uri uri, ContentValues values) {
        throw new UnsupportedOperationException();
    }

    @Override
    public int delete(Uri uri, String selection, String[] arguments) {
        throw new UnsupportedOperationException();
    }

    @Override
    public int update(Uri uri, ContentValues values, String selection, String[] arguments) {
        throw new UnsupportedOperationException();
    }
}
