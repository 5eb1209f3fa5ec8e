package org.parley.android.internal.people;

import static java.util.stream.Collectors.toList;
import static org.parley.client.app.internal.Words.tr;

import android.view.View;
import android.widget.TextView;
import java.util.stream.Stream;
import org.parley.android.internal.Page;
import org.parley.android.internal.R;
import org.parley.android.internal.Stage;
import org.parley.android.internal.kit.Frame;
import org.parley.android.internal.kit.Look;
import org.parley.android.internal.kit.Ui;

/** The safety number to compare with a friend. */
public final class SafetyPage implements Page {
    private final Stage stage;
    private String number = "";
    private boolean asked;

    public SafetyPage(Stage stage) {
        this.stage = stage;
    }

    @Override
    public void render(Frame frame) {
        Ui ui = frame.ui;
        String email = stage.argument();
        frame.bar(tr("safety.title"));
        frame.body.text(
                Look.BODY,
                tr(
                        "safety.text",
                        FriendPage.friendOf(stage)
                                .map(friend -> friend.contact().name())
                                .orElse(email)));
        if (!asked) {
            asked = true;
            frame.view()
                    .post(() -> stage.run(
                            stage.model().change(client -> client.friends().safetyNumber(email)),
                            found -> number = found));
        } else if (!number.isEmpty()) {
            frame.body.put(
                    "number",
                    () -> ui.card(
                            R.color.card,
                            ui.grid(
                                    ui.hasLargeFont() ? 2 : 4,
                                    8,
                                    Stream.of(number.split(" ", -1))
                                            .map(digits -> group(ui, digits))
                                            .collect(toList()))));
            frame.body.text(Look.MUTED, tr("safety.differs"));
            frame.foot.primary(
                    tr("safety.same"),
                    () -> stage.run(
                            stage.model().perform(client -> client.friends().verify(email, number)),
                            done -> stage.close()));
        }
    }

    private static View group(Ui ui, String digits) {
        TextView group = ui.styled(ui.text(Look.BODY, digits), Look.TITLE);
        group.setTextAlignment(View.TEXT_ALIGNMENT_CENTER);
        // TalkBack then reads digit by digit, as the friend will.
        group.setContentDescription(digits.replace("", " ").trim());
        return group;
    }
}
