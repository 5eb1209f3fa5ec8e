package org.parley.client.calendar.internal;

import com.github.mangstadt.vinnie.SyntaxStyle;
import com.github.mangstadt.vinnie.VObjectProperty;
import com.github.mangstadt.vinnie.io.Context;
import com.github.mangstadt.vinnie.io.SyntaxRules;
import com.github.mangstadt.vinnie.io.VObjectDataAdapter;
import com.github.mangstadt.vinnie.io.VObjectReader;
import com.github.mangstadt.vinnie.io.Warning;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.parley.api.BadInputException;
import org.parley.client.files.UserFile;

/** Turns a file into components, and drops every property that has no bearing on time. */
final class IcsReader extends VObjectDataAdapter {
    private static final int MAX_DEPTH = 50;
    private static final int MAX_LINES_KEPT = 1_000_000;
    private static final Pattern PLACES_AN_EVENT =
            Pattern.compile("\\s*(BEGIN|DTSTART|DTEND|DURATION|RRULE|RDATE|FREEBUSY)\\b");
    private static final Set<String> KEPT = Set.of(
            "DTSTART",
            "DTEND",
            "DURATION",
            "RRULE",
            "RDATE",
            "EXDATE",
            "EXRULE",
            "RECURRENCE-ID",
            "UID",
            "SEQUENCE",
            "LAST-MODIFIED",
            "DTSTAMP",
            "STATUS",
            "TRANSP",
            "X-MICROSOFT-CDO-BUSYSTATUS",
            "FREEBUSY",
            "FBTYPE",
            "X-WR-CALNAME",
            "NAME",
            "TZID",
            "TZOFFSETFROM",
            "TZOFFSETTO",
            "X-WR-TIMEZONE");

    private final String source;
    private final Owner owner;
    private final Problems problems;
    private final Component file = new Component(1, "", new ArrayList<>(), new ArrayList<>());
    private final Deque<Component> open = new ArrayDeque<>(List.of(file));
    /** Names and zones repeat on most lines, so one copy of each saves much of a large file's memory. */
    private final Map<String, String> shared = new HashMap<>();

    private int kept;

    private IcsReader(String source, Owner owner, Problems problems) {
        this.source = source;
        this.owner = owner;
        this.problems = problems;
    }

    /** The file as a nameless component. Times are ASCII, so a title in an old code page need not stop anyone. */
    static Component read(UserFile ics, Owner owner, Problems problems) {
        String source = ics.name();
        IcsReader reader = new IcsReader(source, owner, problems);
        try (VObjectReader lines = new VObjectReader(
                new StringReader(ics.lenientText().replace("\uFEFF", "")), new SyntaxRules(SyntaxStyle.NEW))) {
            lines.parse(reader);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (reader.file.find("VCALENDAR").isEmpty()) {
            throw new BadInputException(
                    source
                            + " is not a calendar: it has no line BEGIN:VCALENDAR. Export the calendar as .ics in UTF-8, and unpack it if it comes as a .zip.");
        }
        if (reader.open.size() > 1) {
            problems.addGap(
                    reader.current().line(),
                    "what begins here never ends, so the file may be cut off and lack events; export it again");
        }
        return reader.file;
    }

    @Override
    public void onComponentBegin(String name, Context context) {
        keep();
        if (open.size() > MAX_DEPTH) {
            throw new BadInputException(source + ", line " + context.getLineNumber()
                    + ": too many parts begin and never end. Export the calendar again.");
        }
        Component component = new Component(context.getLineNumber(), share(name), new ArrayList<>(), new ArrayList<>());
        current().parts().add(component);
        open.push(component);
    }

    @Override
    public void onComponentEnd(String name, Context context) {
        open.pop();
    }

    @Override
    public void onProperty(VObjectProperty property, Context context) {
        String name = property.getName().trim().toUpperCase(Locale.ROOT);
        if (name.equals("ATTENDEE")) {
            onAttendee(property, context.getLineNumber());
        }
        if (!KEPT.contains(name)) {
            return;
        }
        // Every event has stamps. They stay outside the limit on lines, and the limit on bytes bounds them.
        if (!(name.equals("DTSTAMP") || name.equals("LAST-MODIFIED"))
                || !property.getValue().matches("[0-9]{8}T[0-9]{6}Z")) {
            keep();
        }
        String zone = parameter(property, "TZID");
        String value = property.getValue().trim();
        int colon = value.lastIndexOf(':');
        if (colon >= 0 && zone.matches("\\(?(GMT|UTC) ?[+-][0-9]+")) {
            // Some programs leave out the quotes around a name like "(UTC+01:00) Berlin".
            zone = zone + ":" + value.substring(0, colon);
            value = value.substring(colon + 1);
        }
        String kind = (parameter(property, "RANGE") + parameter(property, "FBTYPE")).toUpperCase(Locale.ROOT);
        current().properties().add(new Property(context.getLineNumber(), share(name), value, share(zone), share(kind)));
    }

    /** Of the many guests that events can have, only those are kept who may be the user. */
    private void onAttendee(VObjectProperty attendee, int line) {
        String status = parameter(attendee, "PARTSTAT").toUpperCase(Locale.ROOT);
        // Apple puts an account's path into the value, and the address into a parameter.
        for (String written : List.of(attendee.getValue(), parameter(attendee, "EMAIL"))) {
            String address = Owner.address(written);
            if (!address.isEmpty()
                    && (status.equals(Owner.DECLINED) || owner.in(calendar()).contains(address))) {
                keep();
                current().properties().add(new Property(line, "ATTENDEE", share(address), "", share(status)));
            }
        }
    }

    private Component calendar() {
        return file.parts().isEmpty() ? file : file.parts().get(file.parts().size() - 1);
    }

    @Override
    public void onWarning(
            Warning warning, @Nullable VObjectProperty property, @Nullable Exception thrown, Context context) {
        String line = context.getUnfoldedLine();
        String unreadable = "this line is not NAME:VALUE, and is left out";
        if (property != null || line.trim().isEmpty()) {
            return;
        } else if (warning == Warning.UNMATCHED_END) {
            problems.addGap(
                    context.getLineNumber(),
                    "something ends here that never began, and is left out; check its time yourself");
        } else if (PLACES_AN_EVENT.matcher(line).lookingAt()) {
            problems.addGap(context.getLineNumber(), unreadable);
        } else {
            problems.add(context.getLineNumber(), unreadable);
        }
    }

    private void keep() {
        if (++kept > MAX_LINES_KEPT) {
            throw new BadInputException(source + " has more than " + MAX_LINES_KEPT
                    + " lines of events and times. Export a shorter range of dates.");
        }
    }

    private String share(String text) {
        return shared.computeIfAbsent(text, first -> first);
    }

    private Component current() {
        return open.getFirst();
    }

    private static String parameter(VObjectProperty property, String name) {
        List<String> values = property.getParameters().get(name);
        return values == null ? "" : String.join(",", values).trim();
    }
}
