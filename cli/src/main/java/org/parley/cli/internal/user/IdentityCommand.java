package org.parley.cli.internal.user;

import static org.parley.cli.internal.terminal.Wording.EXAMPLE;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.parley.api.BadInputException;
import org.parley.cli.internal.terminal.JsonOption;
import org.parley.cli.internal.terminal.Terminal;
import org.parley.cli.internal.terminal.UserFiles;
import org.parley.client.Client;
import org.parley.client.account.Account;
import org.parley.client.account.Contact;
import org.parley.client.account.spi.Offline;
import org.parley.client.files.UserFile;
import org.parley.wire.spi.LinkForm;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "identity",
        description = "Show, back up, restore or delete who you are.",
        footer = EXAMPLE + "identity backup parley-backup.txt")
public final class IdentityCommand extends Subcommand {
    private static final String BACKUP_PASSPHRASE = "PARLEY_BACKUP_PASSPHRASE";

    enum Switch {
        ON,
        OFF
    }

    static void promptForBackup(Client client, Terminal terminal) {
        if (client.needsBackup()) {
            terminal.say(
                    "You have no backup, so losing this device loses your account. Run `parley identity backup FILE`.");
        }
    }

    @Command(description = "Show your name, address and server.", footer = EXAMPLE + "identity show")
    void show(@Mixin JsonOption json) {
        try (Client client = home().open()) {
            Account account = client.account();
            Map<String, Object> fields = new LinkedHashMap<>();
            fields.put("name", account.me().name());
            fields.put("email", account.me().email());
            fields.put("confirmed", account.me().confirmed());
            fields.put("server", account.server());
            fields.put("certificateExpiry", account.certificateExpiry().toString());
            json.print(terminal(), fields, () -> {
                terminal().print(account.me() + " at " + account.server());
                terminal().print("The address is " + (account.me().confirmed() ? "" : "not ") + "confirmed by mail.");
                terminal()
                        .print("The certificate lasts until " + account.certificateExpiry() + " and renews by itself.");
            });
            promptForBackup(client, terminal());
        }
    }

    @Command(
            description =
                    "Write your identity to FILE, under a passphrase typed or taken from " + BACKUP_PASSPHRASE + ".",
            footer = EXAMPLE + "identity backup parley-backup.txt")
    void backup(@Parameters(paramLabel = "FILE") Path file) {
        if (Files.exists(file)) {
            throw new BadInputException(file + " exists already. Name a new file.");
        }
        try (Client client = home().open()) {
            UserFiles.writePrivately(
                    file,
                    client.account().backup(home().passphrase(BACKUP_PASSPHRASE, "Passphrase for the backup", true)));
            client.noteBackupSaved();
            terminal().say("Saved to " + file + ". With this file and its passphrase anyone can be you.");
        }
    }

    @Command(
            description =
                    "Print your personal link, which restores your identity in any app or browser. It has no passphrase.",
            footer = EXAMPLE + "identity link")
    void link(@Mixin JsonOption json) {
        try (Client client = home().open()) {
            // The server may have been given a web address since this device last asked.
            Offline.tolerating(client.account()::check);
            String link = client.account().personalLink();
            json.print(
                    terminal(), Map.of("personalLink", link), () -> terminal().print(link));
            terminal().say("With this link anyone can be you, and read your answers. Keep it like a password.");
        }
    }

    @Command(
            description = "Set up this folder from a backup or a personal link. The other device may stay in use.",
            footer = EXAMPLE + "identity restore parley-backup.txt")
    void restore(
            @Parameters(
                            paramLabel = "FILE|LINK",
                            description =
                                    "A backup, or a personal link. Other users of this computer can read arguments, so prefer a file that holds the link.")
                    String source,
            @Option(names = "--lock", description = "Lock the vault with a passphrase.") boolean lock) {
        try (Client client = restored(source, lock)) {
            terminal().print("Restored " + client.account().me() + ". Run `parley sync` to fetch everything else.");
            home().warnIfKeyIsInFolder();
        }
    }

    @Command(
            description =
                    "Delete your account for good, on all devices, and cancel the unfinished meetings that you organise.",
            footer = EXAMPLE + "identity delete")
    void delete(@Option(names = "--yes", description = "Do not ask. Needed where there is no terminal.") boolean yes) {
        try (Client client = home().open()) {
            Contact me = client.account().me();
            if (!yes && !terminal().isInteractive()) {
                throw new BadInputException("This deletes " + me + " for good. Add --yes to go ahead.");
            }
            if (!yes) {
                confirm("Delete " + me + " for good?");
            }
            client.deleteAccount();
            home().told().forget();
            terminal().print("Deleted " + me + ".");
        }
    }

    @Command(description = "Turn mail about your meetings on or off.", footer = EXAMPLE + "identity mail off")
    void mail(@Parameters(paramLabel = "on|off") Switch wanted) {
        try (Client client = home().open()) {
            client.account().wantMail(wanted == Switch.ON);
            terminal().print("You get " + (wanted == Switch.ON ? "" : "no ") + "mail about your meetings.");
        }
    }

    @Command(
            description = "Follow your server to the new address in LINK.",
            footer = EXAMPLE + "identity follow server.link")
    void follow(@Parameters(paramLabel = "LINK") String link) {
        try (Client client = home().open()) {
            client.account().follow(UserFiles.link(link));
            terminal().print("Your server is now at " + client.account().server() + ".");
        }
    }

    private Client restored(String source, boolean lock) {
        if (source.contains("://")) {
            return Client.restore(home().settingsForRestore(lock), source);
        }
        UserFile file = UserFile.read(Path.of(source));
        if (LinkForm.PERSONAL.startsIn(file.text()) || LinkForm.JOIN.startsIn(file.text())) {
            return Client.restore(home().settingsForRestore(lock), file.text());
        }
        String passphrase = home().passphrase(BACKUP_PASSPHRASE, "Passphrase of the backup", false);
        return Client.restore(home().settingsForRestore(lock), file.bytes(), passphrase);
    }
}
