package org.parley.l1.spi.host;

import java.util.Optional;
import org.parley.api.BadInputException;

/** Whether this Java has a compiler. It is apart from {@link Javac}, which does not even load on some that have none. */
public final class Jdk {
    private Jdk() {}

    public static Optional<String> obstacle() {
        return ModuleLayer.boot().findModule("jdk.compiler").isPresent()
                ? Optional.empty()
                : Optional.of(
                        "L1 needs a JDK, but this Java has no compiler. Use the `parley` command, with JAVA_HOME pointing at a JDK.");
    }

    public static void require() {
        obstacle().ifPresent(problem -> {
            throw new BadInputException(problem);
        });
    }
}
