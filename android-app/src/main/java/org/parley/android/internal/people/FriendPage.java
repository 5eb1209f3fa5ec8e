package org.parley.android.internal.people;

import static org.parley.app.spi.Words.tr;

import java.util.List;
import java.util.Optional;
import org.parley.android.internal.R;
import org.parley.android.internal.kit.PageLayout;
import org.parley.android.internal.kit.TextStyle;
import org.parley.android.internal.kit.ViewColumn;
import org.parley.android.internal.kit.Views;
import org.parley.android.internal.page.Page;
import org.parley.android.internal.page.PageContext;
import org.parley.android.internal.platform.Route;
import org.parley.app.spi.Words;
import org.parley.client.friends.Friend;

/** One friend, request or block. */
public record FriendPage(PageContext stage) implements Page {
    static Optional<Friend> friendOf(PageContext stage) {
        return stage.model().friends().stream()
                .filter(friend -> friend.contact().email().equals(stage.argument()))
                .findFirst();
    }

    @Override
    public void render(PageLayout frame) {
        Optional<Friend> found = friendOf(stage);
        if (!found.isPresent()) {
            Page.gone(frame);
            return;
        }
        Friend friend = found.get();
        Views ui = frame.ui;
        ViewColumn body = frame.body;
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
                                ui.caption(Words.address(friend.contact()), TextStyle.MUTED, Words.status(friend))),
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

    private void safety(PageLayout frame, int colour, String key, String name) {
        Views ui = frame.ui;
        frame.body.put(
                key,
                () -> ui.card(
                        colour,
                        ui.text(TextStyle.HEADING, tr(key)),
                        ui.text(TextStyle.BODY, tr(key + ".text", name)),
                        ui.tonal(tr("safety"), () -> stage.open(Route.SAFETY, stage.argument()))));
    }

    private void accept() {
        stage.run(stage.model().change(client -> client.friends().accept(stage.argument())));
    }

    private void remove() {
        stage.run(stage.model().perform(client -> client.friends().remove(stage.argument())), done -> stage.close());
    }
}
