package org.parley.android.internal.account;

import static org.parley.app.spi.Words.tr;

import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.parley.android.internal.kit.PageLayout;
import org.parley.android.internal.kit.TextStyle;
import org.parley.android.internal.page.Page;
import org.parley.android.internal.page.PageContext;
import org.parley.android.internal.page.TextField;
import org.parley.android.internal.platform.Route;
import org.parley.client.Client;
import org.parley.client.account.Account;

/** A page that asks for one line, and does one thing with it. */
public record AskPage(PageContext stage, String key, TextField field, Consumer<TextField> action) implements Page {
    public static Page join(PageContext stage) {
        return new AskPage(
                stage,
                "join",
                new TextField(stage, "join.link", TextField.Kind.LINK).startingWith(stage.argument()),
                field -> stage.run(
                        stage.app().accounts().join(field.text()),
                        found -> {
                            if (!found.isPresent()) {
                                stage.replace(Route.ADD_SERVER, field.text());
                            } else if (found.get().account().equals(stage.model())) {
                                stage.replace(
                                        Route.MEETING, found.get().meeting().id());
                            } else {
                                stage.switchTo(
                                        found.get().account(),
                                        Route.MEETING.intent(
                                                stage.app(),
                                                found.get().meeting().id()));
                            }
                        },
                        field::refuse));
    }

    public static Page rename(PageContext stage) {
        return new AskPage(
                stage,
                "rename",
                new TextField(stage, "welcome.name", TextField.Kind.NAME)
                        .startingWith(stage.model().me().name()),
                field -> changeAccount(stage, field, Account::rename));
    }

    public static Page confirmAddress(PageContext stage) {
        return new AskPage(
                stage,
                "confirm",
                new TextField(stage, "code", TextField.Kind.CODE),
                field -> changeAccount(stage, field, Account::confirm));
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
        Page form = new AskPage(stage, "delete", new TextField(stage, "delete.email", TextField.Kind.EMAIL), field -> {
            if (field.text().trim().equalsIgnoreCase(email)) {
                stage.run(stage.app().deleteAccount(stage.model()), done -> stage.restart());
            } else {
                field.refuse(tr("delete.mismatch", email));
            }
        });
        String server = tr("delete.server", stage.model().server());
        return frame -> {
            frame.body.text(TextStyle.HEADING, server);
            form.render(frame);
        };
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

    private static void changeAccount(PageContext stage, TextField field, BiConsumer<Account, String> change) {
        String typed = field.text();
        stage.run(
                stage.model().changeAccount(account -> change.accept(account, typed)),
                done -> stage.close(),
                field::refuse);
    }

    private static <T> void submit(
            PageContext stage, TextField field, BiFunction<Client, String, T> work, Consumer<T> done) {
        String typed = field.text();
        stage.run(stage.model().change(client -> work.apply(client, typed)), done, field::refuse);
    }
}
