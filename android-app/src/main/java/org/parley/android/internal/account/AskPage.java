package org.parley.android.internal.account;

import static org.parley.app.spi.Words.tr;

import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.parley.android.internal.kit.PageLayout;
import org.parley.android.internal.kit.TextStyle;
import org.parley.android.internal.page.Page;
import org.parley.android.internal.page.PageContext;
import org.parley.android.internal.page.TextField;
import org.parley.android.internal.platform.Route;
import org.parley.client.Client;

/** A page that asks for one line, and does one thing with it. */
public record AskPage(PageContext stage, String key, TextField field, Consumer<TextField> action) implements Page {
    public static Page join(PageContext stage) {
        return new AskPage(
                stage,
                "join",
                new TextField(stage, "join.link", TextField.Kind.LINK).startingWith(stage.argument()),
                field -> submit(
                        stage,
                        field,
                        (client, link) -> client.meetings().join(link),
                        meeting -> stage.replace(Route.MEETING, meeting.id())));
    }

    public static Page addFriend(PageContext stage) {
        return new AskPage(
                stage,
                "friend.add",
                new TextField(stage, "email", TextField.Kind.EMAIL),
                field ->
                        submit(stage, field, (client, email) -> client.friends().add(email), friend -> stage.close()));
    }

    public static Page newAddress(PageContext stage) {
        return new AskPage(
                stage,
                "moved",
                new TextField(stage, "join.link", TextField.Kind.LINK),
                field -> submit(
                        stage,
                        field,
                        (client, link) -> {
                            client.account().follow(link);
                            return true;
                        },
                        done -> stage.close()));
    }

    public static Page deleteAccount(PageContext stage) {
        String email = stage.model().me().email();
        return new AskPage(stage, "delete", new TextField(stage, "delete.email", TextField.Kind.EMAIL), field -> {
            if (field.text().trim().equalsIgnoreCase(email)) {
                stage.run(stage.app().deleteAccount(), done -> stage.restart());
            } else {
                field.refuse(tr("delete.mismatch", email));
            }
        });
    }

    @Override
    public void render(PageLayout frame) {
        frame.bar(tr(key + ".title"));
        frame.body.text(TextStyle.BODY, tr(key + ".text"));
        field.render(frame);
        frame.foot.primary(tr(key + ".do"), () -> {
            if (field.isFilled()) {
                action.accept(field);
            }
        });
    }

    private static <T> void submit(
            PageContext stage, TextField field, BiFunction<Client, String, T> work, Consumer<T> done) {
        String typed = field.text();
        stage.run(stage.model().change(client -> work.apply(client, typed)), done, field::refuse);
    }
}
