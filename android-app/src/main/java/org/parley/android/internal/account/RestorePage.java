package org.parley.android.internal.account;

import static org.parley.app.spi.Words.tr;

import android.content.Intent;
import android.net.Uri;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import org.parley.android.internal.kit.PageLayout;
import org.parley.android.internal.kit.TextStyle;
import org.parley.android.internal.page.Page;
import org.parley.android.internal.page.PageContext;
import org.parley.android.internal.page.TextField;
import org.parley.android.internal.platform.Route;

/** Sets the phone up from a backup. */
public final class RestorePage implements Page {
    private static final int MAX_BYTES = 1 << 20;
    private static final String FILE = "file";

    private final PageContext stage;
    private final TextField passphrase;

    public RestorePage(PageContext stage) {
        this.stage = stage;
        passphrase = new TextField(stage, "passphrase", TextField.Kind.SECRET);
    }

    @Override
    public void render(PageLayout frame) {
        frame.bar(tr("restore.title"));
        frame.body.text(TextStyle.BODY, tr("restore.text"));
        frame.body.setting(
                tr("restore.file"),
                tr(stage.state().containsKey(FILE) ? "phone.restore.chosen" : "restore.browse"),
                () -> stage.launch(new Intent(Intent.ACTION_OPEN_DOCUMENT)
                        .addCategory(Intent.CATEGORY_OPENABLE)
                        .setType("*/*")));
        passphrase.render(frame);
        frame.body.quiet(tr("personal.use"), () -> stage.open(Route.USE_PERSONAL_LINK, ""));
        frame.foot.primary(tr("restore.do"), this::restore);
    }

    @Override
    public void picked(Uri document) {
        stage.state().putString(FILE, document.toString());
        stage.forgive();
    }

    private void restore() {
        String file = stage.state().getString(FILE);
        if (file == null) {
            stage.complain(PageContext.WHOLE_PAGE, tr("phone.restore.missing"));
        } else if (passphrase.isFilled()) {
            String secret = passphrase.text();
            stage.run(
                    stage.app().signIn(stage.app().accounts().restore(() -> read(Uri.parse(file)), secret, "")),
                    done -> stage.restart());
        }
    }

    /** A longer file is cut off, and so refused as no backup. */
    private byte[] read(Uri document) {
        try (InputStream in = stage.app().getContentResolver().openInputStream(document)) {
            byte[] bytes = new byte[MAX_BYTES];
            int length = 0;
            while (length < MAX_BYTES) {
                int more = in.read(bytes, length, MAX_BYTES - length);
                if (more < 0) {
                    break;
                }
                length += more;
            }
            return Arrays.copyOf(bytes, length);
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }
}
