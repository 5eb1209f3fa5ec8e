package org.parley.desktop.internal.kit;

import java.awt.BorderLayout;
import java.awt.Component;
import java.awt.FileDialog;
import java.awt.Frame;
import java.awt.KeyboardFocusManager;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.swing.JComponent;
import javax.swing.JPanel;
import javax.swing.SwingUtilities;
import org.jspecify.annotations.Nullable;

/** The window's content: one screen, and the sheets that cover it while the user answers a question. */
public final class WindowContent extends JPanel {
    /** Asks for a file. */
    public interface FilePicker {
        /** A file to write if a name is suggested, or else any number to read. */
        List<Path> pick(Component parent, String title, Optional<String> suggestedName);
    }

    private record Layer(JComponent content, @Nullable Component focusBefore) {}

    private final List<Layer> layers = new ArrayList<>();
    private final FilePicker files;

    public WindowContent(FilePicker files) {
        super(new BorderLayout());
        this.files = files;
    }

    /** The system's own file dialog. */
    public static List<Path> systemPicker(Component parent, String title, Optional<String> suggestedName) {
        FileDialog dialog = new FileDialog(
                (Frame) SwingUtilities.getWindowAncestor(parent),
                title,
                suggestedName.isPresent() ? FileDialog.SAVE : FileDialog.LOAD);
        suggestedName.ifPresent(dialog::setFile);
        dialog.setMultipleMode(suggestedName.isEmpty());
        dialog.setVisible(true);
        List<Path> picked = Stream.of(dialog.getFiles()).map(File::toPath).toList();
        dialog.dispose();
        return picked;
    }

    public Optional<Path> fileToRead(String title) {
        return filesToRead(title).stream().findFirst();
    }

    public List<Path> filesToRead(String title) {
        return files.pick(this, title, Optional.empty());
    }

    public Optional<Path> fileToWrite(String title, String suggestedName) {
        return files.pick(this, title, Optional.of(suggestedName)).stream().findFirst();
    }

    /** Replaces the screen and all sheets. */
    public void reset(JComponent screen) {
        layers.clear();
        open(screen);
    }

    public void open(JComponent sheet) {
        layers.add(new Layer(
                sheet, KeyboardFocusManager.getCurrentKeyboardFocusManager().getFocusOwner()));
        showTop();
        Controls.focus(sheet, null);
    }

    public void close(JComponent sheet) {
        layers.stream()
                .filter(layer -> layer.content().equals(sheet))
                .findFirst()
                .ifPresent(layer -> {
                    layers.remove(layer);
                    showTop();
                    Component before = layer.focusBefore();
                    if (before == null || !before.isShowing() || !before.requestFocusInWindow()) {
                        Controls.focus(this, before == null ? null : before.getName());
                    }
                });
    }

    private void showTop() {
        removeAll();
        add(layers.get(layers.size() - 1).content());
        revalidate();
        repaint();
    }
}
