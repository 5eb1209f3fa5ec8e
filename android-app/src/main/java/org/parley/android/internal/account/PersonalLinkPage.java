package org.parley.android.internal.account;

import static org.parley.app.spi.Words.tr;

import android.graphics.Bitmap;
import java.util.Optional;
import org.parley.android.internal.kit.PageLayout;
import org.parley.android.internal.kit.TextStyle;
import org.parley.android.internal.page.LinkSharing;
import org.parley.android.internal.page.Page;
import org.parley.android.internal.page.PageContext;
import org.parley.android.internal.page.TextField;
import org.parley.app.spi.AppAccounts;

/** The user's personal link, to scan or to copy. */
public final class PersonalLinkPage implements Page {
    private record Ready(String link, Bitmap code) {}

    private final PageContext stage;
    private Optional<Ready> ready = Optional.empty();
    private boolean asked;

    public PersonalLinkPage(PageContext stage) {
        this.stage = stage;
    }

    /** Sets up an account from one. It asks even if the link is given, and says whose that is. */
    public static Page use(PageContext stage) {
        TextField link = new TextField(stage, "personal.link", TextField.Kind.SECRET).startingWith(stage.argument());
        String about = AppAccounts.aboutPersonalLink(stage.argument());
        return frame -> {
            frame.bar(tr("personal.use"));
            frame.body.text(TextStyle.BODY, about);
            link.render(frame);
            frame.foot.primary(tr("personal.do"), () -> {
                if (link.isFilled()) {
                    stage.run(
                            stage.app().signIn(stage.app().accounts().restore(link.text(), "")),
                            done -> stage.restart(),
                            link::refuse);
                }
            });
        };
    }

    @Override
    public void render(PageLayout frame) {
        frame.bar(tr("personal.title"));
        frame.body.text(TextStyle.BODY, tr("personal.text"));
        if (ready.isPresent()) {
            String link = ready.get().link();
            LinkSharing.showCode(frame, ready.get().code());
            frame.foot.primary(tr("personal.copy"), () -> LinkSharing.copy(stage, link, tr("personal.copied")));
        } else if (!asked) {
            asked = true;
            frame.view().post(this::fetch);
        }
        frame.foot.quiet(tr("done"), stage::close);
    }

    private void fetch() {
        stage.run(
                stage.model().read(client -> {
                    String link = client.account().personalLink();
                    return new Ready(link, LinkSharing.codeOf(link));
                }),
                made -> ready = Optional.of(made));
    }
}
