package org.parley.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SimulateTallyTest {
    @TempDir
    Path folder;

    /** The table is written with / for a line break. */
    private Cli tally(String table, Charset charset, String... options) throws IOException {
        Path file = Files.writeString(folder.resolve("ranks.csv"), table.replace("/", "\r\n"), charset);
        return Cli.in(
                folder,
                Stream.concat(Stream.of("simulate", "tally", "--json", "--ranks", file), Stream.of(options))
                        .toArray());
    }

    private static String verdict(Cli cli) {
        JsonObject json = cli.json();
        return json.get("score") + " " + json.get("winners");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--rule min | 3 [2]",
                "--rule sum --levels 5 | 11 [1]",
                "--rule sum --keyholders 2 | 11 [1]",
                "--rule sum --optional 1 --quorum 2 | 11 [1]",
                "--rule attendance --optional 1,2 --optional 3 | 3 [1,2]"
            })
    void followsTheRule(String options, String expected) throws IOException {
        assertThat(verdict(tally("5,3,0,1/5,3,4,0/1,3,5,5/", UTF_8, options.split(" ", -1))))
                .isEqualTo(expected);
    }

    @Test
    void underAvailabilityYesesBreakTies() throws IOException {
        Cli cli = tally("1,2,0/1,1,2/0,0,1", UTF_8, "--rule", "availability", "--keyholders", "2");
        assertThat(verdict(cli)).isEqualTo("2 [2,3]");
        assertThat(cli.json().get("yeses").getAsInt()).isEqualTo(1);
        assertThat(verdict(tally("1,2,0/1,1,2/0,0,1", UTF_8, "--rule", "availability", "--optional", "1,2")))
                .isEqualTo("2 [3]");
    }

    @Test
    void everyoneNotListedIsRequired() throws IOException {
        assertThat(verdict(tally("1,0/0,1", UTF_8, "--rule", "attendance"))).isEqualTo("null []");
        assertThat(verdict(tally("1,0/0,1", UTF_8, "--rule", "attendance", "--optional", "1")))
                .isEqualTo("1 [2]");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1,2,3/2,3,0",
                "\uFEFF1;2;3//;;/2;3;0/\u001A",
                "1\t2\t3\t/2\t3\t0\t",
                "sep=;/1,0;2,00;3,0/2,0;3,0;0,0",
                "1.0, \"2\" ,'3/\u00A02,3.00,0",
                "Mon,Tue,Wed/1,2,3/2,3,0",
                "1.000000000000000000e+00,2,3/2E0,３,0.0e+00",
                "Mon,Tue,Wed,Name,Notes/1,2,3,Ada,/2,3,0,Ben,late",
                "\"Doe, Jane\",1,2,3/Zoë; PhD,2,3,0",
                "Ranks 2027//Name;Email;21.03;22.03;23.03/Ada;ada@example.org;1;2;3/Ben;;2;3;0",
                "Name,1,2,3/Ada,1,2,3/Ben,2,3,0",
                "Party,Mon,Tue,Wed/1,1,2,3/2,2,3,0",
                ",,Mon,Tue,Wed/,Ada,1,2,3/,Ben,2,3,0"
            })
    void readsTablesAsSpreadsheetsSaveThem(String table) throws IOException {
        assertThat(verdict(tally(table, UTF_8))).isEqualTo("5 [2]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16", "x-UTF-16LE-BOM", "windows-1252"})
    void readsExcelsEncodingsAndSaysWhichCellsItTook(String charset) throws IOException {
        Cli cli = tally("Name;Mo;Di/Müller;1;2/Zoë;2;3", Charset.forName(charset));

        assertThat(verdict(cli)).isEqualTo("5 [2]");
        assertThat(cli.err()).contains("2 parties' ranks from B2 to C3");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "1,2/3, | B2 is empty",
                "1,2,3//1,2 | C3 is empty",
                "Mon,Tue,Wed/1,2/1,2 | C2 is empty",
                "1,2/3,6 | B2 must be a whole number from 0 to 5",
                "1.5,2.5/3,1/3,1 | A1 must be",
                "1,2/-1,1 | A2 must be",
                "x,2/1,1 | A1 must be",
                "50%,2/10%,1 | A1 must be",
                "Mon,Tue/1,x/2,x | B2 must be",
                "Name,Mon,Tue/Ada,,/Ben,1,2/Cleo,1,2 | B2 is empty",
                ",1,2/Ada,1,2/Ben,1,2 | A1 is empty, so its row could hold headings or ranks",
                ",Mon,Tue/0,1,2/1,1,2 | A1 is empty, so its column could hold ranks",
                "Ada,1,2/Ben,1,2/Total,2,4 | A3 starts what looks like a row of totals",
                "Mon,Tue | holds no ranks",
                "1,2 | 2 to 1000 parties"
            })
    void whatIsWrongOrAmbiguousIsRefusedByItsCell(String table, String complaint) throws IOException {
        assertThat(tally(table, UTF_8).refused()).contains(complaint);
    }

    @Test
    void takesAFileForEachPartyLikeAnyProtocol() throws IOException {
        Path a = Files.writeString(folder.resolve("a"), "1\n3\n");
        Path b = Files.writeString(folder.resolve("b"), "3\n2\n");

        assertThat(verdict(Cli.in(folder, "simulate", "tally", "--param", "rule=min", a, b, "--json")))
                .isEqualTo("2 [2]");
        assertThat(Cli.in(folder, "simulate", "tally").refused()).contains("--ranks");
        assertThat(Cli.in(folder, "simulate", "tally", "--rule", "sum", "--param", "rule=min", a, b)
                        .refused())
                .contains("disagree");
    }
}
