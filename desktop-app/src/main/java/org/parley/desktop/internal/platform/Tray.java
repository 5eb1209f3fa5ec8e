package org.parley.desktop.internal.platform;

import static org.parley.app.spi.Words.tr;

import java.awt.AWTException;
import java.awt.MenuItem;
import java.awt.PopupMenu;
import java.awt.SystemTray;
import java.awt.TrayIcon;
import java.util.Optional;
import org.parley.desktop.internal.kit.Theme;

/** The app's icon in the system tray, through which it notifies. */
public final class Tray {
    private final TrayIcon icon;

    private Tray(TrayIcon icon) {
        this.icon = icon;
    }

    /** Empty where the desktop has no tray. */
    public static Optional<Tray> install(Runnable open, Runnable quit) {
        if (!SystemTray.isSupported()) {
            return Optional.empty();
        }
        PopupMenu menu = new PopupMenu();
        menu.add(new MenuItem(tr("tray.open"))).addActionListener(event -> open.run());
        menu.add(new MenuItem(tr("quit"))).addActionListener(event -> quit.run());
        TrayIcon icon = new TrayIcon(Theme.logo(64), "Parley", menu);
        icon.setImageAutoSize(true);
        icon.addActionListener(event -> open.run());
        try {
            SystemTray.getSystemTray().add(icon);
            return Optional.of(new Tray(icon));
        } catch (AWTException e) {
            return Optional.empty();
        }
    }

    public void announce(String title, String text) {
        icon.displayMessage(title, text, TrayIcon.MessageType.NONE);
    }

    public void remove() {
        SystemTray.getSystemTray().remove(icon);
    }
}
