package org.parley.android.internal.account;

import static org.parley.client.app.internal.Words.tr;

import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.parley.android.internal.Page;
import org.parley.android.internal.Route;
import org.parley.android.internal.Stage;
import org.parley.android.internal.kit.Field;
import org.parley.android.internal.kit.Frame;
import org.parley.android.internal.kit.Look;
import org.parley.client.Client;

/** A page that asks for one line, and does one thing with it. */
public record AskPage(Stage stage, String key, Field field, Consumer<Field> action) implements Page {
    public static Page join(Stage stage) {
        return new AskPage(
                stage,
                "join",
                new Field(stage, "join.link", Field.Kind.LINK).startingWith(stage.argument()),
                field -> submit(
                        stage,
                        field,
                        (client, link) -> client.meetings().join(link),
                        meeting -> stage.replace(Route.MEETING, meeting.id())));
    }

    public static Page addFriend(Stage stage) {
        return new AskPage(
                stage,
                "friend.add",
                new Field(stage, "email", Field.Kind.EMAIL),
                field ->
                        submit(stage, field, (client, email) -> client.friends().add(email), friend -> stage.close()));
    }

    public static Page newAddress(Stage stage) {
        return new AskPage(
                stage,
                "moved",
                new Field(stage, "join.link", Field.Kind.LINK),
                field -> submit(
                        stage,
                        field,
                        (client, link) -> {
                            client.account().follow(link);
                            return true;
                        },
                        done -> stage.close()));
    }

    public static Page deleteAccount(Stage stage) {
        String email = stage.model().me().email();
        return new AskPage(stage, "delete", new Field(stage, "delete.email", Field.Kind.EMAIL), field -> {
            if (field.text().trim().equalsIgnoreCase(email)) {
                stage.run(stage.app().deleteAccount(), done -> stage.restart());
            } else {
                field.refuse(tr("delete.mismatch", email));
            }
        });
    }

    @Override
    public void render(Frame frame) {
        frame.bar(tr(key + ".title"));
        frame.body.text(Look.BODY, tr(key + ".text"));
        field.render(frame);
        frame.foot.primary(tr(key + ".do"), () -> {
            if (field.isFilled()) {
                action.accept(field);
            }
        });
    }

    private static <T> void submit(Stage stage, Field field, BiFunction<Client, String, T> work, Consumer<T> done) {
        String typed = field.text();
        stage.run(stage.model().change(client -> work.apply(client, typed)), done, field::refuse);
    }
}
