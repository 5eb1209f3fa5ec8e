package org.parley.desktop.internal;

import static java.awt.event.KeyEvent.VK_ALT;
import static java.awt.event.KeyEvent.VK_DOWN;
import static java.awt.event.KeyEvent.VK_ENTER;
import static java.awt.event.KeyEvent.VK_RIGHT;
import static java.awt.event.KeyEvent.VK_SHIFT;
import static java.awt.event.KeyEvent.VK_SPACE;
import static java.awt.event.KeyEvent.VK_UP;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.parley.app.spi.Words.tr;

import com.google.zxing.BinaryBitmap;
import com.google.zxing.DecodeHintType;
import com.google.zxing.RGBLuminanceSource;
import com.google.zxing.common.HybridBinarizer;
import com.google.zxing.qrcode.QRCodeReader;
import java.awt.Point;
import java.awt.event.KeyEvent;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.accessibility.AccessibleState;
import javax.swing.Icon;
import javax.swing.JButton;
import javax.swing.JLabel;
import org.junit.jupiter.api.Test;
import org.parley.app.spi.Dates;
import org.parley.client.Client;
import org.parley.client.meeting.Slot;
import org.parley.desktop.internal.kit.Cell;
import org.parley.desktop.internal.kit.RowList;

class JourneyTest extends OnScreen {
    private static final String TITLE = "Spring planning";
    private static final Point INSIDE = new Point(12, 12);

    @Test
    void aNewcomerBefriendsChatsProposesAnswersRestartsAndSeesTheResult() throws Exception {
        Client ben = servers.person("Ben", BEN);
        Client cleo = servers.person("Cleo", CLEO);
        register();
        befriendAndChat(ben);
        propose();
        assertThat(cleo.meetings().join(scannedLink()).details().title()).isEqualTo(TITLE);
        app.click("done");

        List<Slot> slots = meeting(ben, TITLE).slots();
        assertThat(slots).hasSize(16);
        app.willPick(calendarWith(slots.get(0)));
        app.click("answer.import");
        app.shows(tr("answer.imported", 1, 16));
        List<Cell> cells = app.all(Cell.class, "cell");
        assertThat(cells.get(0).getAccessibleContext().getAccessibleDescription())
                .isEqualTo(tr("answer.busy"));
        // Cells run along the rows and slots down the days, so these are slots 6, 10, 7 and 11.
        app.drag(cells.get(5), INSIDE, cells.get(10), INSIDE);
        RowList ranking = app.find(RowList.class, "rank.list");
        App.eventually().until(() -> App.onScreen(() -> ranking.getModel().getSize()) == 4);
        int row = ranking.getFixedCellHeight();
        app.drag(ranking, new Point(40, row * 5 / 2), ranking, new Point(40, 2));
        app.shows(tr("rank.place", 2));
        app.shows(meeting(ben, TITLE).reveals());
        app.inspect("answer");
        app.click("answer.send");
        app.shows(tr("open.answered"));
        app.inspect("waiting");

        app.close();
        answer(ben, TITLE, "1=6=10");
        answer(cleo, TITLE, "1=6=10");
        servers.sync();
        app.start(Optional.empty());
        app.showsWhile(tr("state.decided"), servers::sync);
        app.shows(Dates.day(Dates.dayOf(slots.get(9), ZoneId.systemDefault())));
        app.inspect("result");
        app.willPick(folder.resolve("result.ics"));
        app.click("export");
        app.shows(tr("export.saved", folder.resolve("result.ics")));
        assertThat(folder.resolve("result.ics"))
                .content(UTF_8)
                .contains("SUMMARY:" + TITLE, "DTSTART:" + stamp(slots.get(9).start()));
    }

    @Test
    void theKeyboardAloneDoesTheSame() {
        Client ben = servers.person("Ben", BEN);
        app.start(Optional.empty());
        app.typeInto("welcome.link", servers.link);
        app.typeInto("welcome.name", "Ana");
        app.typeInto("welcome.email", ANA);
        app.press(VK_ENTER);

        app.spaceOn("tab.friends");
        app.spaceOn("friend.add");
        app.typeInto("email", BEN);
        app.press(VK_ENTER);
        app.shows(tr("friend.asked"));
        ben.friends().accept(ANA);
        app.spaceOn("friend.write");
        app.typeInto("chat.message", "Lunch?");
        app.press(VK_ENTER);
        hears(ben, ANA, "Lunch?");

        app.pressShortcut(KeyEvent.VK_N);
        app.typeInto("details.title", TITLE);
        app.press(VK_ENTER);
        app.spaceOn("slots.later");
        app.spaceOn("cell");
        app.press(VK_SHIFT, VK_DOWN);
        app.press(VK_RIGHT);
        app.press(VK_SPACE);
        app.shows(tr("slots.count", 3));
        app.press(VK_ENTER);
        app.spaceOn("people.person");
        app.spaceOn("method.open");
        app.tabTo("rule.availability");
        app.press(VK_DOWN);
        app.spaceOn("next");
        app.find(JButton.class, "invitation.copy");
        app.press(KeyEvent.VK_ESCAPE);

        app.spaceOn("cell");
        app.press(VK_SHIFT, VK_DOWN);
        app.tabTo("rank.list");
        app.press(VK_ALT, VK_UP);
        app.shows(tr("rank.place", 2));
        app.spaceOn("answer.send");
        app.shows(tr("open.answered"));

        app.close();
        Slot second = answer(ben, TITLE, "1=2=3").slots().get(1);
        app.start(Optional.empty());
        app.showsWhile(tr("state.decided"), servers::sync);
        app.shows(Dates.hours(second, ZoneId.systemDefault()));
        app.willPick(folder.resolve("result.ics"));
        app.spaceOn("export");
        app.shows(tr("export.saved", folder.resolve("result.ics")));
    }

    private void register() {
        app.start(Optional.empty());
        app.fill("welcome.link", "parley://join/cut");
        app.fill("welcome.name", "Ana");
        app.fill("welcome.email", BEN);
        app.click("welcome.start");
        assertThat(app.textIn("welcome.link.error")).isNotBlank();
        app.fill("welcome.link", servers.link);
        app.click("welcome.start");
        assertThat(app.textIn("welcome.email.error")).contains(BEN);
        assertThat(app.textIn("welcome.name")).isEqualTo("Ana");
        app.inspect("welcome");
        app.fill("welcome.email", ANA);
        app.click("welcome.start");
        app.shows(tr("meetings.none"));
        app.inspect("no-meetings");
    }

    private void befriendAndChat(Client ben) {
        app.click("tab.chats");
        app.inspect("no-chats");
        app.click("tab.friends");
        app.inspect("no-friends");
        ben.friends().add(ANA);
        app.shows(tr("friend.asks"));
        app.inspect("request");
        app.click("friend.accept");
        app.find(JButton.class, "friend.write");
        ben.chats().send(ANA, "Shall we plan the spring next week?");
        app.shows(tr("tab.chats") + " (1)");
        app.click("safety");
        app.shows(ben.friends().safetyNumber(ANA).substring(0, 5));
        app.inspect("safety");
        app.click("safety.same");
        app.shows(tr("safety.verified.text", "Ben"));
        app.inspect("friend");
        app.click("friend.write");
        app.shows("Shall we plan the spring next week?");
        app.fill("chat.message", "Yes, I will offer some times.");
        app.click("chat.send");
        hears(ben, ANA, "Yes, I will offer some times.");
        app.shows("\n" + tr("tab.chats") + "\n");
        app.inspect("chat");
    }

    private void propose() {
        app.click("tab.meetings");
        app.click("meeting.new");
        app.click("next");
        assertThat(app.textIn("details.title.error")).isNotBlank();
        app.fill("details.title", TITLE);
        app.fill("details.place", "Room 4");
        app.inspect("new-what");
        app.click("next");
        app.click("slots.days");
        app.inspect("new-days");
        app.click("slots.times");
        app.click("slots.later");
        List<Cell> cells = app.all(Cell.class, "cell");
        app.drag(cells.get(7 + 1), INSIDE, cells.get(4 * 7 + 4), INSIDE);
        app.shows(tr("slots.count", 16));
        assertThat(cells.get(8).getAccessibleContext().getAccessibleStateSet().contains(AccessibleState.CHECKED))
                .isTrue();
        app.inspect("new-when");
        app.click("next");
        app.click("people.person");
        app.fill("people.emails", "Cleo <" + CLEO + ">");
        app.click("people.add");
        app.inspect("new-who");
        app.click("method.open");
        app.click("rule.sum");
        app.inspect("new-how-plain");
        app.click("method.advanced");
        app.inspect("new-how");
        app.click("next");
        app.find(JButton.class, "invitation.copy");
        app.inspect("invitation");
    }

    private String scannedLink() throws Exception {
        Icon code = app.find(JLabel.class, "invitation.code").getIcon();
        int size = code.getIconWidth();
        BufferedImage image = new BufferedImage(size, size, BufferedImage.TYPE_INT_RGB);
        code.paintIcon(null, image.getGraphics(), 0, 0);
        RGBLuminanceSource source = new RGBLuminanceSource(size, size, image.getRGB(0, 0, size, size, null, 0, size));
        return new QRCodeReader()
                .decode(new BinaryBitmap(new HybridBinarizer(source)), Map.of(DecodeHintType.PURE_BARCODE, true))
                .getText();
    }

    private Path calendarWith(Slot busy) throws IOException {
        return Files.writeString(
                folder.resolve("mine.ics"),
                String.join(
                        "\r\n",
                        "BEGIN:VCALENDAR",
                        "VERSION:2.0",
                        "BEGIN:VEVENT",
                        "UID:1",
                        "DTSTART:" + stamp(busy.start()),
                        "DTEND:" + stamp(busy.end()),
                        "END:VEVENT",
                        "END:VCALENDAR",
                        ""));
    }

    private static String stamp(Instant time) {
        return time.toString().replaceAll("[-:]", "");
    }
}
