package org.parley.it;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WindowType;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.interactions.Actions;
import org.parley.api.Input;
import org.parley.client.Client;
import org.parley.client.meeting.Answer;
import org.parley.client.meeting.Details;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.Method;
import org.parley.client.meeting.Participant;
import org.parley.client.meeting.Proposal;
import org.parley.client.meeting.Rule;
import org.parley.it.Browser.Device;

/** People who were sent a link, and have only a browser. */
class BrowserInviteeTest extends InBrowsers {
    @Test
    void aKeyholderAnswersOnAPhoneChangesTheirMindAndFinishesInAnotherBrowser() throws IOException {
        Client ada = world.register("ada");
        String id = ada.meetings()
                .create(inviting(Method.availability(), "ben", "cleo"))
                .id();
        String link = webLink(ada, id);
        sayYes(ada, id, 1, 2, 3);

        Browser phone = chromium(Device.PHONE.in("en-US", "America/New_York")).open(link);
        phone.shows("Quarterly zymurgy", "Organised by ada", "Bring mugwort", "4:00 AM – 5:00 AM", "Berlin: 10:00 AM");
        assertThat(phone.driver.getCurrentUrl()).endsWith("#meeting/" + id);
        assertThat(seenBy(ada, id).participants())
                .filteredOn(person -> person.name().isPresent())
                .hasSize(1);
        Path calendar = Files.writeString(
                world.folder.resolve("work.ics"),
                "BEGIN:VCALENDAR\r\nBEGIN:VEVENT\r\nUID:1\r\nDTSTART;TZID=America/New_York:20910302T080000\r\nDURATION:PT30M\r\nEND:VEVENT\r\nEND:VCALENDAR\r\n");
        phone.driver.findElement(By.cssSelector("input[type=file]")).sendKeys(calendar.toString());
        phone.shows("You are busy at 1 of 4 times").press("Tick all free").showsMarks("YES", "YES", "YES", "NO");
        phone.tap(2, 3, 3).check("invitation").reload().showsMarks("YES", "IF_NEED_BE", "NO", "NO");
        phone.press("Send my answer").shows("Who are you?").check("name");
        giveName(phone, "Mallory").shows("mallory@example.org");
        giveName(phone, "Ben")
                .shows("Thank you for your answer", "2 of 3 have answered", "keep your personal link")
                .lacks("still adding");
        phone.check("answered");

        phone.press("Change my answer")
                .showsMarks("YES", "IF_NEED_BE", "NO", "NO")
                .tap(1, 1, 3)
                .press("Send my answer");
        phone.shows("Thank you for your answer", "Fri Mar 2, 4:00 AM").lacks("still adding");
        String personal = phone.press("Show my personal link").valueOf("Link");
        phone.check("personal-link")
                .press("I have kept it")
                .lacks("keep your personal link")
                .open("about:blank");

        sayYes(joining(link, "cleo"), id, 1, 2, 3);
        Client cleo = online(world.open("cleo"));
        online(ada);
        awaitState(cleo, id, Meeting.State.FINISHING);

        Browser laptop = chromium(Device.DESKTOP)
                .open(personal)
                .shows("Go on as ben@example.org?")
                .check("restore");
        assertThat(laptop.driver.getCurrentUrl()).doesNotContain("#me/");
        laptop.press("Yes, that is me")
                .shows("Quarterly zymurgy", "Fri 2 Mar, 10:00")
                .check("list")
                .press("Quarterly zymurgy");
        laptop.shows("The time is set", "Friday, 2 March 2091", "10:00 – 11:00")
                .check("decided-wide")
                .press("Add to calendar");
        assertThat(laptop.downloaded("Quarterly-zymurgy.ics"))
                .contains("DTSTART:20910302T090000Z", "SUMMARY:Quarterly zymurgy");
        assertResult(awaitState(ada, id, Meeting.State.DECIDED), 3, 3);
        phone.open(link)
                .shows("The time is set", "4:00 AM – 5:00 AM", "In Berlin")
                .check("decided");
    }

    @Test
    void aGuestAnswersInGermanInTheDarkByKeyboardAndIsDoneInOneVisit() throws IOException {
        Client ada = world.register("ada");
        String id = ada.meetings()
                .create(inviting(Method.availability().withKeyholders(2), "ben", "cleo", "dora"))
                .id();
        String link = webLink(ada, id);
        Client ben = joining(link, "ben");
        sayYes(ada, id, 1, 2);
        sayYes(ben, id, 1, 2);

        Browser phone = chromium(Device.PHONE.inTheDark().in("de-DE", "Europe/Berlin"))
                .open(link)
                .shows("Wann können Sie", "10:00 – 11:00");
        new Actions(phone.driver)
                .sendKeys(Keys.TAB, Keys.SPACE, Keys.ENTER, Keys.TAB, Keys.ENTER)
                .perform();
        phone.showsMarks("IF_NEED_BE", "YES", "NO", "NO")
                .check("invitation-dark")
                .press("Antwort senden");
        phone.type("Ihr Name", "Cleo")
                .type("Ihre E-Mail-Adresse", " Cleo@Example.org\n")
                .shows("Öffnen Sie Parley noch einmal?");
        phone.press("Antwort senden")
                .shows("Wählen Sie, ob Sie")
                .press("Nein, dies ist mein einziger Besuch")
                .check("role-dark")
                .press("Antwort senden");
        phone.shows("3 von 4")
                .until(
                        "post the answer",
                        () -> seenBy(ada, id).waitingFor().stream()
                                .noneMatch(person -> person.email().startsWith("cleo")));
        phone.check("guest-dark");
        assertThat(phone.text()).doesNotContain("Bevor Sie gehen");
        phone.open("about:blank");

        ada.meetings().close(id);
        assertResult(settle(List.of(ada, ben), id), 3, 2);
    }

    @Test
    void rankingTwoTabsConsentAndChatWorkAndPeoplesTextStaysText() throws IOException {
        String markup = "<img src=x onerror=alert(1)><b>&amp;%s";
        Client ada = online(world.track(
                Client.register(world.settings("ada"), world.servers.link().text(), markup, World.email("ada"))));
        Proposal usual = inviting(Method.tally(Rule.SUM, 3), "ben");
        String id = ada.meetings()
                .create(new Proposal(
                        new Details(markup + "W".repeat(60), markup, markup, BERLIN, Duration.ofHours(1)),
                        usual.slots(),
                        usual.invitees(),
                        false,
                        true,
                        Optional.empty(),
                        OptionalInt.empty(),
                        usual.method()))
                .id();
        ada.chats().send(id, markup);
        String link = webLink(ada, id);

        Browser phone = chromium(Device.PHONE)
                .open(link)
                .tap(1, 2)
                .press("Up: Thu 1 Mar, 14:00")
                .shows("#2")
                .check("ranking");
        giveName(phone.press("Send my answer"), "Ben").shows("Thank you for your answer", "Chat");
        phone.type("Write a message", "<script>hi</script>\n")
                .until("send a line", () -> ada.chats().history(id).size() == 2);
        assertThat(ada.chats().history(id).get(1).text()).isEqualTo("<script>hi</script>");
        phone.shows("<script>hi</script>").check("markup");
        assertThat(phone.text().split(Pattern.quote(markup), -1)).hasSizeGreaterThan(6);
        assertThat(phone.driver.findElements(By.cssSelector("main img, main b, main script")))
                .isEmpty();

        String first = phone.driver.getWindowHandle();
        String second = phone.driver.switchTo().newWindow(WindowType.TAB).getWindowHandle();
        phone.open(link).shows("Thank you for your answer");
        ada.meetings().answer(id, Answer.parse(seenBy(ada, id).slots(), "3"));
        phone.shows("No time suits everyone");
        awaitState(ada, id, Meeting.State.NO_SLOT);
        ada.meetings().rerun(id);
        phone.shows("Try once more?").driver.switchTo().window(first);
        phone.shows("Try once more?")
                .check("consent")
                .press("I agree")
                .shows("It is a tie", "Your answer: ")
                .check("tie-guest");
        assertResult(awaitState(ada, id, Meeting.State.TIED), 1, 1, 2, 3);

        phone.open(ada.account().personalLink())
                .press("Yes, that is me")
                .shows("This browser is in use as ben@example.org")
                .press("Account");
        assertThat(phone.driver.executeScript("return sessionStorage.length")).isEqualTo(0L);
        phone.press("Remove from this browser").press("Remove it").shows("Keep your calendar private");
        phone.open(ada.account().personalLink()).press("Yes, that is me").shows("Organised by you");
        phone.driver.switchTo().window(second);
        phone.shows("Organised by you", "Pick this one");
    }

    @Test
    void newTimesAreShownBeforeTicksAreSentAndALateAnswerIsToldSo() throws IOException {
        Client ada = online(world.register("ada"));
        String id = ada.meetings()
                .create(inviting(Method.availability(), "ben", "cleo").withMinAnswers(2))
                .id();
        String link = webLink(ada, id);
        Browser phone = chromium(Device.PHONE).open(link).tap(1);

        ada.meetings().edit(id, DETAILS, twiceDaily(3));
        giveName(phone.press("Send my answer"), "Ben").shows("The meeting has just changed", "Some times are new");
        phone.showsMarks("YES", "NO", "NO", "NO", "NO", "NO").check("changed");
        assertThat(seenBy(ada, id).participants()).noneMatch(person -> person.status() == Participant.Status.ANSWERED);

        sayYes(ada, id, 5);
        sayYes(online(joining(link, "cleo")), id, 5);
        ada.meetings().close(id);
        phone.shows("your ticks were not sent", "The time is set", "Not counted: Ben")
                .check("late");
    }

    @Test
    void whatCannotBeAnsweredHereSaysWhy() throws IOException {
        Client ada = world.register("ada");
        String mpros = ada.meetings()
                .create(inviting(Method.mpros("mr-sb", Map.of()), "ben"))
                .id();
        String withdrawn =
                ada.meetings().create(inviting(Method.availability(), "ben")).id();
        String dead = webLink(ada, withdrawn);
        ada.meetings().revokeLink(withdrawn);
        String link = webLink(ada, mpros);

        Browser phone = chromium(Device.PHONE)
                .open(link)
                .shows("Quarterly zymurgy", "This meeting needs the app")
                .check("mpros");
        assertThat(phone.marks()).isEmpty();
        phone.open(dead).shows("This link does not open", "withdrawn").check("withdrawn");
        phone.open(link.substring(0, link.length() - 9)).shows("cut off");
        try (World other = new World(world.folder.resolve("other"))) {
            phone.open(web + "/#join/" + other.servers.link().text().replace("parley://join/", ""))
                    .shows("another Parley server");
        }
        phone.open(web + "/#meeting/" + withdrawn)
                .shows("does not know that meeting")
                .check("unknown");
        phone.press("Privacy").shows("Whoever serves this page could change it").check("privacy");

        Client ben = joining(link, "ben");
        List.of(ada, ben).forEach(client -> answer(client, mpros, "1 2"));
        phone.open(ben.account().personalLink())
                .press("Yes, that is me")
                .press("Quarterly zymurgy")
                .shows("This meeting needs the app", "2 of 2 have answered");
        settle(List.of(ada, ben), mpros);
        phone.shows("The time is set", "Thursday, 1 March 2091");

        String run = ada.runs()
                .start(
                        "Shared customers",
                        "common",
                        World.emails("ben"),
                        OptionalInt.empty(),
                        Map.of(),
                        Input.of(List.of("a")))
                .id();
        phone.press("Meetings").shows("You are invited to “Shared customers”").press("Join with a link");
        phone.type("Link", ada.runs().link(run))
                .press("Next")
                .shows("Open it on a computer")
                .check("run");

        ((ChromeDriver) phone.driver)
                .executeCdpCommand(
                        "Page.addScriptToEvaluateOnNewDocument",
                        Map.of("source", "WebAssembly.validate = () => false"));
        phone.open("about:blank")
                .open(link)
                .shows("This browser is too old", "Copy the link")
                .check("too-old");
    }
}
