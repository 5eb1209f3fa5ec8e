package org.parley.app.spi;

import static java.util.stream.Collectors.toList;
import static org.parley.app.spi.Words.tr;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.text.NumberFormat;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.parley.client.account.Contact;
import org.parley.client.files.CsvFiles;
import org.parley.client.run.RunStatus;

/**
 * A run's result as a table.
 *
 * @param rows of strings and numbers
 */
public record ResultTable(String summary, List<String> headings, List<List<Object>> rows) {
    /** The run must have its result. */
    public static ResultTable of(RunStatus run) {
        Map<String, ? extends @Nullable Object> fields = run.result().get().fields();
        return switch (RunPurpose.of(run.protocol(), run.setup())) {
            case COMMON -> entries(List.of(tr("result.entry")), rowsOf(fields.get("elements")));
            case AT_LEAST ->
                entries(List.of(tr("result.entry"), tr("result.lists")), mostFirst(fields.get("elements")));
            case VOTE -> vote(fields);
            case AUCTION -> auction(run, fields);
            case SALARIES -> salaries(run, fields);
            case OTHER -> general(fields);
        };
    }

    public byte[] csv() {
        List<List<?>> all = new ArrayList<>(rows);
        all.add(0, headings);
        return CsvFiles.forSpreadsheets(all, Locale.getDefault(Locale.Category.FORMAT));
    }

    /** A cell as the user's locale writes it. */
    public static String shown(Object cell) {
        if (!(cell instanceof Number)) {
            return cell.toString();
        }
        NumberFormat format = NumberFormat.getNumberInstance();
        format.setMaximumFractionDigits(Integer.MAX_VALUE);
        return format.format(cell);
    }

    private static ResultTable entries(List<String> headings, List<List<Object>> rows) {
        return new ResultTable(
                rows.isEmpty() ? tr("result.none") : tr("result.count", shown(rows.size())), headings, rows);
    }

    private static ResultTable vote(Map<String, ? extends @Nullable Object> fields) {
        List<List<Object>> winners = rowsOf(fields.get("winners"));
        String names =
                Words.few(winners.stream().map(row -> row.get(0).toString()).collect(toList()));
        winners.forEach(row -> row.add(cell(fields.get("score"))));
        return new ResultTable(
                tr(winners.size() == 1 ? "result.winner" : "result.tie", names),
                List.of(tr("result.candidate"), tr("result.points")),
                fields.containsKey("totals") ? mostFirst(fields.get("totals")) : winners);
    }

    private static ResultTable auction(RunStatus run, Map<String, ? extends @Nullable Object> fields) {
        Object price = cell(fields.get("price"));
        List<Contact> winners = rowsOf(fields.get("winners")).stream()
                .map(row -> run.parties().get(((Number) row.get(0)).intValue() - 1))
                .collect(toList());
        String names = Words.few(winners.stream().map(Contact::name).collect(toList()));
        return new ResultTable(
                winners.isEmpty()
                        ? tr("result.unsold")
                        : tr(winners.size() == 1 ? "result.sold" : "result.sold.tie", names, shown(price)),
                List.of(tr("result.bidder"), tr("email"), tr("result.price")),
                winners.stream()
                        .map(winner -> List.<Object>of(winner.name(), winner.email(), price))
                        .collect(toList()));
    }

    private static ResultTable salaries(RunStatus run, Map<String, ? extends @Nullable Object> fields) {
        BigDecimal mean = cents(new BigDecimal(cell(fields.get("mean")).toString()));
        BigDecimal deviation =
                cents(BigDecimal.valueOf(Math.sqrt(((Number) cell(fields.get("variance"))).doubleValue())));
        return new ResultTable(
                tr("result.average", shown(mean)),
                List.of(tr("result.name"), tr("result.value")),
                List.of(
                        List.of(tr("result.people"), run.parties().size()),
                        List.of(tr("result.mean"), mean),
                        List.of(tr("result.deviation"), deviation),
                        List.of(tr("result.sum"), cell(fields.get("sum")))));
    }

    private static BigDecimal cents(BigDecimal amount) {
        return amount.setScale(2, RoundingMode.HALF_UP);
    }

    private static ResultTable general(Map<String, ? extends @Nullable Object> fields) {
        List<List<Object>> rows = new ArrayList<>();
        fields.forEach((name, value) -> {
            List<List<Object>> parts = rowsOf(value);
            for (List<Object> part : parts.isEmpty() ? rowsOf("") : parts) {
                rows.add(List.of(name, part.size() > 1 ? part.get(0) : "", part.get(part.size() - 1)));
            }
        });
        return new ResultTable("", List.of(tr("result.name"), tr("result.entry"), tr("result.value")), rows);
    }

    private static List<List<Object>> mostFirst(@Nullable Object counts) {
        List<List<Object>> rows = rowsOf(counts);
        rows.sort(Comparator.comparingLong(row -> -((Number) row.get(1)).longValue()));
        return rows;
    }

    /** A row for each item of a list, or for each name and value of a map. */
    private static List<List<Object>> rowsOf(@Nullable Object value) {
        List<List<Object>> rows = new ArrayList<>();
        if (value instanceof Map<?, ?> map) {
            map.forEach((name, inner) -> rows.add(List.of(cell(name), cell(inner))));
        } else {
            Collection<?> items = value instanceof Collection<?> list ? list : List.of(cell(value));
            items.forEach(item -> rows.add(new ArrayList<>(List.of(cell(item)))));
        }
        return rows;
    }

    private static Object cell(@Nullable Object value) {
        return value instanceof Number ? value : Objects.toString(value, "");
    }

    @Override
    public String toString() {
        return "ResultTable[redacted]";
    }
}
