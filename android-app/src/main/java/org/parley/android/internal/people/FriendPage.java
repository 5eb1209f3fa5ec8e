package org.parley.android.internal.people;

import static org.parley.client.app.internal.Words.tr;

import java.util.List;
import java.util.Optional;
import org.parley.android.internal.Page;
import org.parley.android.internal.R;
import org.parley.android.internal.Route;
import org.parley.android.internal.Stage;
import org.parley.android.internal.kit.Frame;
import org.parley.android.internal.kit.Look;
import org.parley.android.internal.kit.Parts;
import org.parley.android.internal.kit.Ui;
import org.parley.android.internal.meeting.MeetingPage;
import org.parley.client.app.internal.Words;
import org.parley.client.friends.Friend;

/** One friend, request or block. */
public record FriendPage(Stage stage) implements Page {
    static Optional<Friend> friendOf(Stage stage) {
        return stage.model().friends().stream()
                .filter(friend -> friend.contact().email().equals(stage.argument()))
                .findFirst();
    }

    @Override
    public void render(Frame frame) {
        Optional<Friend> found = friendOf(stage);
        if (!found.isPresent()) {
            MeetingPage.gone(frame);
            return;
        }
        Friend friend = found.get();
        Ui ui = frame.ui;
        Parts body = frame.body;
        String name = friend.contact().name();
        frame.bar(name);
        body.put(
                "who",
                List.of(friend),
                () -> ui.padded(
                        ui.line(
                                14,
                                1,
                                ui.avatar(name),
                                ui.caption(Words.address(friend.contact()), Look.MUTED, Words.status(friend))),
                        4,
                        4));
        if (friend.keyChanged()) {
            safety(frame, R.color.warning_tint, "friend.changed", name);
            body.quiet(tr("friend.trust"), this::accept);
        } else if (friend.status() == Friend.Status.FRIEND) {
            safety(
                    frame,
                    friend.verified() ? R.color.good_tint : R.color.card,
                    friend.verified() ? "safety.verified" : "safety.unverified",
                    name);
        }
        switch (friend.status()) {
            case ASKS -> {
                if (!friend.keyChanged()) {
                    frame.foot.primary(tr("friend.accept"), this::accept);
                }
                frame.foot.quiet(tr("friend.refuse"), this::remove);
            }
            case ASKED -> body.tonal(tr("friend.withdraw"), this::remove);
            case BLOCKED -> body.tonal(tr("friend.unblock"), this::remove);
            case FRIEND -> {
                frame.foot.primary(tr("friend.write"), () -> stage.open(Route.CHAT, stage.argument()));
                body.setting(tr("friend.remove"), "", () -> stage.confirm("friend.remove", name, this::remove));
            }
        }
        if (friend.status() == Friend.Status.ASKS || friend.status() == Friend.Status.FRIEND) {
            body.setting(
                    tr("friend.block"),
                    "",
                    () -> stage.confirm(
                            "friend.block",
                            name,
                            () -> stage.run(stage.model()
                                    .perform(client -> client.friends().block(stage.argument())))));
        }
    }

    private void safety(Frame frame, int colour, String key, String name) {
        Ui ui = frame.ui;
        frame.body.put(
                key,
                () -> ui.card(
                        colour,
                        ui.text(Look.HEADING, tr(key)),
                        ui.text(Look.BODY, tr(key + ".text", name)),
                        ui.tonal(tr("safety"), () -> stage.open(Route.SAFETY, stage.argument()))));
    }

    private void accept() {
        stage.run(stage.model().change(client -> client.friends().accept(stage.argument())));
    }

    private void remove() {
        stage.run(stage.model().perform(client -> client.friends().remove(stage.argument())), done -> stage.close());
    }
}
