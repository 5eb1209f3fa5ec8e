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
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Fields;

class VaultTest {
    @TempDir
    Path home;

    private static Fields counter(Optional<Fields> before) {
        return new Fields().put("n", before.map(fields -> fields.number("n")).orElse(0L) + 1);
    }

    @Test
    void filesAreEncryptedAndOwnerOnly() throws IOException {
        Vault.open(FileBlobStore.in(home), KeyGuard.none())
                .update("a/b", before -> new Fields().put("text", "top secret"));

        assertThat(Vault.open(FileBlobStore.in(home), KeyGuard.none())
                        .record("a/b")
                        .orElseThrow()
                        .text("text"))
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
        Vault.open(FileBlobStore.in(home), KeyGuard.passphrase("caf\u00E9 au lait"))
                .update("n", VaultTest::counter);

        assertThat(Vault.open(FileBlobStore.in(home), KeyGuard.passphrase("cafe\u0301 au lait"))
                        .record("n"))
                .isPresent();
        assertThatThrownBy(() -> Vault.open(FileBlobStore.in(home), KeyGuard.passphrase("something else")))
                .hasMessageContaining("does not open");
        assertThatThrownBy(() -> Vault.open(FileBlobStore.in(home), KeyGuard.none()))
                .hasMessageContaining("locked with \"passphrase\"");
    }

    @Test
    void concurrentUpdatesLoseNothing() {
        IntStream.range(0, 40)
                .parallel()
                .forEach(
                        i -> Vault.open(FileBlobStore.in(home), KeyGuard.none()).update("n", VaultTest::counter));

        assertThat(Vault.open(FileBlobStore.in(home), KeyGuard.none())
                        .record("n")
                        .orElseThrow()
                        .number("n"))
                .isEqualTo(40);
    }

    @Test
    void aSwappedRecordIsSetAsideAndADamagedCacheIsAbsent() throws IOException {
        Vault vault = Vault.open(FileBlobStore.in(home), KeyGuard.none());
        vault.update("a", VaultTest::counter);
        vault.cache("c", Bytes.utf8("content"));
        Files.copy(home.resolve("vault/records/a"), home.resolve("vault/records/b"));
        Files.write(home.resolve("vault/cache/c"), new byte[40]);

        assertThat(vault.isDamaged("b")).isTrue();
        assertThat(vault.record("b")).isEmpty();
        assertThat(home.resolve("vault/records/b")).doesNotExist();
        assertThat(home.resolve("vault/damaged")).isDirectoryRecursivelyContaining("glob:**/records/b");
        assertThat(vault.cached("c")).isEmpty();
    }

    @Test
    void aVaultOfAnUnknownVersionIsRefusedByName() throws IOException {
        Vault.open(FileBlobStore.in(home), KeyGuard.none());
        Files.write(home.resolve("vault/header"), Fields.version(7).encode().toArray());

        assertThatThrownBy(() -> Vault.open(FileBlobStore.in(home), KeyGuard.none()))
                .hasMessageContaining("Unknown vault format version 7");
    }

    @Test
    void aLostHeaderIsNeverReplacedByANewKey() throws IOException {
        Vault.open(FileBlobStore.in(home), KeyGuard.none()).update("a", VaultTest::counter);
        Files.delete(home.resolve("vault/header"));

        assertThatThrownBy(() -> Vault.open(FileBlobStore.in(home), KeyGuard.none()))
                .hasMessageContaining(home.resolve("vault/header") + " is damaged or missing");
    }

    @Test
    void aWrongPassphraseNeverCostsTheVault() {
        FileBlobStore store = FileBlobStore.in(home);
        Vault.open(store, KeyGuard.passphrase("the right one")).update("n", VaultTest::counter);

        assertThatThrownBy(() -> Vault.openOrReplace(store, Guards.only(KeyGuard.passphrase("a wrong one"))))
                .hasMessageContaining("does not open");
        assertThat(Vault.open(store, KeyGuard.passphrase("the right one")).record("n"))
                .isPresent();
    }

    @Test
    void theKeyStaysInItsFileUnlessTheKeystoreGivesItBack() throws IOException {
        FileBlobStore store = FileBlobStore.in(home);
        Vault.open(store, KeyGuard.none()).update("n", VaultTest::counter);
        byte[] header = Files.readAllBytes(home.resolve("vault/header"));
        KeyGuard garbling = new KeyGuard() {
            @Override
            public String name() {
                return "garbling";
            }

            @Override
            public byte[] wrap(byte[] key) {
                return new byte[key.length];
            }

            @Override
            public Optional<byte[]> unwrap(byte[] wrapped) {
                return Optional.of(wrapped);
            }
        };

        assertThat(Vault.open(store, new Guards(KeyGuard.none(), Optional.of(garbling)))
                        .record("n"))
                .isPresent();
        assertThat(home.resolve("vault/header")).hasBinaryContent(header);
    }

    @Test
    void whatAFileManagerLeavesInAFolderIsNoRecord() throws IOException {
        Vault vault = Vault.open(FileBlobStore.in(home), KeyGuard.none());
        vault.update("outbox/1-a", VaultTest::counter);
        Files.createFile(home.resolve("vault/records/outbox/Thumbs.db"));
        Files.createFile(home.resolve("vault/records/outbox/1-a (copy)"));

        assertThat(vault.records("outbox")).containsExactly("1-a");
    }
}
