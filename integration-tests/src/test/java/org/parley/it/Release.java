package org.parley.it;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import com.google.gson.reflect.TypeToken;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/** What {@link ReleaseRecorder} has kept of one release. These files never change. */
record Release(Path folder) {
    static final Path ALL = Cli.ROOT.resolve("integration-tests/src/test/resources/released");
    static final String PASSPHRASE = "a passphrase for tests";

    static List<Release> all() throws IOException {
        try (Stream<Path> folders = Files.list(ALL)) {
            return folders.sorted().map(Release::new).toList();
        }
    }

    List<String> lines(String name) throws IOException {
        return Files.readAllLines(folder.resolve(name));
    }

    /** What the stored meetings and runs are called, and what they must come to. */
    JsonObject facts() throws IOException {
        return Cli.parse(Files.readString(folder.resolve("facts.json"))).getAsJsonObject();
    }

    /** By the name of their situation. */
    Map<String, RecordedMeeting> meetings() throws IOException {
        return new Gson().fromJson(Files.readString(folder.resolve("meetings.json")), new TypeToken<>() {});
    }

    /** Unpacks those of the servers' and users' files whose names start with {@code prefix}. */
    void unpack(String archive, String prefix, Path target) throws IOException {
        try (InputStream file = Files.newInputStream(folder.resolve(archive));
                ZipInputStream zip = new ZipInputStream(file)) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                if (entry.getName().startsWith(prefix)) {
                    Path path = target.resolve(entry.getName());
                    Files.createDirectories(path.getParent());
                    Files.copy(zip, path);
                }
            }
        }
    }

    @Override
    public String toString() {
        return folder.getFileName().toString();
    }
}
