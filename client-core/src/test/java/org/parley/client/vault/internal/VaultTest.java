package org.parley.client.vault.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.parley.client.vault.KeyGuard;
import org.parley.wire.internal.Bytes;
import org.parley.wire.internal.Fields;

class VaultTest {
    @TempDir
    Path home;

    private static Fields counter(Optional<Fields> before) {
        return new Fields().put("n", before.map(fields -> fields.number("n")).orElse(0L) + 1);
    }

    @Test
    void filesAreEncryptedAndOwnerOnly() throws IOException {
        Vault.open(home, KeyGuard.none()).update("a/b", before -> new Fields().put("text", "top secret"));

        assertThat(Vault.open(home, KeyGuard.none()).record("a/b").orElseThrow().text("text"))
                .isEqualTo("top secret");
        try (Stream<Path> all = Files.walk(home.resolve("vault"))) {
            for (Path path : all.toList()) {
                if (path.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
                            .endsWith("------");
                }
                if (Files.isRegularFile(path)) {
                    assertThat(Files.readString(path, StandardCharsets.ISO_8859_1))
                            .doesNotContain("secret");
                }
            }
        }
    }

    @Test
    void onlyItsPassphraseOpensALockedVaultHoweverAccentsAreTyped() {
        Vault.open(home, KeyGuard.passphrase("caf\u00E9 au lait")).update("n", VaultTest::counter);

        assertThat(Vault.open(home, KeyGuard.passphrase("cafe\u0301 au lait")).record("n"))
                .isPresent();
        assertThatThrownBy(() -> Vault.open(home, KeyGuard.passphrase("something else")))
                .hasMessageContaining("does not open");
        assertThatThrownBy(() -> Vault.open(home, KeyGuard.none())).hasMessageContaining("locked with \"passphrase\"");
    }

    @Test
    void concurrentUpdatesLoseNothing() {
        IntStream.range(0, 40)
                .parallel()
                .forEach(i -> Vault.open(home, KeyGuard.none()).update("n", VaultTest::counter));

        assertThat(Vault.open(home, KeyGuard.none()).record("n").orElseThrow().number("n"))
                .isEqualTo(40);
    }

    @Test
    void aSwappedRecordIsAnErrorWhileADamagedCacheIsAbsent() throws IOException {
        Vault vault = Vault.open(home, KeyGuard.none());
        vault.update("a", VaultTest::counter);
        vault.cache("c", Bytes.utf8("content"));
        Files.copy(home.resolve("vault/records/a"), home.resolve("vault/records/b"));
        Files.write(home.resolve("vault/cache/c"), new byte[40]);

        assertThatThrownBy(() -> vault.record("b")).hasMessageContaining("is damaged");
        assertThat(vault.cached("c")).isEmpty();
    }

    @Test
    void aVaultOfAnUnknownVersionIsRefusedByName() throws IOException {
        Vault.open(home, KeyGuard.none());
        Files.write(home.resolve("vault/header"), Fields.version(7).encode().toArray());

        assertThatThrownBy(() -> Vault.open(home, KeyGuard.none()))
                .hasMessageContaining("Unknown vault format version 7");
    }

    @Test
    void aLostHeaderIsNeverReplacedByANewKey() throws IOException {
        Vault.open(home, KeyGuard.none()).update("a", VaultTest::counter);
        Files.delete(home.resolve("vault/header"));

        assertThatThrownBy(() -> Vault.open(home, KeyGuard.none())).hasMessageContaining("lost its header");
    }
}
