package org.parley.client.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.parley.api.InputKind;

class ListPreviewTest {
    private static ListPreview of(byte[] csv) {
        return new ListPreview(new UserFile("list.csv", csv), InputKind.ELEMENTS, Optional.empty());
    }

    @Test
    void theSuggestionSkipsTheTitleAndTakesTheAddressesAndTheUserCanChooseOtherwise() {
        ListPreview preview =
                of("Members 2031;\n\nName;Email\nAnn;a@example.org\nName;Email\nBo;b@example.org\n".getBytes(UTF_8));

        assertThat(preview.input(preview.suggestedColumn(), preview.suggestedHeading())
                        .lines())
                .containsExactly("a@example.org", "b@example.org");
        assertThat(preview.input(0, 3).lines()).containsExactly("Ann", "Bo");
        assertThatThrownBy(() -> preview.input(0, 6)).hasMessageContaining("no entry");
    }

    @Test
    void savedTextStaysTextAndIsReadBackAsItWas() {
        List<String> texts =
                List.of("Zoë; \"Z\"", "007", "=1+1", "-2", "@a", "MARCH1", "true", "=A(\"b\")", "b2@example.org");
        byte[] csv = CsvFiles.forSpreadsheets(
                texts.stream().map(text -> List.of(text, 3)).toList(), Locale.US);

        assertThat(new String(csv, UTF_8).lines())
                .containsExactly(
                        "\uFEFF\"Zoë; \"\"Z\"\"\",3",
                        "\"=\"\"007\"\"\",3",
                        "\"=\"\"=1+1\"\"\",3",
                        "\"=\"\"-2\"\"\",3",
                        "\"=\"\"@a\"\"\",3",
                        "\"=\"\"MARCH1\"\"\",3",
                        "\"=\"\"true\"\"\",3",
                        "\"=\"\"=A(\"\"\"\"b\"\"\"\")\"\"\",3",
                        "\"b2@example.org\",3");
        assertThat(of(csv).input(0, ListPreview.NO_HEADING).lines()).isEqualTo(texts);
    }

    @Test
    void whereTheCommaIsADecimalMarkCellsAreSavedWithSemicolons() {
        byte[] csv =
                CsvFiles.forSpreadsheets(List.of(List.of("Ann", "a;=1+1", new BigDecimal("2.5"), 3)), Locale.GERMANY);
        assertThat(new String(csv, UTF_8)).isEqualTo("\uFEFF\"Ann\";\"a;=1+1\";\"2,5\";3\r\n");
    }
}
