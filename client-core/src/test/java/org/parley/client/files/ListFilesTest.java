package org.parley.client.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.parley.client.files.Samples.file;
import static org.parley.client.files.Samples.options;

import java.nio.charset.Charset;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.parley.api.BadInputException;
import org.parley.api.InputKind;

class ListFilesTest {
    private static FileInput read(String ending, String flag, String text) {
        return FileInput.read(InputKind.RANKING, file("my." + ending, text), options(flag));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', quoteCharacter = '`', textBlock = """
            txt > > Name¶"Oslo", Norway > Name/"Oslo", Norway
            txt > header > Name¶Oslo, Norway > Oslo, Norway
            txt > 2 > a@x→Ada¶b@x→Ben > Ada/Ben
            csv > > "a@x"¶"b@x" > a@x/b@x
            CSV > > a@x;;¶;;¶b@x;; > a@x/b@x
            csv > > ,a@x,¶,b@x, > a@x/b@x
            csv > > sep=;¶E-Mail-Adresse¶a@x > a@x
            csv > > Rowing club 2027¶¶Erreichbar unter¶a@x¶b@x > a@x/b@x
            csv > > Candidate¶"Washington, D.C."¶Oslo > Washington, D.C./Oslo
            csv > > Summer trip, 2027¶¶Kandidat¶Oslo¶Rom > Oslo/Rom
            csv > First choice > Summer trip¶First choice¶Oslo¶Rome > Oslo/Rome
            csv > > Rowing club¶Email¶a@x¶b@x > a@x/b@x
            csv > > Country,Notes¶Peru,far > Peru
            csv > > Plan 9¶Plan 10 > Plan 9/Plan 10
            csv > > AB-123¶XY-987 > AB-123/XY-987
            csv > > a3f9c0¶77bcde > a3f9c0/77bcde
            csv > > Timestamp,Email,Remarks¶2027-03-01,a@x,ok > a@x
            csv > > Rank;City¶1;Oslo¶2;Rome > Oslo/Rome
            csv > > ,Ziel¶0,Oslo¶1,Rome > Oslo/Rome
            csv > > Email¶a@x¶Email¶b@x > a@x/b@x
            csv > > ID¶="007"¶12 > 007/12
            csv > > Option 1¶Option 2 > Option 1/Option 2
            csv > > Name¶"New¶York"¶"5"" disk" > New York/5" disk
            tsv > > Venue name→¶Oslo, Norway→ > Oslo, Norway
            csv > header > Ausflug¶Oslo > Oslo
            csv > no-header > Name¶Oslo > Name/Oslo
            csv > Ausflug > Unser Sommer¶¶Ausflug¶Oslo > Oslo
            csv > e-mail > Export;;¶;;¶Name;E-Mail;Pay¶Ada;a@x;1,5¶Ben;;2¶Cleo;c@x;3 > a@x/c@x
            csv > 2 > Exported,2027-03-01¶¶Name,Email¶Ada,a@x > a@x
            csv > 1 > Who,Where¶Ada,a@x¶Ben,b@x > Ada/Ben
            csv > 1 > Ada,a@x¶Ben,b@x > Ada/Ben
            csv > 1 > a@x,¶b@x,Ben > a@x/b@x
            csv > 2 > a@x¶b@x > a@x/b@x
            csv > Name > Name,Tags¶Ada,a;b¶Ben,c;d > Ada/Ben
            """)
    void theEvidentColumnIsRead(String ending, String flag, String text, String expected) {
        assertThat(read(ending, flag, text).input().lines()).containsExactly(expected.split("/", -1));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', quoteCharacter = '`', textBlock = """
            txt > > ¶ ¶ > is empty
            csv > > ;;¶;; > is empty
            csv > > Email > only a heading
            csv > > email,name¶secret@x,Secret > --column
            csv > > Oslo¶Secret, D.C. > --column
            csv > > Secret¶Ben¶c@x > --header or --no-header
            csv > > Price¶Quality¶Speed > --header or --no-header
            csv > > Hip Hop¶Country¶Jazz¶Rock > --header or --no-header
            csv > > Secret trip¶First choice¶Oslo > --column NAME
            csv > header > Secret trip¶First choice¶Oslo¶Rome > --column NAME
            csv > > Secret¶Oslo > --header or --no-header
            csv > header > Secret trip¶¶Ausflug¶Oslo¶Rom > --column NAME
            csv > mail > Name,Phone¶Secret,1 > no column mail
            csv > 3 > Name,Phone¶Secret,1 > from 1 to 2
            csv > Name > Name,Name¶Secret,Oslo > several columns named
            csv > City > City,Rank¶Secret,2¶Oslo,1 > B3 is out of order
            csv > > a@x,"Secret¶b@x > quotation mark
            """)
    void whatIsInDoubtIsRefusedWithTheWayOut(String ending, String flag, String text, String complaint) {
        assertThatThrownBy(() -> read(ending, flag, text))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith("my." + ending)
                .hasMessageContaining(complaint)
                .hasMessageNotContainingAny("ecret");
    }

    @Test
    void otherPartiesFilesTellAHeadingFromAFirstChoice() {
        assertThat(readAll("Oslo¶Rome", "Oslo¶Bern", "Bern¶Oslo").get(0).input().lines())
                .containsExactly("Oslo", "Rome");
        assertThatThrownBy(() -> readAll("Ausflug¶Rome", "Ausflug¶Bern", "Bern¶Oslo"))
                .hasMessageContaining("--header");
        assertThatThrownBy(() -> readAll("Where to?¶Rome", "Rome¶Bern", "Bern¶Oslo"))
                .hasMessageContaining("--header");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Team spirit¶Salary¶Holiday|Salary¶Holiday¶Team spirit|Holiday¶Salary¶Team spirit",
                "Hip Hop¶Country¶Jazz¶Rock|Jazz¶Rock¶Hip Hop¶Country",
                "Price¶Quality¶Speed|Speed¶Price¶Quality",
                "Name¶Logo¶Slogan|Logo¶Name¶Slogan|Slogan¶Logo¶Name",
                "Good looks¶¶Name¶¶Size|Size¶Good looks¶Name",
                "Room 101¶Hall 2¶Lab 3|Hall 2¶Lab 4",
                "Plan 3¶Plan 1|Plan 1¶Plan 2"
            })
    void aCleanBallotKeepsEveryRow(String ballots) {
        String[] texts = ballots.split("[|]", -1);
        List<FileInput> read = readAll(texts);

        for (int i = 0; i < texts.length; i++) {
            assertThat(read.get(i).input().lines()).containsExactly(texts[i].split("¶+", -1));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Q1 options¶Plan 1¶Plan 2|Q1 options¶Plan 2¶Plan 1",
                "ISBN13¶9780000000002|ISBN13¶9780000000019",
                "sha256¶a3f9c0|sha256¶77bcde",
                "IPv4¶192.0.2.1|IPv4¶192.0.2.2",
                "Column1¶Plan1|Column1¶Plan2",
                "Phone 1 - Value¶+1 555 0100|Phone 1 - Value¶+1 555 0101",
                "Where to go¶Oslo¶Rome|Oslo¶Rome",
                "Ada¶Oslo¶Rome|Ben¶Rome¶Oslo",
                "Ada's picks¶Oslo¶Rome|Ben's picks¶Oslo¶Bern"
            })
    void whatMayBeAHeadingTakesNoPlaceInARanking(String ballots) {
        assertThatThrownBy(() -> readAll(ballots.split("[|]", -1))).hasMessageContaining("--header or --no-header");
    }

    private static List<FileInput> readAll(String... tables) {
        return FileInput.readAll(
                InputKind.RANKING,
                List.of(tables).stream().map(text -> file("t.csv", text)).toList(),
                FileOptions.NONE);
    }

    @Test
    void itSaysWhatItReadAndErrorsNameTheRow() {
        FileInput read = read("csv", "Email", "Name,Email¶¶Ada,a@x¶Ben,b@x");

        assertThat(read.summary()).isEqualTo("my.csv: read 2 elements from B3 to B4, below the heading in row 1.");
        assertThat(read.input().errorAt(1, "wrong")).hasMessage("my.csv, line 4: wrong.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
    void aByteOrderMarkNamesTheEncoding(String charset) {
        assertThat(new UserFile("f", "\uFEFFZoë 李".getBytes(Charset.forName(charset))).text())
                .isEqualTo("Zoë 李");
    }

    @ParameterizedTest
    @CsvSource({"windows-1252, Müller", "UTF-16LE, Oslo", "Shift_JIS, 東京", "windows-1251, Киев"})
    void anyOtherEncodingMustBeNamedAndLeavesUnicodeAlone(String name, String text) {
        Charset charset = Charset.forName(name);
        UserFile old = new UserFile("f", text.getBytes(charset));

        assertThatThrownBy(() -> old.text(Optional.empty())).hasMessageContaining("--encoding");
        assertThat(old.text(Optional.of(charset))).isEqualTo(text);
        assertThat(file("f", text).text(Optional.of(charset))).isEqualTo(text);
    }
}
