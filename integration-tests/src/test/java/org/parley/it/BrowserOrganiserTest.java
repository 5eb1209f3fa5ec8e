package org.parley.it;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;
import org.parley.client.Client;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.Method;
import org.parley.it.Browser.Device;

/** Organisers who have only a browser. */
class BrowserOrganiserTest extends InBrowsers {
    private final LocalDate nextMonth = LocalDate.now(BERLIN).plusMonths(1);

    private String serverLink() {
        return web + "/#join/" + world.servers.link().text().replace("parley://join/", "");
    }

    /** The 10th and the 11th of next month, each at 10:00 and at 15:30. */
    private Browser offerFourTimes(Browser browser) {
        browser.press("Later").press(named(10)).press("Add a time").set("Start time 2", "15:30");
        return browser.press(named(11)).shows("Chosen so far: 4");
    }

    private String named(int day) {
        return DateTimeFormatter.ofPattern("EEEE, d MMMM yyyy", Locale.UK).format(nextMonth.withDayOfMonth(day));
    }

    @Test
    void aMeetingIsMadeRunAndCopiedOnAPhone() throws IOException {
        Browser phone = chromium(Device.PHONE)
                .open(web + "/")
                .shows("you need this server’s link")
                .check("front-closed");
        phone.open(serverLink()).shows("New meeting").check("front").press("New meeting");
        phone.press("Create the meeting").shows("Give it a title");
        phone.type("Title", "Choir practice").press("Create the meeting").shows("Choose at least one time");
        offerFourTimes(phone)
                .type("Add people by e-mail", "Ben Example <ben@example.org>, cleo@\n")
                .shows("cleo@");
        phone.type("Add people by e-mail", "Ben Example <ben@example.org>, cleo@example.org\n")
                .set("Required or optional: cleo@example.org", "OPTIONAL");
        phone.reload()
                .shows("Chosen so far: 4", "ben@example.org")
                .press("Change how it is decided")
                .set("Least number of answers", "2")
                .check("form");
        giveName(phone.press("Create the meeting"), "Ada")
                .shows("Invite people to “Choir practice”")
                .press("QR code and full text")
                .check("share");
        String link = phone.valueOf("Link");
        assertThat(phone.valueOf("The text")).contains(link, "15:30");
        Client ben = online(joining(link, "ben"));
        Meeting made = ben.meetings().list().get(0);
        String id = made.id();
        assertThat(made.slots())
                .extracting(slot -> slot.start().atZone(BERLIN).toLocalDateTime())
                .containsExactly(
                        nextMonth.withDayOfMonth(10).atTime(10, 0),
                        nextMonth.withDayOfMonth(10).atTime(15, 30),
                        nextMonth.withDayOfMonth(11).atTime(10, 0),
                        nextMonth.withDayOfMonth(11).atTime(15, 30));
        assertThat(made.method()).isEqualTo(Method.availability());

        phone.press("Close")
                .press("Edit the meeting")
                .type("Place", "St Mary’s")
                .press(named(12))
                .reload()
                .shows("Chosen so far: 6")
                .press("Save")
                .shows("St Mary’s", "When can you come?");
        assertThat(seenBy(ben, id).slots()).hasSize(6);
        phone.tap(1, 2, 3).press("Send my answer").shows("Thank you for your answer");
        phone.press("Invite more people")
                .type("Add people by e-mail", "dora@example.org")
                .check("invite")
                .press("Invite")
                .shows("Invite people to")
                .press("Close");
        phone.press("Change the deadline")
                .set("Answer by", nextMonth.withDayOfMonth(5) + "T18:00")
                .check("deadline")
                .press("Save")
                .shows("Answer by");
        phone.until(
                "set the deadline",
                () -> seenBy(ben, id)
                        .deadline()
                        .equals(Optional.of(nextMonth
                                .withDayOfMonth(5)
                                .atTime(18, 0)
                                .atZone(BERLIN)
                                .toInstant())));
        phone.press("Send a reminder")
                .shows("Remind people of", "dora@example.org")
                .check("reminder")
                .press("Close");
        assertThat(seenBy(ben, id).reminded()).isPresent();
        phone.press("Go on without someone")
                .set("Person", "dora@example.org")
                .check("drop")
                .press("Remove from the meeting")
                .shows("No longer in it");
        phone.press("Withdraw the link")
                .shows("Nobody can join with it")
                .press("Withdraw the link")
                .lacks("Withdraw the link");
        assertThatThrownBy(() -> joining(link, "cleo")).hasMessageContaining("withdrawn");

        sayYes(ben, id, 1, 2, 4);
        phone.shows("2 of 3 have answered")
                .check("organising")
                .press("Decide now")
                .shows("Whoever has not answered")
                .press("Decide now");
        phone.shows("It is a tie")
                .check("tie")
                .press("Pick this one")
                .shows("The time is set", named(10), "10:00 – 11:00");
        phone.press("Move to a time that tied")
                .press("Move it")
                .shows("15:30 – 16:30")
                .press("Tell everyone")
                .shows("Tell everyone about");
        assertThat(phone.valueOf("The text")).contains("15:30");
        phone.press("Close")
                .press("Ask for the next best")
                .shows("It cannot be undone")
                .press("Ask for the next best")
                .shows("It is a tie", named(11));
        assertResult(awaitState(ben, id, Meeting.State.TIED), 1, 3, 4);
        phone.press("Pick this one").shows("This is the next best time");

        phone.press("Cancel the meeting")
                .shows("This cannot be undone")
                .press("Cancel the meeting")
                .shows("It was planned for")
                .check("cancelled")
                .press("Save the cancellation");
        assertThat(phone.downloaded("Choir-practice.ics")).contains("STATUS:CANCELLED");
        phone.press("Copy the meeting")
                .set("How much later?", "2")
                .press("Next")
                .shows("Chosen so far: 6")
                .press("Create the meeting")
                .shows("Invite people to");
        phone.until("make the copy", () -> ben.meetings().list().size() == 2);
        assertThat(ben.meetings()
                        .list()
                        .get(0)
                        .slots()
                        .get(0)
                        .start()
                        .atZone(BERLIN)
                        .toLocalDateTime())
                .isEqualTo(nextMonth.withDayOfMonth(24).atTime(10, 0));
        phone.press("Close")
                .press("Meetings")
                .shows("Waiting for your answer", "Cancelled")
                .check("list-phone");

        phone.press("Account")
                .press("Change my name")
                .type("Your name", "Ada L.")
                .press("Change it")
                .shows("Ada L.")
                .check("account");
        phone.press("Delete my account")
                .type("To confirm", "ben@example.org")
                .press("Delete for good")
                .shows("Your address is ada@example.org");
        phone.type("To confirm", "ada@example.org").press("Delete for good").shows("Keep your calendar private");
        phone.until(
                "cancel the copy",
                () -> ben.meetings().list().stream().allMatch(meeting -> meeting.state() == Meeting.State.CANCELLED));
        assertThat(phone.driver.executeScript("return localStorage.length")).isEqualTo(0L);
    }

    @Test
    void firefoxChromiumAnAppAndTheCommandLineMeet() throws IOException {
        Browser firefox = firefox()
                .open(serverLink())
                .shows("New meeting")
                .check("front-wide")
                .press("New meeting")
                .type("Title", "Budget");
        offerFourTimes(firefox).type("Add people by e-mail", "ben@example.org cleo@example.org dora@example.org");
        firefox.press("Change how it is decided").press("Fairest").check("form-wide");
        String link = giveName(firefox.press("Create the meeting"), "Ada").valueOf("Link");
        firefox.press("Close").tap(1).tap(1);
        List<WebElement> cells = firefox.driver.findElements(By.className("cell"));
        new Actions(firefox.driver)
                .clickAndHold(cells.get(1))
                .moveToElement(cells.get(3))
                .moveToElement(cells.get(2))
                .release()
                .perform();
        firefox.showsMarks("NO", "YES", "YES", "YES")
                .check("answer-wide")
                .press("Send my answer")
                .shows("Thank you for your answer");

        Client ben = online(joining(link, "ben"));
        String id = ben.meetings().list().get(0).id();
        answer(ben, id, "3 2 4");
        Map<String, String> home =
                Map.of("PARLEY_HOME", world.folder.resolve("cleo").toString());
        Cli.run(home, "register", "--server", link, "--name", "Cleo", "--email", "cleo@example.org")
                .ok();
        Cli.run(home, "meeting", "answer", id, "3", "1").ok();
        Browser phone = chromium(Device.PHONE).open(link).tap(2, 3).press("Send my answer");
        giveName(phone, "Dora").press("Yes, I will").press("Send my answer").shows("Working out the time");
        online(world.open("cleo"));

        firefox.shows("The time is set", named(11), "10:00 – 11:00").press("Add to calendar");
        assertThat(firefox.downloaded("Budget.ics")).contains("SUMMARY:Budget");
        phone.shows("The time is set", named(11));
        assertResult(awaitState(ben, id, Meeting.State.DECIDED), 5, 3);
    }
}
