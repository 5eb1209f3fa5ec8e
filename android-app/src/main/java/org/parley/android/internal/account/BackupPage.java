package org.parley.android.internal.account;

import static org.parley.app.spi.Words.tr;

import android.content.Intent;
import android.net.Uri;
import java.io.OutputStream;
import org.parley.android.internal.kit.PageLayout;
import org.parley.android.internal.kit.TextStyle;
import org.parley.android.internal.page.Page;
import org.parley.android.internal.page.PageContext;
import org.parley.android.internal.page.TextField;

/** Writes the identity, under a passphrase, wherever the user's file picker reaches. */
public final class BackupPage implements Page {
    private static final String FILE = "file";

    private final PageContext stage;
    private final TextField first;
    private final TextField second;

    public BackupPage(PageContext stage) {
        this.stage = stage;
        first = new TextField(stage, "passphrase", TextField.Kind.SECRET).explained();
        second = new TextField(stage, "passphrase.again", TextField.Kind.SECRET);
    }

    @Override
    public void render(PageLayout frame) {
        frame.bar(tr("settings.backup"));
        frame.body.text(TextStyle.BODY, tr("backup.text"));
        first.render(frame);
        second.render(frame);
        frame.foot.primary(tr("backup.do"), this::save);
    }

    /** If the process has ended meanwhile, the passphrase is asked for again and then goes into this file. */
    @Override
    public void picked(Uri document) {
        stage.state().putString(FILE, document.toString());
        save();
    }

    private void save() {
        stage.forgive();
        if (!first.isFilled()) {
            return;
        }
        String passphrase = first.text();
        if (passphrase.equals(second.text())) {
            stage.run(stage.model().read(client -> client.account().backup(passphrase)), this::write, first::refuse);
        } else {
            second.refuse(tr("passphrase.differs"));
        }
    }

    private void write(byte[] backup) {
        String file = stage.state().getString(FILE);
        if (file == null) {
            stage.launch(new Intent(Intent.ACTION_CREATE_DOCUMENT)
                    .addCategory(Intent.CATEGORY_OPENABLE)
                    .setType("text/plain")
                    .putExtra(Intent.EXTRA_TITLE, stage.app().accounts().backupFileName(stage.model())));
            return;
        }
        stage.state().remove(FILE);
        stage.run(
                stage.model().saveBackup(stage.app().job(() -> {
                    // Since Android 10, "w" alone leaves the tail of a longer file in place.
                    try (OutputStream out = stage.app().getContentResolver().openOutputStream(Uri.parse(file), "wt")) {
                        out.write(backup);
                    }
                    return true;
                })),
                done -> {
                    stage.toast(tr("phone.backup.saved"));
                    stage.close();
                });
    }
}
