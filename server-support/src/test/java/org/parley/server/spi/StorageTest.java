package org.parley.server.spi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.PrivateFiles;

class StorageTest {
    private static final Sqlite.Format NOTES =
            new Sqlite.Format("notes", 1, List.of("CREATE TABLE notes (text TEXT UNIQUE)"));

    @TempDir
    Path folder;

    /** Holds a folder until it is killed. */
    public static final class Holder {
        private Holder() {}

        public static void main(String[] arguments) throws IOException {
            FolderLock lock = FolderLock.acquire(Path.of(arguments[0]));
            System.out.println("held");
            System.in.readAllBytes();
            lock.close();
        }
    }

    @Test
    void aFolderHasOneServerUntilThatIsKilled() throws IOException, InterruptedException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process holder = new ProcessBuilder(
                        java, "-cp", System.getProperty("java.class.path"), Holder.class.getName(), folder.toString())
                .start();
        try {
            assertThat(holder.inputReader(UTF_8).readLine()).isEqualTo("held");
            assertThatThrownBy(() -> FolderLock.acquire(folder)).hasMessageContaining("Another server");
        } finally {
            holder.destroyForcibly().waitFor();
        }
        FolderLock lock = FolderLock.acquire(folder);
        assertThatThrownBy(() -> FolderLock.acquire(folder.resolve("."))).hasMessageContaining("Another server");
        lock.close();
        FolderLock.acquire(folder).close();
    }

    @Test
    void filesAndJournalsAreTheirOwnersAloneInAFolderOfAnyName() throws IOException {
        assumeTrue(folder.getFileSystem().supportedFileAttributeViews().contains("posix"), "needs POSIX permissions");
        Path data = PrivateFiles.createFolder(folder.resolve("a b?mode=ro#%20"));
        PrivateFiles.write(data.resolve("secret"), Fields.version(1));
        try (Sqlite database = Sqlite.open(data.resolve("db"), NOTES)) {
            database.update("INSERT INTO notes VALUES ('a')");
            assertThat(PrivateFiles.list(data)).contains(data.resolve("db-wal"));
            for (Path file : PrivateFiles.list(data)) {
                assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                        .isEqualTo("rw-------");
            }
        }
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(data)))
                .isEqualTo("rwx------");
    }

    @Test
    void aDamagedFileOrOneOfAnotherVersionIsRefusedByName() throws IOException {
        Path file = folder.resolve("secret");
        PrivateFiles.write(file, Fields.version(2));
        assertThatThrownBy(() -> PrivateFiles.read(file, "note", 1, Fields::names))
                .hasMessageContainingAll(file.toString(), "note version 2");
        Files.writeString(file, "This is neither MessagePack nor a database.");
        assertThatThrownBy(() -> PrivateFiles.read(file, "note", 1, Fields::names))
                .hasMessageContainingAll(file.toString(), "Malformed");
        assertThatThrownBy(() -> Sqlite.open(file, NOTES)).hasMessageContainingAll(file.toString(), "not a database");
    }

    @Test
    void aFullDatabaseIsUnavailableKeepsNothingOfTheTransactionAndRecovers() {
        try (Sqlite database = Sqlite.open(folder.resolve("db"), NOTES)) {
            database.transaction(() -> database.first("PRAGMA max_page_count = 8", row -> true));
            assertThatThrownBy(() -> database.transaction(() -> {
                        database.update("INSERT INTO notes VALUES ('a')");
                        database.update("INSERT INTO notes VALUES (?)", "b".repeat(100_000));
                    }))
                    .isInstanceOfSatisfying(
                            Refusal.class, refusal -> assertThat(refusal.code()).isEqualTo(Refusal.Code.UNAVAILABLE));
            database.transaction(() -> database.update("INSERT INTO notes VALUES ('c')"));
            assertThat(database.all("SELECT text FROM notes", row -> row.getString(1)))
                    .containsExactly("c");
        }
    }
}
