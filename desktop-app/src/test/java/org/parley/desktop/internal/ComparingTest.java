package org.parley.desktop.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.parley.app.spi.Words.tr;

import java.awt.Point;
import java.awt.Rectangle;
import java.awt.Toolkit;
import java.awt.datatransfer.DataFlavor;
import java.awt.event.KeyEvent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.swing.JCheckBox;
import javax.swing.JTable;
import org.junit.jupiter.api.Test;
import org.parley.api.Input;
import org.parley.api.Protocol;
import org.parley.app.spi.ResultTable;
import org.parley.app.spi.RunPurpose;
import org.parley.client.Client;
import org.parley.client.run.RunParty;
import org.parley.client.run.RunStatus;
import org.parley.desktop.internal.kit.Controls;
import org.parley.desktop.internal.kit.RowList;

/** Lists, votes, auctions and salaries, from the first click to the result. */
class ComparingTest extends OnScreen {
    private void begin(String purpose, String title, String people) {
        app.click("tab.runs");
        app.click("run.new");
        app.click(purpose);
        app.click("next");
        app.fill("run.title", title);
        app.fill("people.emails", people);
    }

    private static RunStatus invitationOf(Client person) {
        return App.eventually()
                .until(
                        () -> {
                            person.refresh();
                            return person.runs().list().stream()
                                    .filter(RunStatus::awaitsMyAnswer)
                                    .findFirst();
                        },
                        Optional::isPresent)
                .orElseThrow();
    }

    private static void join(Client person, String... lines) {
        person.runs().join(invitationOf(person).id(), Input.of(lines));
    }

    private static String clipboard() throws Exception {
        return (String) Toolkit.getDefaultToolkit().getSystemClipboard().getData(DataFlavor.stringFlavor);
    }

    @Test
    void aWorkbookIsComparedWithANewcomerWhoNeedsMoreRoomAndWithoutSomeoneWhoStaysAway() throws Exception {
        startAsAna();
        app.click("tab.runs");
        app.inspect("runs-none");
        app.click("run.new");
        app.inspect("run-purpose");
        app.click("cancel");
        begin("purpose.common", "<html><b>Members", BEN + ", " + CLEO);
        app.click("next");
        app.willPick(Path.of(getClass().getResource("/members.xlsx").toURI()));
        app.click("list.file");
        app.select("list.column", 0);
        app.shows(tr("list.count", 3, "Zoë, \"Z\""));
        app.inspect("run-list");
        app.click("next");
        app.shows(tr("reveals.undealt"));
        app.inspect("run-confirm");
        app.click("run.start");
        app.click("invitation.copy");
        app.shows(tr("invitation.copied"));

        Client ben = servers.person("Ben", BEN, clipboard());
        String[] longer = Stream.concat(
                        Stream.of("007", "<HTML><b>bo"), IntStream.range(0, 40).mapToObj(i -> "x" + i))
                .toArray(String[]::new);
        ben.runs().askForSize(invitationOf(ben).id(), Input.of(longer));
        app.shows(tr("run.room.text", 128));
        app.inspect("run-waiting");
        app.click("run.restart");
        JCheckBox cleo = app.all(JCheckBox.class, "people.person").get(1);
        App.onScreen(() -> cleo.setSelected(false));
        app.inspect("run-restart");
        app.click("run.restart.do");
        join(ben, longer);

        app.showsWhile(tr("result.count", 2), servers::sync);
        app.willPick(folder.resolve("result.csv"));
        app.click("result.save");
        app.shows(tr("result.saved", folder.resolve("result.csv")));
        app.inspect("run-result");
        assertThat(Files.readAllLines(folder.resolve("result.csv")).stream().skip(1))
                .containsExactly("\"=\"\"007\"\"\"", "\"=\"\"<html><b>Bo\"\"\"");
    }

    @Test
    void aNewcomerFollowsALinkAndOrdersTheCandidatesByPointerAndKeyboard() {
        Client ben = servers.person("Ben", BEN);
        String id = ben.runs()
                .start(
                        "Outing",
                        "borda",
                        List.of(ANA),
                        OptionalInt.of(3),
                        Map.of("candidates", "Zoo\nLake\nMuseum", "totals", "true"),
                        Input.of("Museum"))
                .id();
        app.start(Optional.of(ben.runs().link(id)));
        app.fill("welcome.name", "Ana");
        app.fill("welcome.email", ANA);
        app.click("welcome.start");
        app.shows(tr("reveals.totals"));
        app.inspect("run-invited");

        RowList ballot = app.find(RowList.class, "ballot");
        App.onScreen(() -> ballot.scrollRectToVisible(new Rectangle(ballot.getSize())));
        int row = ballot.getFixedCellHeight();
        app.drag(ballot, new Point(60, row * 5 / 2), ballot, new Point(60, row / 2));
        app.tabTo("ballot");
        app.press(KeyEvent.VK_DOWN);
        app.press(KeyEvent.VK_ALT, KeyEvent.VK_DOWN);
        App.eventually()
                .until(() -> App.onScreen(
                        () -> ballot.getModel().getElementAt(2).title().equals("Zoo")));
        app.inspect("run-ballot");
        app.click("run.join");

        app.showsWhile(tr("result.winner", "Museum"), servers::sync);
        app.inspect("run-vote");
        JTable points = app.find(JTable.class, "result.table");
        assertThat(App.onScreen(() -> IntStream.range(0, 3)
                        .mapToObj(i -> points.getValueAt(i, 0) + " " + points.getValueAt(i, 1))
                        .toList()))
                .containsExactly("Museum 6", "Lake 2", "Zoo 1");
    }

    @Test
    void aPastedListThatIsTooLongAsksForRoomAndAnInvitationCanBeDeclined() {
        startAsAna();
        Client ben = servers.person("Ben", BEN);
        String id = ben.runs()
                .start(
                        "Suppliers",
                        "at-least",
                        List.of(ANA, CLEO),
                        OptionalInt.of(1),
                        Map.of("t", "2"),
                        Input.of("Acme"))
                .id();
        app.click("join");
        app.fill("join.link", ben.runs().invitation(id));
        app.click("join.do");
        App.onScreen(() -> Controls.copy("Name\tCity\nAcme\tBonn\nBolt\tGraz\n"));
        app.click("list.paste");
        app.select("list.heading", 1);
        app.shows(tr("list.count", 2, "Acme"));
        app.click("run.join");
        app.click("run.room.ask");
        app.shows(tr("run.room.wait", 32));
        ben.runs().restart(id, List.of(CLEO), OptionalInt.empty());
        app.shows(tr("reveals.at_least", 2, 32));
        app.shows(tr("run.join.without", CLEO));
        app.inspect("run-again");

        app.click("run.decline");
        app.shows(tr("run.decline.text", "Suppliers"));
        app.click("run.decline");

        app.shows(tr("run.state.cancelled"));
        ben.refresh();
        assertThat(ben.runs().list().get(1).people().get(1).attendance()).isEqualTo(RunParty.Attendance.DECLINED);
    }

    @Test
    void salariesAnAuctionAndAnyOtherProtocolHaveTheirForms() {
        Client ben = servers.person("Ben", BEN);
        startAsAna();
        begin("purpose.salaries", "Pay", BEN);
        app.click("next");
        app.fill("salary", "52000");
        app.shows(tr("amount.read", ResultTable.shown(52_000)));
        app.inspect("run-salary");
        app.click("next");
        app.shows(tr("reveals.salaries.2"));
        app.click("run.start");
        join(ben, "48000");
        app.showsWhile(tr("result.average", ResultTable.shown(50_000)), servers::sync);
        app.inspect("run-salaries");

        begin("purpose.auction", "Piano", BEN);
        app.fill("terms.max-bid", "15");
        app.inspect("run-auction");
        app.click("next");
        app.fill("bid", "16");
        app.click("next");
        app.shows(tr("amount.whole", 0, 15));
        app.fill("bid", "0");
        app.click("next");
        app.click("run.start");
        join(ben, "9");
        app.showsWhile(tr("result.sold", "Ben", 9), servers::sync);

        app.click("run.new");
        app.click("purpose.other");
        app.select(
                "purpose.protocol",
                RunPurpose.others(ben.runs().protocols()).stream()
                        .map(Protocol::name)
                        .toList()
                        .indexOf("multiset"));
        app.click("next");
        app.fill("run.title", "Formula");
        app.fill("people.emails", BEN);
        app.click("next");
        assertThat(app.textIn("parameter.expr.error")).isEqualTo(tr("error.empty"));
        app.fill("parameter.expr", "S1 & S2");
        app.select("parameter.match", 2);
        app.inspect("run-form");
        app.click("next");
        App.onScreen(() -> Controls.copy("a\nb"));
        app.click("list.paste");
        app.shows(tr("list.count", 2, "a"));
        app.click("next");
        app.click("run.start");
        assertThat(invitationOf(ben).setup().parameters())
                .containsEntry("expr", "S1 & S2")
                .containsEntry("match", "exact");
    }
}
