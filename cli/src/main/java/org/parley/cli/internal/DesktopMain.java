package org.parley.cli.internal;

import java.util.ArrayList;
import java.util.List;

/** The packaged app's entry point: {@code parley [--home DIR] desktop …}, since a link handler passes only the link. */
public final class DesktopMain {
    private DesktopMain() {}

    public static void main(String[] arguments) {
        List<String> command = new ArrayList<>(List.of(arguments));
        command.add(arguments.length >= 2 && arguments[0].equals("--home") ? 2 : 0, "desktop");
        Main.main(command.toArray(String[]::new));
    }
}
