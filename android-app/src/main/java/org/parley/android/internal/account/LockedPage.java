package org.parley.android.internal.account;

import static org.parley.app.spi.Words.tr;

import android.app.ActivityManager;
import org.parley.android.internal.kit.PageLayout;
import org.parley.android.internal.kit.TextStyle;
import org.parley.android.internal.page.Page;
import org.parley.android.internal.page.PageContext;
import org.parley.android.internal.platform.Route;
import org.parley.api.BadInputException;
import org.parley.app.spi.Words;
import org.parley.client.vault.DamagedVaultException;

/** The vault did not open. It is erased only at the user's word, since a keystore can fail for a moment. */
public record LockedPage(PageContext stage) implements Page {
    @Override
    public void render(PageLayout frame) {
        frame.heading(tr("opening.failed"));
        boolean damaged = stage.app()
                .failure()
                .filter(DamagedVaultException.class::isInstance)
                .isPresent();
        frame.body.text(TextStyle.BODY, tr(damaged ? "phone.damaged" : "phone.locked"));
        // A wrong key is what the text above is about, and the vault would speak of passphrases and folders.
        frame.body.text(
                TextStyle.MUTED,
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
