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
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.parley.api.BadInputException;
import org.parley.api.internal.TextFiles;

/** Turns a file into components, and drops every property that has no bearing on time. */
final class IcsReader extends VObjectDataAdapter {
    private static final int MAX_DEPTH = 50;
    private static final int MAX_LINES_KEPT = 1_000_000;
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
            "STATUS",
            "TRANSP",
            "X-MICROSOFT-CDO-BUSYSTATUS",
            "FREEBUSY",
            "TZID",
            "TZOFFSETFROM",
            "TZOFFSETTO",
            "X-WR-TIMEZONE");

    private final String source;
    private final Problems problems;
    private final Component file = new Component(1, "", new ArrayList<>(), new ArrayList<>());
    private final Deque<Component> open = new ArrayDeque<>(List.of(file));
    /** Names and zones repeat on most lines, so one copy of each saves much of a large file's memory. */
    private final Map<String, String> shared = new HashMap<>();

    private int kept;

    private IcsReader(String source, Problems problems) {
        this.source = source;
        this.problems = problems;
    }

    /** The file as a nameless component. */
    static Component read(String source, byte[] ics, Problems problems) {
        IcsReader reader = new IcsReader(source, problems);
        try (VObjectReader lines =
                new VObjectReader(new StringReader(decode(source, ics)), new SyntaxRules(SyntaxStyle.NEW))) {
            lines.parse(reader);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (reader.file.find("VCALENDAR").isEmpty()) {
            throw new BadInputException(
                    source
                            + " is not a calendar: it has no line BEGIN:VCALENDAR. Export the calendar as .ics, and unpack it if it comes as a .zip.");
        }
        if (reader.open.size() > 1) {
            problems.add(
                    reader.current().line(),
                    "what begins here never ends, so the file may be cut off and lack events; export it again");
        }
        return reader.file;
    }

    /** Times are ASCII, so a title in an old code page, or one folded within a character, need not stop anyone. */
    private static String decode(String source, byte[] ics) {
        try {
            return TextFiles.decode(source, ics).replace("\uFEFF", "");
        } catch (BadInputException notUnicode) {
            String text = new String(ics, StandardCharsets.ISO_8859_1).replace("\u00EF\u00BB\u00BF", "");
            if (!text.contains("BEGIN:VCALENDAR") && !text.startsWith("PK")) {
                throw notUnicode;
            }
            return text;
        }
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
        if (!KEPT.contains(name)) {
            return;
        }
        keep();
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

    @Override
    public void onWarning(
            Warning warning, @Nullable VObjectProperty property, @Nullable Exception thrown, Context context) {
        if (property == null && !context.getUnfoldedLine().trim().isEmpty()) {
            problems.add(
                    context.getLineNumber(),
                    warning == Warning.UNMATCHED_END
                            ? "something ends here that never began, and is left out; check its time yourself"
                            : "this line is not NAME:VALUE, and is left out");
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
