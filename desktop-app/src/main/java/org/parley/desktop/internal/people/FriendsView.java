package org.parley.desktop.internal.people;

import static org.parley.client.app.internal.Words.tr;

import java.util.List;
import java.util.function.Consumer;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JPanel;
import org.parley.client.app.internal.Job;
import org.parley.client.app.internal.Model;
import org.parley.client.app.internal.Words;
import org.parley.client.friends.Friend;
import org.parley.desktop.internal.kit.Browser;
import org.parley.desktop.internal.kit.Feedback;
import org.parley.desktop.internal.kit.Field;
import org.parley.desktop.internal.kit.Flow;
import org.parley.desktop.internal.kit.Region;
import org.parley.desktop.internal.kit.Row;
import org.parley.desktop.internal.kit.Sheet;
import org.parley.desktop.internal.kit.Stage;
import org.parley.desktop.internal.kit.Ui;

/** Friends, requests and blocks. */
public final class FriendsView extends Browser {
    private final Stage stage;
    private final Model model;
    private final Consumer<String> openChat;

    public FriendsView(Stage stage, Model model, Consumer<String> openChat) {
        super("tab.friends");
        this.stage = stage;
        this.model = model;
        this.openChat = openChat;
        offer(Ui.primary("friend.add", this::ask));
    }

    @Override
    protected List<Row> rows() {
        return model.friends().stream()
                .map(friend -> new Row(
                        friend.contact().email(), friend.contact().name(), Words.status(friend), colour(friend), ""))
                .toList();
    }

    @Override
    protected void present(String id, Region region) {
        model.friends().stream()
                .filter(friend -> friend.contact().email().equals(id))
                .findFirst()
                .ifPresentOrElse(
                        friend -> region.show(friend, () -> page(friend)),
                        () -> region.show("", () -> Ui.hint("friends.none")));
    }

    private static String colour(Friend friend) {
        if (friend.keyChanged()) {
            return "error";
        }
        return friend.status() == Friend.Status.ASKS ? "link" : friend.online() ? "good" : "muted";
    }

    private void ask() {
        Sheet.asking(
                        stage,
                        "friend.add",
                        Field.line("email"),
                        email -> model.change(client -> client.friends().add(email)),
                        friend -> choose(friend.contact().email()))
                .open();
    }

    private JComponent page(Friend friend) {
        String email = friend.contact().email();
        String name = friend.contact().name();
        Feedback feedback = new Feedback();
        Job<Boolean> remove = model.perform(client -> client.friends().remove(email));
        Runnable removeNow = () -> feedback.run(remove, done -> {});
        Runnable accept =
                () -> feedback.run(model.change(client -> client.friends().accept(email)), done -> {});
        JButton block = Ui.button(
                "friend.block",
                () -> Sheet.confirm(
                        stage,
                        "friend.block",
                        name,
                        model.perform(client -> client.friends().block(email))));
        Flow actions = switch (friend.status()) {
            case ASKS ->
                friend.keyChanged()
                        ? new Flow(Ui.button("friend.refuse", removeNow), block)
                        : new Flow(Ui.primary("friend.accept", accept), Ui.button("friend.refuse", removeNow), block);
            case ASKED -> new Flow(Ui.button("friend.withdraw", removeNow));
            case BLOCKED -> new Flow(Ui.button("friend.unblock", removeNow));
            case FRIEND ->
                new Flow(
                        Ui.primary("friend.write", () -> openChat.accept(email)),
                        Ui.button("friend.remove", () -> Sheet.confirm(stage, "friend.remove", name, remove)),
                        block);
        };
        JPanel page = Ui.column(
                16,
                Ui.column(
                        2,
                        Ui.text(name, "title"),
                        Ui.text(Words.address(friend.contact()) + " · " + Words.status(friend), "muted")),
                actions,
                feedback);
        JButton compare = Ui.button(
                "safety",
                () -> feedback.run(
                        model.change(client -> client.friends().safetyNumber(email)),
                        number -> compare(friend, number)));
        if (friend.keyChanged()) {
            page.add(
                    Ui.card(
                            "warning",
                            Ui.heading("friend.changed"),
                            Ui.text(tr("friend.changed.text", name)),
                            new Flow(Ui.styled(compare, "primary"), Ui.button("friend.trust", accept))),
                    1);
        } else if (friend.status() == Friend.Status.FRIEND) {
            String key = friend.verified() ? "safety.verified" : "safety.unverified";
            page.add(Ui.card(
                    friend.verified() ? "success" : "card",
                    Ui.heading(key),
                    Ui.text(tr(key + ".text", name)),
                    new Flow(compare)));
        }
        return Ui.scrolling(Ui.padded(page, 24, 28, 24, 28));
    }

    private void compare(Friend friend, String number) {
        String digits =
                number.replaceAll("\\D", "").replaceAll("(.{20})(?!$)", "$1\n").replaceAll("(\\d{5})(?=\\d)", "$1   ");
        Sheet sheet = new Sheet(stage, tr("safety.title"));
        sheet.with(
                Ui.text(tr("safety.text", friend.contact().name())),
                Ui.card("card", Ui.text(digits, "big")),
                Ui.text(tr("safety.differs"), "muted"));
        sheet.dismissal("back");
        sheet.action(
                        "safety.same",
                        () -> sheet.finish(model.perform(client ->
                                client.friends().verify(friend.contact().email(), number))))
                .getAccessibleContext()
                .setAccessibleDescription(digits);
        sheet.open();
    }
}
