package org.parley.android.internal.home;

import static org.parley.app.spi.Words.tr;

import java.util.List;
import org.parley.android.internal.R;
import org.parley.android.internal.kit.PageLayout;
import org.parley.android.internal.kit.TextStyle;
import org.parley.android.internal.page.PageContext;
import org.parley.android.internal.platform.Notifier;
import org.parley.android.internal.platform.Route;
import org.parley.android.internal.platform.TurnScheduler;

/** Asks for a backup, and for what lets a meeting finish without the user, at the moment when that is plain to see. */
public final class SetupPrompts {
    private static final String REFUSED = "notifications.refused/1";

    private SetupPrompts() {}

    /** Until the user has said yes or no. After a no, the settings still offer it. */
    public static void notifications(PageContext stage, PageLayout frame) {
        if (Notifier.needsPermission(stage.app())
                && stage.model().unsent().recall(REFUSED).isEmpty()) {
            offer(frame, "phone.notify", () -> stage.askFor(Notifier.PERMISSION));
        }
    }

    public static void answered(PageContext stage, boolean granted) {
        if (!granted) {
            stage.model().unsent().follow(REFUSED, () -> List.of("true"));
        }
    }

    public static void background(PageContext stage, PageLayout frame) {
        if (!TurnScheduler.areExempt(stage.app())) {
            offer(frame, "phone.exempt", () -> stage.launch(TurnScheduler.exemption(stage.app())));
        }
    }

    /** Until a backup has been saved. */
    public static void backup(PageContext stage, PageLayout frame) {
        if (stage.model().needsBackup() && !stage.model().isRevoked()) {
            frame.body.put(
                    "backup.prompt",
                    () -> frame.ui.card(
                            R.color.card,
                            frame.ui.text(TextStyle.MUTED, tr("backup.prompt")),
                            frame.ui.tonal(tr("backup.prompt.do"), () -> stage.open(Route.BACKUP, ""))));
        }
    }

    private static void offer(PageLayout frame, String key, Runnable action) {
        frame.body.put(
                key,
                () -> frame.ui.card(
                        R.color.card,
                        frame.ui.text(TextStyle.MUTED, tr(key + ".text")),
                        frame.ui.tonal(tr(key), action)));
    }
}
