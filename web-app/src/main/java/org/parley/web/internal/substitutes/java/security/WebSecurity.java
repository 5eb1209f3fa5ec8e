package org.parley.web.internal.substitutes.java.security;

import org.jspecify.annotations.Nullable;

/** Bouncy Castle looks for its settings here. A browser has none. */
public final class WebSecurity {
    private WebSecurity() {}

    public static @Nullable String getProperty(String name) {
        return null;
    }
}
