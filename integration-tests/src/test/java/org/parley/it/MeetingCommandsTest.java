package org.parley.it;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Meetings, friends and chat through the command line, against {@code parley serve} in a process of its own. */
class MeetingCommandsTest {
    @TempDir
    static Path folder;

    private static Processes servers;

    @BeforeAll
    static void serve() throws IOException {
        servers = new Processes(folder.resolve("servers/logs"));
        servers.parley(
                        "serve",
                        "--data",
                        folder.resolve("servers"),
                        "--port",
                        0,
                        "--pool",
                        0,
                        "--app-url",
                        "https://example.org/get")
                .awaitSaying("server.link");
        for (String name : List.of("ada", "ben")) {
            as(
                            name,
                            "register",
                            "--server",
                            folder.resolve("servers/server.link"),
                            "--name",
                            name,
                            "--email",
                            World.email(name))
                    .ok();
        }
    }

    @AfterAll
    static void noServerHasSeenATitleASlotOrAChatLine() throws IOException {
        servers.close();
        World.assertNowhere(
                folder.resolve("servers"),
                List.of("zymurgy", "mugwort", "Oast", "Berlin", "New_York", "2027-10-31", "2027-03-21"));
    }

    private static Cli as(String name, Object... arguments) {
        return Cli.in(folder.resolve(name), arguments);
    }

    private static Cli create(String title, String zone, Object... more) {
        return as(
                "ada",
                Stream.concat(
                                Stream.of(
                                        "meeting",
                                        "create",
                                        "--json",
                                        "--title",
                                        title,
                                        "--zone",
                                        zone,
                                        "--duration",
                                        "60m",
                                        "--invite",
                                        "ben@example.org"),
                                Stream.of(more))
                        .toArray());
    }

    private static String idOf(Cli created) {
        return created.json().get("id").getAsString();
    }

    private static JsonObject show(String name, String id) {
        return as(name, "meeting", "show", id, "--json").json();
    }

    @Test
    void fourInTheAfternoonStaysFourAcrossTheChangeOfClocks() {
        String id =
                idOf(create("zymurgy", "Europe/Berlin", "--slot", "2027-03-28T16:00", "--slot", "2027-03-21T16:00"));

        assertThat(show("ben", id).get("slots"))
                .isEqualTo(
                        Cli.parse(
                                "[{start: '2027-03-21T15:00:00Z', end: '2027-03-21T16:00:00Z'}, {start: '2027-03-28T14:00:00Z', end: '2027-03-28T15:00:00Z'}]"));
        assertThat(as("ben", "meeting", "show", id).ok().out())
                .contains("21 Mar 2027, 16:00 to 17:00", "28 Mar 2027, 16:00 to 17:00");
    }

    @Test
    void aTimeThatTheClocksSkipOrShowTwiceIsNamedAsSuch() {
        assertThat(create("zymurgy", "Europe/Berlin", "--slot", "2027-03-28T02:30")
                        .refused())
                .contains("does not exist", "02:00 to 03:00");
        assertThat(create("zymurgy", "Europe/Berlin", "--slot", "2027-10-31T02:30")
                        .refused())
                .contains("exists twice", "2027-10-31T02:30+02:00", "2027-10-31T02:30+01:00");
        assertThat(show("ada", idOf(create("zymurgy", "Europe/Berlin", "--slot", "2027-10-31T02:30+01:00")))
                        .get("slots")
                        .toString())
                .contains("2027-10-31T01:30:00Z");
    }

    @Test
    void aWholeDayIsOneDateAndALateSlotEndsTheNextDay() {
        String id = idOf(create("zymurgy", "Europe/Berlin", "--day", "2027-10-31", "--slot", "2027-11-01T23:30"));

        assertThat(show("ben", id).getAsJsonArray("slots").get(0))
                .isEqualTo(
                        Cli.parse("{start: '2027-10-30T22:00:00Z', end: '2027-10-31T23:00:00Z', day: '2027-10-31'}"));
        assertThat(as("ben", "meeting", "show", id).ok().out())
                .contains("Sun 31 Oct 2027, all day", "23:30 to Tue 2 Nov 2027, 00:30");
        as("ada", "meeting", "answer", id, "1").ok();
        as("ben", "meeting", "answer", id, "1").ok();
        as("ada", "sync").ok();
        assertThat(as("ben", "meeting", "export", id).ok().out())
                .contains("DTSTART;VALUE=DATE:20271031", "DTEND;VALUE=DATE:20271101");
    }

    @Test
    void replacedSlotsKeepTheMeetingsZoneAndMustBeSeenBeforeAnswering() {
        String id = idOf(create("zymurgy", "Asia/Tokyo", "--slot", "2027-05-01T10:00"));

        as("ada", "meeting", "edit", id, "--slot", "2027-05-02T10:00", "--slot", "2027-05-02T03:00+02:00")
                .ok();

        assertThat(as("ben", "meeting", "answer", id, "1").refused()).contains("slots have changed");
        assertThat(show("ben", id).get("slots"))
                .isEqualTo(Cli.parse("[{start: '2027-05-02T01:00:00Z', end: '2027-05-02T02:00:00Z'}]"));
        assertThat(as("ben", "meeting", "answer", id, "1").ok().err()).contains("will learn");
    }

    @Test
    void aNewcomerJoinsByTheMessageAndTheResultExportsWithItsTitleAsText() throws IOException {
        JsonObject created = create(
                        "zymurgy; lunch, maybe\nEND:VEVENT",
                        "America/New_York",
                        "--slot",
                        "2027-07-09T18:00",
                        "--slot",
                        "2027-07-10T18:00",
                        "--invite",
                        "cleo@example.org",
                        "--not-attending",
                        "--place",
                        "Oast",
                        "--notes",
                        "mugwort")
                .json();
        String id = created.get("id").getAsString();
        Path calendar = Files.writeString(
                folder.resolve("busy.ics"),
                "BEGIN:VCALENDAR\nVERSION:2.0\nBEGIN:VEVENT\nUID:1\nDTSTART:20270709T223000Z\nDURATION:PT1H\nEND:VEVENT\nEND:VCALENDAR\n");
        assertThat(created.get("message").getAsString())
                .contains(
                        "https://example.org/get", "paste", created.get("link").getAsString());

        assertThat(idOf(as(
                        "cleo",
                        "meeting",
                        "join",
                        created.get("message").getAsString(),
                        "--name",
                        "Cleo",
                        "--email",
                        "cleo@example.org",
                        "--json")))
                .isEqualTo(id);
        as("cleo", "meeting", "answer", id, "1", "2", "--ics", calendar).ok();
        assertThat(show("ada", id).get("waitingFor")).isEqualTo(Cli.parse("['ben@example.org']"));
        assertThat(as("ben", "meeting", "answer", id, "1", "3").refused()).contains("from 1 to 2");
        as("ben", "meeting", "answer", id, "1=2").ok();
        assertThat(as("cleo", "sync").ok().err()).contains("decided: Sat 10 Jul 2027, 18:00");

        JsonObject shown = show("ada", id);
        assertThat(List.of(shown.get("state"), shown.get("score"), shown.get("winners"), shown.get("notCounted"))
                        .toString())
                .isEqualTo("[\"decided\", 10, [2], []]");
        assertThat(as("ada", "meeting", "export", id).ok().out())
                .contains("DTSTART:20270710T220000Z\r\n", "SUMMARY:zymurgy\\; lunch\\, maybe\\nEND:VEVENT\r\n");
    }

    @Test
    void aCopyKeepsItsPeopleTermsAndTimesOfDayAcrossTheChangeOfClocks() {
        String id = idOf(create(
                "zymurgy",
                "Europe/Berlin",
                "--slot",
                "2091-03-18T16:00",
                "--day",
                "2091-03-19",
                "--deadline",
                "2091-03-10T12:00",
                "--optional",
                "dev@example.org",
                "--invite",
                "gone@example.org",
                "--levels",
                3,
                "--place",
                "Oast"));
        as("ada", "meeting", "drop", id, "gone@example.org").ok();

        JsonObject made =
                as("ada", "meeting", "copy", id, "--shift", "4w", "--json").json();

        assertThat(made.keySet()).contains("id", "link", "message");
        JsonObject copy = show("ben", made.get("id").getAsString());
        assertThat(copy.get("id").getAsString()).isNotEqualTo(id);
        assertThat(copy.get("slots"))
                .isEqualTo(Cli.parse("[{start: '2091-04-15T14:00:00Z', end: '2091-04-15T15:00:00Z'},"
                        + " {start: '2091-04-15T22:00:00Z', end: '2091-04-16T22:00:00Z', day: '2091-04-16'}]"));
        assertThat(List.of(copy.get("deadline"), copy.get("levels"), copy.get("place")))
                .hasToString("[\"2091-04-07T10:00:00Z\", 3, \"Oast\"]");
        assertThat(copy.getAsJsonArray("participants"))
                .map(JsonElement::getAsJsonObject)
                .map(person -> person.get("email").getAsString() + " " + person.get("required"))
                .containsExactly("ada@example.org true", "ben@example.org true", "dev@example.org false");
    }

    @Test
    void aCopyIsRefusedForAShiftThatIsNotWeeksOrLandsInASkippedHour() {
        String id = idOf(create("zymurgy", "Europe/Berlin", "--slot", "2027-03-21T02:30"));

        assertThat(as("ada", "meeting", "copy", id, "--shift", "4").refused()).contains("weeks like 4w");
        assertThat(as("ada", "meeting", "copy", id, "--shift", "1w").refused()).contains("02:30 on 2027-03-28");
    }

    @Test
    void theOrganisersTextsGoToThoseWhomTheyConcern() {
        String id = idOf(create(
                "zymurgy & co\nBcc: x@example.org",
                "Europe/Berlin",
                "--slot",
                "2091-03-18T16:00",
                "--slot",
                "2091-03-18T18:00",
                "--deadline",
                "2091-03-10T12:00",
                "--place",
                "Oast",
                "--invite",
                "late+1@example.org",
                "--min-answers",
                2));
        JsonObject invitation =
                as("ada", "meeting", "text", id, "invitation", "--json").json();
        assertThat(invitation.get("to")).isEqualTo(Cli.parse("['ben@example.org', 'late+1@example.org']"));
        assertThat(invitation.get("message").getAsString())
                .contains(
                        "Sun 18 Mar 2091: 16:00, 18:00",
                        "Place: Oast",
                        "by Sat 10 Mar 2091, 12:00",
                        "Tick",
                        "parley://");
        assertThat(as("ada", "meeting", "text", id, "result").refused()).contains("No time has been decided");

        as("ben", "meeting", "answer", id, 2).ok();
        assertThat(as("ada", "meeting", "text", id, "reminder", "--mailto").ok().out())
                .startsWith(
                        "mailto:late%2B1@example.org?subject=Reminder%3A%20zymurgy%20%26%20co%20Bcc%3A%20x%40example.org&body=")
                .contains("%0D%0A", "parley%3A%2F%2F");
        as("ada", "meeting", "revoke-link", id).ok();
        assertThat(as("ada", "meeting", "text", id, "reminder").ok().out())
                .contains("your answer")
                .doesNotContain("parley://");

        as("ada", "meeting", "answer", id, 2).ok();
        as("ada", "meeting", "close", id).ok();
        Cli reminder = as("ada", "meeting", "text", id, "reminder").ok();
        assertThat(reminder.err()).contains("To: ben@example.org" + System.lineSeparator());
        assertThat(reminder.out()).contains("open Parley once more");

        as("ben", "sync").ok();
        JsonObject result = as("ada", "meeting", "text", id, "result", "--json").json();
        assertThat(result.get("to")).isEqualTo(invitation.get("to"));
        assertThat(result.get("message").getAsString()).contains("Sun 18 Mar 2091, 18:00 (Europe/Berlin)", "Oast");
    }

    @Test
    void aGuestAnswersOnceAndTheOrganiserMovesTheMeetingAsksForTheNextBestAndCancels() {
        as(
                        "gus",
                        "register",
                        "--server",
                        folder.resolve("servers/server.link"),
                        "--name",
                        "gus",
                        "--email",
                        "gus@example.org")
                .ok();
        String id = idOf(create(
                "zymurgy",
                "UTC",
                "--rule",
                "availability",
                "--keyholders",
                2,
                "--invite",
                "gus@example.org",
                "--slot",
                "2091-05-01T10:00",
                "--slot",
                "2091-05-02T10:00",
                "--slot",
                "2091-05-03T10:00",
                "--slot",
                "2091-05-04T10:00"));
        as("ada", "meeting", "answer", id, 1, 2, 3).ok();
        assertThat(as("gus", "meeting", "answer", id, 1, "--once").refused()).contains("first 2");
        assertThat(as("ben", "meeting", "answer", id, 1, "--if-need-be", 1).refused())
                .contains("both as a yes");
        as("ben", "meeting", "answer", id, "--if-need-be", 1, 2, 3).ok();
        assertThat(as("gus", "meeting", "show", id).ok().out()).contains("--if-need-be", "With --once");
        assertThat(as("gus", "meeting", "answer", id, 1, 2, 4, "--if-need-be", 3, "--once")
                        .ok()
                        .err())
                .contains("ada", "ben");

        JsonObject closed = show("ada", id);
        assertThat(closed.get("keyholders"))
                .isEqualTo(Cli.parse("['ada@example.org', 'ben@example.org']"))
                .isEqualTo(closed.get("waitingFor"));
        as("ben", "sync").ok();
        as("ada", "sync").ok();
        JsonObject picked = as("ada", "meeting", "pick", id, 1, "--json").json();
        assertThat(Stream.of("score", "yeses", "tied", "winners", "fallbacksLeft")
                        .map(picked::get)
                        .toList())
                .hasToString("[3, 2, [1,2], [1], 1]");
        assertThat(picked.get("actions").toString()).contains("pick", "next");
        String first = as("ada", "meeting", "export", id).ok().out();
        as("ada", "meeting", "pick", id, 2).ok();
        String moved = as("ada", "meeting", "export", id).ok().out();
        assertThat(moved).contains("DTSTART:20910502T100000Z");

        assertThat(as("ada", "meeting", "next", id).ok().err()).contains("ben");
        as("ben", "sync").ok();
        JsonObject next = show("ada", id);
        assertThat(Stream.of("state", "winners", "yeses").map(next::get).toList())
                .hasToString("[\"decided\", [3], 1]");
        assertThat(next.get("actions").toString()).doesNotContain("next");
        String fallback = as("ada", "meeting", "export", id).ok().out();
        as("ada", "meeting", "cancel", id).ok();
        String cancellation = as("gus", "meeting", "export", id).ok().out();
        assertThat(cancellation).contains("METHOD:CANCEL", "DTSTART:20910503T100000Z");
        assertThat(Stream.of(first, moved, fallback, cancellation)
                        .map(ics -> Integer.valueOf(ics.replaceAll("(?s).*SEQUENCE:(\\d+).*", "$1"))))
                .isSorted()
                .doesNotHaveDuplicates();
        assertThat(as("ada", "meeting", "text", id, "result").ok().out()).contains("cancelled", "3 May 2091");
    }

    @Test
    void optionsThatDoNotFitTheRuleAreRefusedByName() {
        String slot = "--slot=2091-05-01T10:00";
        assertThat(create("zymurgy", "UTC", slot, "--keyholders", "few").refused())
                .contains("--keyholders takes");
        assertThat(create("zymurgy", "UTC", slot, "--keyholders", 1).refused()).contains("At least 2");
        assertThat(create("zymurgy", "UTC", slot, "--keyholders", 2, "--quorum").refused())
                .contains("Leave --keyholders out");
        assertThat(create("zymurgy", "UTC", slot, "--fallbacks", 4).refused()).contains("0 to 3");
        assertThat(create("zymurgy", "UTC", slot, "--rule", "availability", "--levels", 4)
                        .refused())
                .contains("Leave --levels out");

        String id = idOf(create("zymurgy", "UTC", slot, "--keyholders", "all", "--fallbacks", 0));
        assertThat(Stream.of("rule", "minKeyholders", "fallbacks")
                        .map(show("ben", id)::get)
                        .toList())
                .hasToString("[\"sum\", null, 0]");
        assertThat(as("ben", "meeting", "answer", id, "--if-need-be", 1).refused())
                .contains("this meeting's is sum");
    }

    @Test
    void theDemoOfTheTallyEndsInATimeAndItsNextBest() {
        assertThat(as("demo", "demo", "--protocol", "tally").ok().out())
                .contains("Agreed time: Tue 18:00", "Next best: Thu 18:00", "found 0 times");
    }

    @Test
    void escapeCodesInATitleOrAChatLineNeverReachTheTerminal() {
        String nasty = "mugwort \u001B[2J\u009B31m\u0007\u202E";
        assertThat(as(
                                "eve",
                                "register",
                                "--server",
                                folder.resolve("servers/server.link"),
                                "--name",
                                "Eve\u001B[2J",
                                "--email",
                                "eve@example.org")
                        .refused())
                .contains("control characters");
        String id = idOf(create(nasty, "UTC", "--slot", "2027-05-01T10:00"));
        as("ada", "friends", "add", "ben@example.org").ok();
        as("ben", "friends", "accept", "ada@example.org").ok();
        as("ada", "chat", "send", "ben@example.org", nasty + "\n2027-01-01 10:00  ben: forged")
                .ok();
        as("ada", "chat", "send", id, nasty).ok();

        for (Cli shown : List.of(
                as("ben", "sync"),
                as("ben", "meeting", "list"),
                as("ben", "meeting", "show", id),
                as("ben", "chat", "list"),
                as("ben", "chat", "show", id),
                as("ben", "chat", "show", "ada@example.org"),
                as("ben", "chat", "show", id, "--json"))) {
            assertThat(shown.ok().out() + shown.err())
                    .contains("mugwort")
                    .doesNotContain("\u001B", "\u009B", "\u0007", "\u202E", "\n2027-01-01");
        }
        assertThat(show("ben", id).get("title").getAsString()).isEqualTo(nasty);
    }
}
