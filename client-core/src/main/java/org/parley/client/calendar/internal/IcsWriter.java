package org.parley.client.calendar.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** Writes iCalendar lines, folded at 75 bytes as RFC 5545 asks. */
public final class IcsWriter {
    private static final int LINE_BYTES = 75;
    private static final DateTimeFormatter UTC =
            DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);

    private final StringBuilder out = new StringBuilder();

    /** Adds a line, folded between characters. */
    public IcsWriter line(String line) {
        int used = 0;
        for (int codePoint : line.codePoints().toArray()) {
            String character = new String(Character.toChars(codePoint));
            int bytes = character.getBytes(UTF_8).length;
            if (used + bytes > LINE_BYTES) {
                out.append("\r\n ");
                used = 1;
            }
            out.append(character);
            used += bytes;
        }
        out.append("\r\n");
        return this;
    }

    /** Adds a property whose value stays text whatever it holds, unless it is empty. */
    public IcsWriter text(String name, String value) {
        String escaped = value.replaceAll("[\\\\;,]", "\\\\$0")
                .replaceAll("\\r\\n|[\\r\\n\\u0085\\u2028\\u2029]", "\\\\n")
                .replaceAll("[\\x00-\\x08\\x0B-\\x1F\\x7F-\\x9F]", "");
        return escaped.isEmpty() ? this : line(name + ":" + escaped);
    }

    public IcsWriter time(String name, Instant time) {
        return line(name + ":" + UTC.format(time));
    }

    public IcsWriter date(String name, LocalDate date) {
        return line(name + ";VALUE=DATE:" + DateTimeFormatter.BASIC_ISO_DATE.format(date));
    }

    @Override
    public String toString() {
        return out.toString();
    }
}
