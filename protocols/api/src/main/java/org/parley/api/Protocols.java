package org.parley.api;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.TreeMap;

/** The installed protocols, by name. */
public final class Protocols {
    private final Map<String, Protocol<?>> byName = new TreeMap<>();

    /** Exactly these protocols. */
    public Protocols(Collection<? extends Protocol<?>> protocols) {
        for (Protocol<?> protocol : protocols) {
            String name = protocol.name();
            if (!name.matches("[a-z][a-z0-9-]{0,39}")) {
                throw new BadInputException(protocol.getClass().getName()
                        + " has a bad name: use up to 40 lower-case letters, digits and hyphens.");
            }
            if (byName.put(name, protocol) != null) {
                throw new BadInputException("Two protocols are named " + name + ".");
            }
        }
    }

    /** The protocols that {@link ServiceLoader} finds. */
    public static Protocols installed(ClassLoader loader) {
        List<Protocol<?>> found = new ArrayList<>();
        for (Protocol<?> protocol : ServiceLoader.load(Protocol.class, loader)) {
            found.add(protocol);
        }
        return new Protocols(found);
    }

    /** All of them, sorted by name. */
    public List<Protocol<?>> all() {
        return List.copyOf(byName.values());
    }

    public Optional<Protocol<?>> find(String name) {
        return Optional.ofNullable(byName.get(name));
    }

    /** The protocol of that name, or a {@link BadInputException} that lists the installed ones. */
    public Protocol<?> named(String name) {
        return find(name)
                .orElseThrow(() -> new BadInputException(
                        "No protocol is named " + name + ". Installed: " + String.join(", ", byName.keySet()) + "."));
    }
}
