package org.parley.cli.internal.server;

import static java.util.Objects.requireNonNull;

import java.io.BufferedOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.parley.api.BadInputException;
import org.parley.cli.internal.terminal.UserFiles;
import org.parley.cli.internal.terminal.Wording;
import org.parley.keyserver.spi.KeyserverAdmin;
import org.parley.relay.spi.Mongo;
import org.parley.relay.spi.RelayAdmin;
import org.parley.relay.spi.StoreLocation;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.PrivateFiles;

/** A backup of a relay, a keyserver or both: one ZIP file that only its owner can read. */
final class Backup {
    enum Server {
        RELAY,
        KEYSERVER;

        private List<String> files() {
            return this == RELAY ? List.of("relay/relay.db") : List.of("keyserver/keyserver.db", "keyserver/authority");
        }
    }

    private static final String MANIFEST = "parley-backup";
    private static final int VERSION = 1;
    private static final String SCRATCH = ".parley-unfinished-";

    private Backup() {}

    /** Backs up whichever servers the folder has. They may be running. */
    static Set<Server> write(DataLayout layout, Optional<Mongo> mongo, Path file, Clock clock) {
        StoreLocation relay = new StoreLocation(layout.relay(), mongo);
        Set<Server> servers = EnumSet.noneOf(Server.class);
        inScratch(requireNonNull(file.toAbsolutePath().getParent()), scratch -> {
            // The relay first, so that the keyserver's copy knows everyone whom the relay's names.
            if (RelayAdmin.isIn(relay) && (layout.hasBoth() || !KeyserverAdmin.isIn(layout.keyserver()))) {
                RelayAdmin.copyTo(relay, scratch.relay());
                servers.add(Server.RELAY);
            }
            if (KeyserverAdmin.isIn(layout.keyserver())) {
                try (KeyserverAdmin keyserver = KeyserverAdmin.open(layout.keyserver(), clock)) {
                    keyserver.copyTo(scratch.keyserver());
                }
                servers.add(Server.KEYSERVER);
            }
            if (servers.isEmpty()) {
                throw new BadInputException("There is no server's data in " + layout.root() + ".");
            }
            Path archive = scratch.root().resolve("archive");
            pack(scratch.root(), servers, archive, clock);
            PrivateFiles.move(archive, file);
        });
        return servers;
    }

    /** Restores into a folder and a database that hold no data of those servers. */
    static Set<Server> restore(Path file, Optional<Server> only, Path data, Optional<Mongo> mongo, Clock clock) {
        Set<Server> servers = EnumSet.noneOf(Server.class);
        inScratch(PrivateFiles.createFolder(data), scratch -> {
            Set<Server> held = unpack(file, scratch.root());
            if (only.filter(server -> !held.contains(server)).isPresent()) {
                throw new BadInputException(file + " holds no " + Wording.spelling(only.get()) + ".");
            }
            servers.addAll(only.map(Set::of).orElse(held));
            DataLayout layout = held.size() > 1 ? DataLayout.both(data) : DataLayout.foundIn(data);
            if (servers.contains(Server.KEYSERVER)) {
                KeyserverAdmin.requireVacant(layout.keyserver());
            }
            if (servers.contains(Server.RELAY)) {
                RelayAdmin.restore(scratch.relay(), new StoreLocation(layout.relay(), mongo), clock);
            }
            if (servers.contains(Server.KEYSERVER)) {
                KeyserverAdmin.restore(scratch.keyserver(), layout.keyserver(), clock);
            }
        });
        return servers;
    }

    private static void pack(Path folder, Set<Server> servers, Path archive, Clock clock) throws IOException {
        try (FileChannel channel = PrivateFiles.open(archive);
                ZipOutputStream zip =
                        new ZipOutputStream(new BufferedOutputStream(Channels.newOutputStream(channel)))) {
            // Nearly all of it is ciphertext.
            zip.setLevel(Deflater.BEST_SPEED);
            zip.putNextEntry(new ZipEntry(MANIFEST));
            zip.write(Fields.version(VERSION)
                    .put("time", clock.millis())
                    .putAll("servers", servers, Wording::spelling)
                    .encode()
                    .toArray());
            for (String name :
                    servers.stream().flatMap(server -> server.files().stream()).toList()) {
                zip.putNextEntry(new ZipEntry(name));
                Files.copy(folder.resolve(name), zip);
            }
            zip.finish();
            zip.flush();
            channel.force(true);
        }
    }

    /** Takes only the files that a backup has, by their known names, and checks each against its checksum. */
    private static Set<Server> unpack(Path file, Path folder) throws IOException {
        try (ZipFile zip = new ZipFile(file.toFile())) {
            Fields manifest = Fields.decode(Bytes.of(Files.readAllBytes(extract(zip, MANIFEST, folder))))
                    .requireVersion("server backup", VERSION);
            List<String> names = manifest.list("servers", String.class, name -> name);
            Set<Server> held = EnumSet.noneOf(Server.class);
            for (Server server : Server.values()) {
                if (names.contains(Wording.spelling(server))) {
                    held.add(server);
                    for (String name : server.files()) {
                        extract(zip, name, folder);
                    }
                }
            }
            return held;
        } catch (ZipException | EOFException e) {
            throw new BadInputException(file + " is damaged, or is not a backup of Parley's servers.", e);
        } catch (NoSuchFileException e) {
            throw new BadInputException("Cannot read " + file + ": " + UserFiles.reason(e) + ".", e);
        }
    }

    private static Path extract(ZipFile zip, String name, Path folder) throws IOException {
        ZipEntry entry = zip.getEntry(name);
        if (entry == null) {
            throw new ZipException("It lacks " + name + ".");
        }
        Path target = folder.resolve(name);
        Files.createDirectories(requireNonNull(target.getParent()));
        try (CheckedInputStream in = new CheckedInputStream(zip.getInputStream(entry), new CRC32());
                FileChannel out = PrivateFiles.open(target)) {
            in.transferTo(Channels.newOutputStream(out));
            out.force(true);
            if (in.getChecksum().getValue() != entry.getCrc()) {
                throw new ZipException("The checksum of " + name + " is wrong.");
            }
        }
        return target;
    }

    /** What a backup that was killed has left. None takes a day. */
    private static void removeAbandoned(Path parent) throws IOException {
        try (DirectoryStream<Path> folders = Files.newDirectoryStream(parent, SCRATCH + "*")) {
            for (Path folder : folders) {
                if (Files.isWritable(folder)
                        && Files.getLastModifiedTime(folder)
                                .toInstant()
                                .isBefore(Instant.now().minus(Duration.ofDays(1)))) {
                    PrivateFiles.deleteTree(folder);
                }
            }
        }
    }

    private interface Work {
        void in(DataLayout scratch) throws IOException;
    }

    private static void inScratch(Path parent, Work work) {
        try {
            removeAbandoned(parent);
            Path scratch = Files.createTempDirectory(parent, SCRATCH);
            try {
                work.in(DataLayout.both(scratch));
            } finally {
                PrivateFiles.deleteTree(scratch);
            }
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot write in " + parent, e);
        }
    }
}
