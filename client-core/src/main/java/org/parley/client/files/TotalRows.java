package org.parley.client.files;

import static java.util.stream.Collectors.toList;

import java.math.BigDecimal;
import java.util.List;
import java.util.stream.IntStream;
import org.parley.client.files.Spreadsheet.Row;

/** Finds the rows of a table that sum up others, and so would count them twice. */
final class TotalRows {
    private TotalRows() {}

    /** @param numbers the column's cells in plain digits, one for each row of the table's body */
    static void refuse(HeadedTable table, int column, List<String> numbers) {
        List<Row> rows = table.body();
        List<String> labels =
                rows.stream().map(row -> label(table, row, column)).collect(toList());
        boolean allAreTotals = labels.stream().allMatch(Headings::namesATotal);
        boolean namesInFront = rows.get(0).cells().subList(0, column).stream().anyMatch(cell -> !cell.isEmpty());
        BigDecimal above = BigDecimal.ZERO;
        for (int i = 0; i < rows.size(); i++) {
            String label = labels.get(i);
            BigDecimal number = new BigDecimal(numbers.get(i));
            if (Headings.isTotal(label) || (!allAreTotals && Headings.namesATotal(label))) {
                throw table.error(
                        rows.get(i),
                        column,
                        "looks like a total of the others; remove its row, or rename it if it is none");
            } else if (namesInFront
                    && i > 1
                    && label.isEmpty()
                    && (number.compareTo(above) == 0 || (i == rows.size() - 1 && labels.indexOf("") == i))) {
                throw table.error(
                        rows.get(i),
                        column,
                        "has no name and looks like a total of the others; remove its row, or name it");
            }
            above = above.add(number);
        }
    }

    private static String label(HeadedTable table, Row row, int column) {
        return IntStream.range(0, row.width())
                .filter(i ->
                        i != column && !row.cell(i).isEmpty() && (i < column || !Headings.isAside(table.headingOf(i))))
                .mapToObj(row::cell)
                .findFirst()
                .orElse("");
    }
}
