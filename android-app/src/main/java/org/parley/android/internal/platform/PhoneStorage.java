package org.parley.android.internal.platform;

import static java.nio.charset.StandardCharsets.UTF_8;

import android.content.Context;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.Provider;
import java.util.Optional;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.bouncycastle.jsse.provider.BouncyCastleJsseProvider;
import org.parley.app.spi.SavedFiles;
import org.parley.client.AccountFolders;
import org.parley.client.ClientSettings;
import org.parley.client.vault.KeyGuard;

/** Where the client lives on a phone: in the folder that no backup takes, under the keystore's key. All of it blocks. */
public final class PhoneStorage {
    private static final String APPLICANT = "applicant-1";

    private final Context context;
    private final KeyGuard guard = new KeystoreGuard();

    public PhoneStorage(Context context) {
        this.context = context;
    }

    /** Android has TLS 1.3 only from version 10. Bouncy Castle's serves on every version, so there is one way to test. */
    public AccountFolders folders() {
        return new AccountFolders(ClientSettings.in(home()).withGuard(guard).withTls(Brought.TLS), home());
    }

    public Optional<PendingRegistration> applicant() throws IOException {
        Path file = home().resolve(APPLICANT);
        if (!Files.exists(file)) {
            return Optional.empty();
        }
        return guard.unwrap(Files.readAllBytes(file))
                .map(plain -> new String(plain, UTF_8).split("\n", 3))
                .map(lines -> new PendingRegistration(lines[2], lines[0], lines[1]));
    }

    public void keep(Optional<PendingRegistration> applicant) {
        Path file = home().resolve(APPLICANT);
        try {
            if (applicant.isPresent()) {
                PendingRegistration who = applicant.get();
                SavedFiles.replace(
                        file,
                        guard.wrap(String.join("\n", who.name(), who.email(), who.link())
                                .getBytes(UTF_8)));
            } else {
                Files.deleteIfExists(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Path home() {
        return context.getNoBackupFilesDir().toPath();
    }

    /** Neither provider is installed, since Android has a cut-down one of its own under the name "BC". */
    private static final class Brought {
        static final Provider TLS = new BouncyCastleJsseProvider(new BouncyCastleProvider());
    }
}
