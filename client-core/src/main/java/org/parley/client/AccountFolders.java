package org.parley.client;

import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.parley.client.account.Account;
import org.parley.client.account.internal.Identity;
import org.parley.client.vault.KeyGuard;
import org.parley.client.vault.internal.Vault;
import org.parley.client.vault.spi.PassphraseGuard;

/**
 * Where someone who uses several servers keeps their accounts. The first is in their folder itself, and each further one in
 * {@code accounts/NAME} below it, with a vault and keys of its own. Immutable; its methods read the disk.
 */
public final class AccountFolders {
    /** The name of the user's folder itself. */
    public static final String FIRST = "";

    private static final int NAME_DIGITS = 16;

    private final ClientSettings settings;
    private final Path further;
    private final Optional<KeyGuard> passphrase;

    /** {@code settings} are those for {@code home}. Further accounts differ from it only in their folder. */
    public AccountFolders(ClientSettings settings, Path home) {
        this(settings, home.resolve("accounts"), Optional.empty());
    }

    private AccountFolders(ClientSettings settings, Path further, Optional<KeyGuard> passphrase) {
        this.settings = settings;
        this.further = further;
        this.passphrase = passphrase;
    }

    /** The passphrase opens the vaults that have one, and locks those that are made from now on. */
    public AccountFolders withPassphrase(String typed) {
        return new AccountFolders(settings, further, Optional.of(KeyGuard.passphrase(typed)));
    }

    /** The folders that hold a vault, be it damaged or not yet registered. */
    public List<String> names() {
        List<String> names = new ArrayList<>(List.of(FIRST));
        if (Files.isDirectory(further)) {
            try (Stream<Path> folders = Files.list(further)) {
                folders.map(folder -> String.valueOf(folder.getFileName()))
                        .filter(name -> name.matches("[0-9a-f]{" + NAME_DIGITS + "}"))
                        .sorted()
                        .forEach(names::add);
            } catch (IOException e) {
                throw new UncheckedIOException(e.getMessage(), e);
            }
        }
        return names.stream().filter(this::hasVault).collect(toList());
    }

    public boolean isLocked(String name) {
        return unguarded(name).requiredGuard().equals(Optional.of(PassphraseGuard.NAME));
    }

    public ClientSettings settings(String name) {
        ClientSettings plain = unguarded(name);
        return passphrase
                .filter(guard -> isLocked(name) || !plain.requiredGuard().isPresent())
                .map(plain::withGuard)
                .orElse(plain);
    }

    /** The folder for an account on that {@linkplain Account#installation installation}. A second try gets the same. */
    public String nameFor(String installation, boolean firstIsFree) {
        String own = installation.substring(0, NAME_DIGITS);
        return firstIsFree && !hasVault(own) ? FIRST : own;
    }

    /** Like {@link Client#restore}, into the folder that {@code chooser} names for the backup's installation. */
    public Client restore(byte[] backup, String backupPassphrase, UnaryOperator<String> chooser) {
        Identity identity = Identity.restore(backup, backupPassphrase);
        String installation = identity.registration().authority().fingerprint().hex();
        return Client.restore(settings(chooser.apply(installation)), identity);
    }

    private boolean hasVault(String name) {
        return Vault.existsIn(unguarded(name).store);
    }

    private ClientSettings unguarded(String name) {
        return name.equals(FIRST) ? settings : settings.forFolder(further.resolve(name));
    }
}
