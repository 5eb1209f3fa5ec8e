package org.parley.crypto;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The installed cryptosystems: those that the thread's context class loader sees, and those that Parley's own does. */
public final class Cryptosystems {
    private Cryptosystems() {}

    /** All of them, sorted by name. */
    public static List<Cryptosystem> all() {
        Map<String, Cryptosystem> byName = new TreeMap<>();
        addFrom(Cryptosystems.class.getClassLoader(), byName);
        addFrom(Thread.currentThread().getContextClassLoader(), byName);
        return List.copyOf(byName.values());
    }

    /** The cryptosystem of that name, or an {@link IllegalArgumentException} that lists the installed ones. */
    public static Cryptosystem named(String name) {
        List<Cryptosystem> all = all();
        return all.stream()
                .filter(system -> system.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("No cryptosystem is named " + name + ". Installed: "
                        + all.stream().map(Cryptosystem::name).collect(joining(", ")) + "."));
    }

    /** Prepares and deals a fresh key: one encoded share for each party, of which any {@code threshold} decrypt. */
    public static List<byte[]> deal(String name, int keyBits, int parties, int threshold) {
        Cryptosystem system = named(name);
        return system.deal(keyBits, system.prepare(keyBits), parties, threshold);
    }

    private static void addFrom(@Nullable ClassLoader loader, Map<String, Cryptosystem> byName) {
        for (Cryptosystem system : ServiceLoader.load(Cryptosystem.class, loader)) {
            Cryptosystem earlier = byName.putIfAbsent(system.name(), system);
            if (earlier != null
                    && !earlier.getClass().getName().equals(system.getClass().getName())) {
                throw new IllegalArgumentException("Two cryptosystems are named " + system.name() + ": "
                        + earlier.getClass().getName() + " and "
                        + system.getClass().getName() + ".");
            }
        }
    }
}
