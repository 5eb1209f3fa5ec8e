package org.parley.android.internal.account;

import static org.parley.client.app.internal.Words.tr;

import android.app.ActivityManager;
import org.parley.android.internal.Page;
import org.parley.android.internal.Route;
import org.parley.android.internal.Stage;
import org.parley.android.internal.kit.Frame;
import org.parley.android.internal.kit.Look;
import org.parley.api.BadInputException;
import org.parley.client.app.internal.Words;
import org.parley.client.vault.DamagedVaultException;

/** The vault did not open. It is erased only at the user's word, since a keystore can fail for a moment. */
public record LockedPage(Stage stage) implements Page {
    @Override
    public void render(Frame frame) {
        frame.heading(tr("opening.failed"));
        boolean damaged = stage.app()
                .failure()
                .filter(DamagedVaultException.class::isInstance)
                .isPresent();
        frame.body.text(Look.BODY, tr(damaged ? "phone.damaged" : "phone.locked"));
        // A wrong key is what the text above is about, and the vault would speak of passphrases and folders.
        frame.body.text(
                Look.MUTED,
                stage.app()
                        .failure()
                        .filter(cause -> !damaged && !(cause instanceof BadInputException))
                        .map(Words::explain)
                        .orElse(""));
        if (damaged) {
            frame.foot.primary(tr("restore"), () -> stage.open(Route.RESTORE, ""));
        } else {
            frame.foot.primary(tr("rerun.again"), stage.app()::open);
        }
        frame.foot.quiet(
                tr("phone.erase"),
                () -> stage.confirm(
                        "phone.erase",
                        "",
                        () -> stage.app()
                                .getSystemService(ActivityManager.class)
                                .clearApplicationUserData()));
    }
}
