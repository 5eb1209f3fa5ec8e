package org.parley.desktop.workbook.spi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.parley.api.BadInputException;
import org.parley.api.InputKind;
import org.parley.client.files.FileInput;
import org.parley.client.files.FileOptions;
import org.parley.client.files.UserFile;

class WorkbooksTest {
    private static UserFile workbook() throws IOException {
        try (InputStream in = WorkbooksTest.class.getResourceAsStream("/members.xlsx")) {
            return new UserFile("members.xlsx", in.readAllBytes());
        }
    }

    private static List<String> column(String sheet, InputKind kind, String heading) throws IOException {
        FileOptions options =
                new FileOptions(Optional.of(heading), Optional.empty(), Optional.empty(), Optional.empty());
        return FileInput.read(kind, Workbooks.sheets(workbook(), kind).get(sheet), options)
                .input()
                .lines();
    }

    @Test
    void cellsAreReadAsTheyAreShownAndAmountsExactly() throws IOException {
        assertThat(Workbooks.sheets(workbook(), InputKind.ELEMENTS).keySet()).containsExactly("Members", "Pay");
        assertThat(column("Members", InputKind.ELEMENTS, "Name")).containsExactly("Zoë, \"Z\"", "007", "<html><b>Bo");
        assertThat(column("Members", InputKind.ELEMENTS, "Postcode")).containsExactly("01067", "10115", "80331");
        assertThat(column("Members", InputKind.ELEMENTS, "Since"))
                .containsExactly("2031-03-04", "2030-12-31", "2029-01-02");
        assertThat(column("Pay", InputKind.NUMBERS, "Salary").stream()
                        .map(text -> new BigDecimal(text).stripTrailingZeros().toPlainString()))
                .containsExactly("1.234", "0.3", "52000");
    }

    @Test
    void aFileThatIsCutOffIsRefusedByName() throws IOException {
        UserFile cut = new UserFile("cut.xlsx", Arrays.copyOf(workbook().bytes(), 900));

        assertThatThrownBy(() -> Workbooks.sheets(cut, InputKind.ELEMENTS))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("cut.xlsx");
    }

    @Test
    void aSmallFileThatUnpacksToTooMuchIsRefused() throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(packed)) {
            zip.setLevel(1);
            zip.putNextEntry(new ZipEntry("xl/sharedStrings.xml"));
            for (int mebibyte = 0; mebibyte <= 256; mebibyte++) {
                zip.write(new byte[1 << 20]);
            }
        }
        assertThatThrownBy(() -> Workbooks.sheets(new UserFile("big.xlsx", packed.toByteArray()), InputKind.ELEMENTS))
                .hasMessageContaining("256 MiB");
    }
}
