package org.parley.crypto.spi.modular;

import java.util.ServiceLoader;

/** Chooses the back end, once. */
public final class Backends {
    private static final Backend BEST =
            firstAvailable(ServiceLoader.load(Backend.class, Backend.class.getClassLoader()));

    private Backends() {}

    /** An installed back end that works on this machine, or else the one in plain Java. */
    public static Backend best() {
        return BEST;
    }

    static Backend firstAvailable(Iterable<Backend> installed) {
        for (Backend backend : installed) {
            if (backend.isAvailable()) {
                return backend;
            }
        }
        return new JavaBackend();
    }
}
