package org.parley.cli.internal.terminal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.parley.api.BadInputException;
import org.parley.api.Protocol;
import org.parley.api.Protocols;
import org.parley.crypto.Cryptosystem;
import org.parley.l1.Library;
import org.parley.wire.spi.Bytes;

/** A folder of jars that add protocols, cryptosystems and libraries for L1. */
public final class Plugins {
    private final Path folder;

    public Plugins(Path folder) {
        this.folder = folder;
    }

    /** All protocols, built in and added. Threads started from here on also find the added cryptosystems. */
    public Protocols load() {
        List<Path> jars = jars();
        ClassLoader loader = jars.isEmpty() ? Plugins.class.getClassLoader() : loaderFor(jars);
        Thread.currentThread().setContextClassLoader(loader);
        return protocolsIn(loader, "a jar in " + folder + " (delete it from there)");
    }

    /** Copies a jar here, in place of any that offers the same names, and returns the names that it offers. */
    public Set<String> add(Path jar) {
        byte[] content = UserFiles.read(jar);
        Set<String> offered = offeredBy(jar);
        if (offered.isEmpty()) {
            throw new BadInputException(
                    jar + " offers no protocol or cryptosystem. A jar names its classes in META-INF/services/"
                            + Protocol.class.getName() + ".");
        }
        List<Path> replaced =
                jars().stream().filter(old -> clashes(old, offered)).toList();
        Path target = folder.resolve(Bytes.of(content).sha256().slice(0, 4).hex() + "-"
                + offered.iterator().next().replaceAll("[^a-z0-9-]", "") + ".jar");
        UserFiles.writePrivately(target, content);
        try {
            for (Path old : replaced) {
                if (!old.equals(target)) {
                    Files.delete(old);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot replace an older jar in " + folder, e);
        }
        return offered;
    }

    private static boolean clashes(Path jar, Set<String> names) {
        return !Collections.disjoint(offeredBy(jar), names);
    }

    private static Set<String> offeredBy(Path jar) {
        try (URLClassLoader loader = loaderFor(List.of(jar))) {
            Set<String> names = new TreeSet<>();
            protocolsIn(loader, jar.toString()).all().stream()
                    .filter(protocol -> protocol.getClass().getClassLoader().equals(loader))
                    .forEach(protocol -> names.add(protocol.name()));
            ServiceLoader.load(Cryptosystem.class, loader).stream()
                    .filter(provider -> provider.type().getClassLoader().equals(loader))
                    .forEach(provider -> names.add(provider.get().name()));
            ServiceLoader.load(Library.class, loader).stream()
                    .filter(provider -> provider.type().getClassLoader().equals(loader))
                    .forEach(provider -> names.add(provider.type().getName()));
            return names;
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read " + jar, e);
        } catch (ServiceConfigurationError | LinkageError e) {
            throw cannotLoad(jar.toString(), e);
        }
    }

    private static Protocols protocolsIn(ClassLoader loader, String source) {
        try {
            return Protocols.installed(loader);
        } catch (ServiceConfigurationError | LinkageError e) {
            throw cannotLoad(source, e);
        }
    }

    private static BadInputException cannotLoad(String source, Error e) {
        return new BadInputException("Cannot load " + source + ": " + e.getMessage(), e);
    }

    private List<Path> jars() {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(".jar"))
                    .sorted()
                    .toList();
        } catch (NoSuchFileException e) {
            return List.of();
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read " + folder, e);
        }
    }

    @SuppressWarnings("BanClassLoader") // Running the code that the user has added is the point.
    private static URLClassLoader loaderFor(List<Path> jars) {
        try {
            URL[] urls = new URL[jars.size()];
            for (int i = 0; i < urls.length; i++) {
                urls[i] = jars.get(i).toUri().toURL();
            }
            return new URLClassLoader(urls, Plugins.class.getClassLoader());
        } catch (MalformedURLException e) {
            throw new UncheckedIOException("Cannot name a jar", e);
        }
    }
}
