package org.parley.desktop.internal.people;

import static org.parley.app.spi.Words.tr;

import java.util.List;
import java.util.function.Consumer;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JPanel;
import org.parley.app.spi.AppModel;
import org.parley.app.spi.UiJob;
import org.parley.app.spi.Words;
import org.parley.client.friends.Friend;
import org.parley.desktop.internal.kit.Controls;
import org.parley.desktop.internal.kit.Feedback;
import org.parley.desktop.internal.kit.Flow;
import org.parley.desktop.internal.kit.LabelledField;
import org.parley.desktop.internal.kit.ListAndDetail;
import org.parley.desktop.internal.kit.ModalSheet;
import org.parley.desktop.internal.kit.Region;
import org.parley.desktop.internal.kit.Row;
import org.parley.desktop.internal.kit.WindowContent;

/** Friends, requests and blocks. */
public final class FriendsView extends ListAndDetail {
    private final WindowContent stage;
    private final AppModel model;
    private final Consumer<String> openChat;

    public FriendsView(WindowContent stage, AppModel model, Consumer<String> openChat) {
        super("tab.friends");
        this.stage = stage;
        this.model = model;
        this.openChat = openChat;
        offer(Controls.primary("friend.add", this::ask));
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
                .ifPresentOrElse(friend -> region.show(friend, () -> page(friend)), () -> {
                    String hint = model.isLoading() ? "loading" : "friends.none";
                    region.show(hint, () -> Controls.hint(hint));
                });
    }

    private static String colour(Friend friend) {
        if (friend.keyChanged()) {
            return "error";
        }
        return friend.status() == Friend.Status.ASKS ? "link" : friend.online() ? "good" : "muted";
    }

    private void ask() {
        ModalSheet.asking(
                        stage,
                        "friend.add",
                        LabelledField.line("email"),
                        email -> model.change(client -> client.friends().add(email)),
                        friend -> choose(friend.contact().email()))
                .open();
    }

    private JComponent page(Friend friend) {
        String email = friend.contact().email();
        String name = friend.contact().name();
        Feedback feedback = new Feedback();
        UiJob<Boolean> remove = model.perform(client -> client.friends().remove(email));
        Runnable removeNow = () -> feedback.run(remove, done -> {});
        Runnable accept =
                () -> feedback.run(model.change(client -> client.friends().accept(email)), done -> {});
        JButton block = Controls.button(
                "friend.block",
                () -> ModalSheet.confirm(
                        stage,
                        "friend.block",
                        name,
                        model.perform(client -> client.friends().block(email))));
        Flow actions = switch (friend.status()) {
            case ASKS ->
                friend.keyChanged()
                        ? new Flow(Controls.button("friend.refuse", removeNow), block)
                        : new Flow(
                                Controls.primary("friend.accept", accept),
                                Controls.button("friend.refuse", removeNow),
                                block);
            case ASKED -> new Flow(Controls.button("friend.withdraw", removeNow));
            case BLOCKED -> new Flow(Controls.button("friend.unblock", removeNow));
            case FRIEND ->
                new Flow(
                        Controls.primary("friend.write", () -> openChat.accept(email)),
                        Controls.button(
                                "friend.remove", () -> ModalSheet.confirm(stage, "friend.remove", name, remove)),
                        block);
        };
        JPanel page = Controls.column(
                16,
                Controls.column(
                        2,
                        Controls.text(name, "title"),
                        Controls.text(Words.address(friend.contact()) + " · " + Words.status(friend), "muted")),
                actions,
                feedback);
        JButton compare = Controls.button(
                "safety",
                () -> feedback.run(
                        model.change(client -> client.friends().safetyNumber(email)),
                        number -> compare(friend, number)));
        if (friend.keyChanged()) {
            page.add(
                    Controls.card(
                            "warning",
                            Controls.heading("friend.changed"),
                            Controls.text(tr("friend.changed.text", name)),
                            new Flow(Controls.styled(compare, "primary"), Controls.button("friend.trust", accept))),
                    1);
        } else if (friend.status() == Friend.Status.FRIEND) {
            String key = friend.verified() ? "safety.verified" : "safety.unverified";
            page.add(Controls.card(
                    friend.verified() ? "success" : "card",
                    Controls.heading(key),
                    Controls.text(tr(key + ".text", name)),
                    new Flow(compare)));
        }
        return Controls.scrolling(Controls.padded(page, 24, 28, 24, 28));
    }

    private void compare(Friend friend, String number) {
        String digits =
                number.replaceAll("\\D", "").replaceAll("(.{20})(?!$)", "$1\n").replaceAll("(\\d{5})(?=\\d)", "$1   ");
        ModalSheet sheet = new ModalSheet(stage, tr("safety.title"));
        sheet.with(
                Controls.text(tr("safety.text", friend.contact().name())),
                Controls.card("card", Controls.text(digits, "big")),
                Controls.text(tr("safety.differs"), "muted"));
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
