package org.parley.benchmarks;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** A Markdown table. Whole numbers are shown in full and others to three digits. */
public final class Table {
    private final List<String> lines = new ArrayList<>();

    public Table(String... headings) {
        row((Object[]) headings);
        lines.add("|" + "---|".repeat(headings.length));
    }

    public void row(Object... cells) {
        lines.add(Arrays.stream(cells).map(Table::format).collect(joining(" | ", "| ", " |")));
    }

    public static String format(Object cell) {
        if (cell instanceof Double number) {
            BigDecimal rounded = BigDecimal.valueOf(number).round(new MathContext(3));
            return number >= 1000 ? format(rounded.longValue()) : rounded.toPlainString();
        }
        return cell instanceof Number whole ? String.format(Locale.ROOT, "%,d", whole.longValue()) : cell.toString();
    }

    @Override
    public String toString() {
        return String.join("\n", lines);
    }
}
