package org.parley.android.internal.people;

import static java.util.stream.Collectors.toList;
import static org.parley.app.spi.Words.tr;

import android.view.View;
import android.widget.TextView;
import java.util.stream.Stream;
import org.parley.android.internal.R;
import org.parley.android.internal.kit.PageLayout;
import org.parley.android.internal.kit.TextStyle;
import org.parley.android.internal.kit.Views;
import org.parley.android.internal.page.Page;
import org.parley.android.internal.page.PageContext;

/** The safety number to compare with a friend. */
public final class SafetyPage implements Page {
    private final PageContext stage;
    private String number = "";
    private boolean asked;

    public SafetyPage(PageContext stage) {
        this.stage = stage;
    }

    @Override
    public void render(PageLayout frame) {
        Views ui = frame.ui;
        String email = stage.argument();
        frame.bar(tr("safety.title"));
        frame.body.text(
                TextStyle.BODY,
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
            frame.body.text(TextStyle.MUTED, tr("safety.differs"));
            frame.foot.primary(
                    tr("safety.same"),
                    () -> stage.run(
                            stage.model().perform(client -> client.friends().verify(email, number)),
                            done -> stage.close()));
        }
    }

    private static View group(Views ui, String digits) {
        TextView group = ui.styled(ui.text(TextStyle.BODY, digits), TextStyle.TITLE);
        group.setTextAlignment(View.TEXT_ALIGNMENT_CENTER);
        // TalkBack then reads digit by digit, as the friend will.
        group.setContentDescription(digits.replace("", " ").trim());
        return group;
    }
}
