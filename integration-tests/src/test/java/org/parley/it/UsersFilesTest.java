package org.parley.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Files and typed values as people bring them, through the command line. */
class UsersFilesTest extends InWorld {
    private static final Path INPUTS = Cli.ROOT.resolve("integration-tests/src/test/resources/inputs");

    private Cli user(String name, Object... arguments) {
        return Cli.in(world.folder.resolve(name), arguments);
    }

    private Path file(String name, String text) throws IOException {
        return Files.writeString(world.folder.resolve(name), text);
    }

    @TestFactory
    Stream<DynamicTest> everyRecordedCaseGivesItsResultOrNamesItsCause() throws IOException {
        world.register("ada").close();
        return Cli.parse(Files.readString(INPUTS.resolve("cases.json"))).getAsJsonArray().asList().stream()
                .map(JsonElement::getAsJsonObject)
                .map(each -> DynamicTest.dynamicTest(each.get("fault").getAsString(), () -> check(each)));
    }

    private void check(JsonObject expected) {
        List<String> arguments = expected.getAsJsonArray("args").asList().stream()
                .map(JsonElement::getAsString)
                .map(word -> word.matches("[0-9]{2}[a-z]\\..*")
                        ? INPUTS.resolve(word).toString()
                        : word)
                .toList();
        Cli cli = user("ada", arguments.toArray());
        if (!expected.has("want") || (cli.exit() != 0 && expected.has("orRefusalNaming"))) {
            assertThat(cli.refused())
                    .containsPattern(expected.get("orRefusalNaming").getAsString());
            return;
        }
        JsonObject found = arguments.get(0).equals("meeting")
                ? meeting(cli.json().get("id").getAsString())
                : cli.json();
        expected.getAsJsonObject("want")
                .asMap()
                .forEach((field, value) ->
                        assertThat(lowerCase(found.get(field))).isEqualTo(lowerCase(value)));
    }

    private JsonObject meeting(String id) {
        JsonObject meeting = user("ada", "meeting", "show", id, "--json").json();
        JsonArray emails = new JsonArray();
        meeting.getAsJsonArray("participants")
                .forEach(person -> emails.add(person.getAsJsonObject().get("email")));
        meeting.add("emails", emails);
        return meeting;
    }

    private static JsonElement lowerCase(JsonElement value) {
        return Cli.parse(value.toString().toLowerCase(Locale.ROOT));
    }

    @Test
    void eachPartyReadsItsOwnSpellingAndALongerListFits() throws IOException {
        Stream.of("ada", "ben").forEach(name -> world.register(name).close());
        Cli started = user(
                "ada",
                "run",
                "start",
                "multiset",
                "--expr",
                "S1 + S2",
                "--with",
                "\"Roe, Ben\" <ben@example.org>",
                "--input",
                file("a.csv", "City;Size\nOSLO;1\n"),
                "--column",
                "city",
                "--json");
        String id = started.json().get("id").getAsString();
        user("ben", "run", "join", id, "--input", file("b.txt", "Oslo\nNew\u00A0York\n"))
                .ok();
        for (int round = 0; round < 6; round++) {
            Stream.of("ada", "ben").forEach(name -> user(name, "sync").ok());
        }

        assertThat(started.err()).contains("read 1 element from A2", "more than 32 entries");
        assertThat(user("ada", "run", "show", id, "--json").json().get("result"))
                .isEqualTo(Cli.parse("{elements: {OSLO: 2, 'new york': 1}}"));
        assertThat(user("ben", "run", "show", id, "--json").json().get("result"))
                .isEqualTo(Cli.parse("{elements: {Oslo: 2, 'New York': 1}}"));
    }

    @Test
    void anAnswerHeedsAllCalendarsAndRefusesOneThatIsCutOff() throws IOException {
        world.register("ada").close();
        String id = user(
                        "ada",
                        "meeting",
                        "create",
                        "--title",
                        "T",
                        "--zone",
                        "Europe/Berlin",
                        "--invite",
                        "ben@example.org",
                        "--slot",
                        "2027-03-01 10am",
                        "--slot",
                        "2027-03-02 10am",
                        "--slot",
                        "2027-03-03 10am",
                        "--json")
                .json()
                .get("id")
                .getAsString();
        String invitations = Files.readString(INPUTS.resolve("01a.ics"))
                .replace("X-WR-CALNAME:ada@example.org", "X-WR-CALNAME:Work");
        Path work = file("work.ics", invitations);
        Path cut = file("cut.ics", invitations.substring(0, invitations.lastIndexOf("BEGIN:VEVENT")));

        assertThat(user("ada", "meeting", "answer", id, "--ics", work, "--ics", cut)
                        .refused())
                .contains("cut.ics", "cut off");
        assertThat(user("ada", "meeting", "show", id, "--json")
                        .json()
                        .get("task")
                        .getAsString())
                .isEqualTo("answer");
        assertThat(user("ada", "meeting", "answer", id, "--zone", "Europe/Berlin", "--ics", work)
                        .ok()
                        .err())
                .contains("rules out 1 of 3");
        assertThat(user("ada", "meeting", "answer", id, "--ics", work, "--ics", INPUTS.resolve("02a.ics"))
                        .ok()
                        .err())
                .contains("rules out 2 of 3");
        assertThat(user("ada", "calendar", "free", work, "--zone", "UTC", "--slot", "2027-03-01/2027-03-02")
                        .ok()
                        .out())
                .contains("2027-03-01");
    }
}
