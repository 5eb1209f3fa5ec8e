package org.parley.android;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.parley.app.spi.Words.tr;

import android.app.job.JobScheduler;
import android.content.ClipboardManager;
import android.content.Intent;
import android.content.pm.ApplicationInfo;
import android.net.Uri;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.Test;
import org.parley.client.Client;
import org.robolectric.annotation.Config;

/** Friends and chats, and the account behind them. */
public class PeopleTest extends OnPhone {
    private static final String ANA = "ana@example.org";

    @Test
    public void aRequestLeadsToAFriendASafetyNumberAndChats() throws Exception {
        installation.start();
        Client ben = installation.person("Ben");
        register();
        phone.leave();
        ben.friends().add(ANA);
        phone.runJob();
        tapNotification("Ben", tr("friend.asks"));
        phone.find(tr("friend.accept"));
        phone.shows("ben@example.org (" + tr("unconfirmed") + ")");
        inspect("request");
        phone.tap(tr("friend.accept"));
        phone.find(tr("safety"));
        inspect("friend");
        phone.tap(tr("safety"));
        ben.sync();
        phone.eventually(() -> assertThat(phone.texts().replaceAll("\\s", ""))
                .contains(ben.friends().safetyNumber(ANA).replace(" ", "")));
        inspect("safety");
        phone.tap(tr("safety.same"));
        phone.shows(tr("safety.verified.text", "Ben"));
        phone.leave();
        assertThat(phone.notifications()).as("the request has been dealt with").isEmpty();

        ben.chats().send(ANA, "<b>Lunch</b> on Friday?");
        phone.runJob();
        tapNotification("Ben", tr("chat.unread", 1));
        phone.shows("<b>Lunch</b> on Friday?");
        phone.type(tr("chat.message"), "Gladly. I will propose some times, so that Cleo can come too.");
        phone.dieAndReturn();
        phone.tap(tr("chat.send"));
        phone.eventually(() -> {
            ben.refresh();
            assertThat(ben.chats().history(ANA))
                    .last()
                    .matches(line -> line.text().startsWith("Gladly."));
        });
        phone.shows("Gladly.");
        inspect("chat");
        phone.back();

        phone.tap(tr("tab.friends"));
        inspect("friends");
        phone.tap(tr("friend.add"));
        phone.type(tr("email"), "nobody@example.org");
        phone.tap(tr("friend.add.do"));
        phone.eventually(() -> assertThat(phone.texts()).containsPattern("nobody@example.org\n.*nobody@example.org"));
        inspect("ask");
        phone.back();
        phone.tap(tr("tab.chats"));
        phone.tap(tr("group.new"));
        phone.type(tr("group.title"), "Choir");
        phone.tap("Ben");
        inspect("new-group");
        phone.tap(tr("group.start"));
        phone.tap(tr("group.members"));
        inspect("group");
        phone.tap(tr("group.remove") + ": Ben");
        phone.eventually(() -> assertThat(phone.texts()).doesNotContain("ben@"));
        phone.back();
        phone.back();
        phone.shows("Choir");
        inspect("chats");
    }

    @Test
    public void aVaultWithoutItsKeystoreKeyStaysShutAndABackupBringsTheAccountBack() throws Exception {
        installation.start();
        Client ben = installation.person("Ben");
        register();
        propose(ben, "Retreat", "Ana");
        phone.shows("Retreat");
        phone.shows(tr("backup.prompt"));
        inspect("backup-prompt");
        phone.tap(tr("tab.settings"));
        inspect("settings");
        phone.tap(tr("backup"));
        phone.type(tr("passphrase"), "plum anchor violin");
        phone.type(tr("passphrase.again"), "plum anchor");
        phone.tap(tr("backup.do"));
        phone.shows(tr("passphrase.differs"));
        inspect("backup");
        phone.type(tr("passphrase.again"), "plum anchor violin");
        phone.tap(tr("backup.do"));
        Uri backup = Uri.fromFile(new File(folder.getRoot(), "backup.txt"));
        phone.pickFile(backup);
        phone.shows(tr("phone.settings"));
        phone.tap(tr("tab.meetings"));
        phone.shows("Retreat");
        assertThat(phone.texts()).doesNotContain(tr("backup.prompt"));

        Path vault = phone.application.getNoBackupFilesDir().toPath().resolve("vault");
        assertThat(vault.resolve("header")).content(ISO_8859_1).contains("android-keystore");
        assertThat(phone.application.getApplicationInfo().flags & ApplicationInfo.FLAG_ALLOW_BACKUP)
                .isZero();
        AndroidSecurity.KEYSTORE.clear();
        phone.dieAndReturn();
        phone.shows(tr("opening.failed"));
        inspect("locked");

        phone.leave();
        Files.move(vault, vault.resolveSibling("lost"));
        phone.die();
        phone.launch();
        phone.tap(tr("restore"));
        phone.tap(tr("restore.file"));
        phone.pickFile(backup);
        phone.type(tr("passphrase"), "plum anchor");
        phone.tap(tr("restore.do"));
        phone.shows("passphrase");
        inspect("restore");
        phone.type(tr("passphrase"), "plum anchor violin");
        phone.tap(tr("restore.do"));
        phone.shows("Retreat");

        phone.leave();
        phone.die();
        Files.write(vault.resolve("records/identity"), new byte[50]);
        phone.launch();
        phone.shows(tr("phone.damaged"));
        inspect("damaged");
        phone.tap(tr("restore"));
        phone.tap(tr("restore.file"));
        phone.pickFile(backup);
        phone.type(tr("passphrase"), "plum anchor violin");
        phone.tap(tr("restore.do"));
        phone.shows("Retreat");

        phone.tap(tr("tab.settings"));
        phone.tap(tr("delete"));
        phone.type(tr("delete.email"), ANA);
        phone.tap(tr("delete.do"));
        phone.shows(tr("welcome.title"));
        assertThat(vault).doesNotExist();
        assertThat(phone.application.getSystemService(JobScheduler.class).getAllPendingJobs())
                .isEmpty();
    }

    @Test
    @Config(sdk = 35)
    public void aPersonalLinkSaysWhoseItIsRestoresThatAccountAndIsShownAgain() throws Exception {
        installation.start();
        String link = installation.person("Ana").account().personalLink();
        phone.open(new Intent(Intent.ACTION_SEND).setType("text/plain").putExtra(Intent.EXTRA_TEXT, link));
        phone.shows(tr("personal.whose", ANA, "127.0.0.1"));
        inspect("personal-use");
        phone.tap(tr("personal.do"));

        phone.tap(tr("tab.settings"));
        phone.tap(tr("personal"));
        phone.tap(tr("personal.copy"));
        inspect("personal");
        assertThat(phone.application
                        .getSystemService(ClipboardManager.class)
                        .getPrimaryClip()
                        .getItemAt(0)
                        .getText()
                        .toString())
                .isEqualTo(link);
    }
}
