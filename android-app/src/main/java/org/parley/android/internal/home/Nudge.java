package org.parley.android.internal.home;

import static org.parley.client.app.internal.Words.tr;

import java.util.List;
import org.parley.android.internal.R;
import org.parley.android.internal.Route;
import org.parley.android.internal.Stage;
import org.parley.android.internal.kit.Frame;
import org.parley.android.internal.kit.Look;
import org.parley.android.internal.platform.Notifier;
import org.parley.android.internal.platform.Turns;

/** Asks for a backup, and for what lets a meeting finish without the user, at the moment when that is plain to see. */
public final class Nudge {
    private static final String REFUSED = "notifications.refused/1";

    private Nudge() {}

    /** Until the user has said yes or no. After a no, the settings still offer it. */
    public static void notifications(Stage stage, Frame frame) {
        if (Notifier.needsPermission(stage.app())
                && stage.model().unsent().recall(REFUSED).isEmpty()) {
            offer(frame, "phone.notify", () -> stage.askFor(Notifier.PERMISSION));
        }
    }

    public static void answered(Stage stage, boolean granted) {
        if (!granted) {
            stage.model().unsent().follow(REFUSED, () -> List.of("true"));
        }
    }

    public static void background(Stage stage, Frame frame) {
        if (!Turns.areExempt(stage.app())) {
            offer(frame, "phone.exempt", () -> stage.launch(Turns.exemption(stage.app())));
        }
    }

    /** Until a backup has been saved. */
    public static void backup(Stage stage, Frame frame) {
        if (stage.model().needsBackup()) {
            frame.body.put(
                    "backup.prompt",
                    () -> frame.ui.card(
                            R.color.card,
                            frame.ui.text(Look.MUTED, tr("backup.prompt")),
                            frame.ui.tonal(tr("backup.prompt.do"), () -> stage.open(Route.BACKUP, ""))));
        }
    }

    private static void offer(Frame frame, String key, Runnable action) {
        frame.body.put(
                key,
                () -> frame.ui.card(
                        R.color.card, frame.ui.text(Look.MUTED, tr(key + ".text")), frame.ui.tonal(tr(key), action)));
    }
}
