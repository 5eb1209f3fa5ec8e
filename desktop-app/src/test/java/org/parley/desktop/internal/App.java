package org.parley.desktop.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.formdev.flatlaf.util.SystemInfo;
import java.awt.AWTException;
import java.awt.Component;
import java.awt.Dimension;
import java.awt.Frame;
import java.awt.KeyboardFocusManager;
import java.awt.Point;
import java.awt.Robot;
import java.awt.event.InputEvent;
import java.awt.event.KeyEvent;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.swing.AbstractButton;
import javax.swing.JComboBox;
import javax.swing.JFrame;
import javax.swing.SwingUtilities;
import javax.swing.text.JTextComponent;
import org.awaitility.core.ConditionFactory;
import org.parley.client.ClientSettings;
import org.parley.desktop.internal.kit.Controls;
import org.parley.desktop.internal.kit.RowList;
import org.parley.desktop.internal.kit.Theme;
import org.parley.desktop.internal.kit.WindowContent;
import org.parley.desktop.internal.platform.Autostart;
import org.parley.desktop.spi.DesktopApp;

/** The running app, as a user sees and works it. Controls are found by their names. */
final class App implements AutoCloseable {
    private static final Dimension SIZE = new Dimension(1024, 700);

    private final MainWindow.Setting setting;
    private final Robot robot;
    private final AtomicReference<Path> picked = new AtomicReference<>();
    private CompletableFuture<Void> running;
    private JFrame frame;

    App(Path home, Clock clock) throws AWTException {
        robot = new Robot();
        setting = new MainWindow.Setting(
                ClientSettings.in(home).withClock(clock),
                home,
                Optional.of(new Autostart(home.resolveSibling("autostart/parley.desktop"), "entry")),
                (parent, title, name) -> Stream.ofNullable(picked.get()).toList());
    }

    static ConditionFactory eventually() {
        return await().atMost(Duration.ofSeconds(Long.getLong("parley.patience", 60)))
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(40))
                .pollInSameThread()
                .dontCatchUncaughtExceptions();
    }

    static <T> T onScreen(Supplier<T> query) {
        return CompletableFuture.supplyAsync(query, SwingUtilities::invokeLater).join();
    }

    static void onScreen(Runnable action) {
        CompletableFuture.runAsync(action, SwingUtilities::invokeLater).join();
    }

    void start(Optional<String> link) {
        running = CompletableFuture.runAsync(
                () -> DesktopApp.run(setting, link, false), task -> new Thread(task).start());
        frame = (JFrame) eventually()
                .until(
                        () -> onScreen(() -> Stream.of(Frame.getFrames())
                                .filter(Frame::isShowing)
                                .findFirst()),
                        Optional::isPresent)
                .orElseThrow();
        eventually()
                .until(() -> onScreen(() -> {
                    frame.toFront();
                    return frame.isFocused();
                }));
        // Never move it: without a window manager AWT can keep the old position, and the pointer then misses.
        eventually().alias("the window's size").until(() -> {
            onScreen(() -> frame.setSize(SIZE));
            robot.waitForIdle();
            return onScreen(() -> frame.getSize().equals(SIZE));
        });
    }

    /** Starts the app once more while it runs. */
    void startAgain(String link) {
        DesktopApp.run(setting, Optional.of(link), false);
    }

    @Override
    public void close() {
        if (running != null && !running.isDone()) {
            onScreen(() -> stage().getActionForKeyStroke(MainScreen.shortcut(KeyEvent.VK_Q))
                    .actionPerformed(null));
            running.join();
        }
    }

    WindowContent stage() {
        return (WindowContent) frame.getContentPane();
    }

    /** What the next file dialog returns. */
    void willPick(Path file) {
        picked.set(file);
    }

    <T extends Component> List<T> all(Class<T> type, String name) {
        return eventually()
                .alias(name)
                .until(
                        () -> onScreen(() -> Controls.tree(frame)
                                .filter(each -> each.isShowing()
                                        && each.isEnabled()
                                        && type.isInstance(each)
                                        && name.equals(each.getName()))
                                .map(type::cast)
                                .toList()),
                        found -> !found.isEmpty());
    }

    <T extends Component> T find(Class<T> type, String name) {
        return all(type, name).get(0);
    }

    void click(String name) {
        AbstractButton button = find(AbstractButton.class, name);
        onScreen(() -> button.doClick(0));
    }

    void fill(String name, String text) {
        JTextComponent field = find(JTextComponent.class, name);
        onScreen(() -> field.setText(text));
    }

    String textIn(String name) {
        JTextComponent field = find(JTextComponent.class, name);
        return onScreen(() -> field.getText());
    }

    void select(String name, int index) {
        JComboBox<?> choice = find(JComboBox.class, name);
        onScreen(() -> choice.setSelectedIndex(index));
    }

    void openRow(String list, String title) {
        RowList rows = find(RowList.class, list);
        eventually()
                .alias(title)
                .until(() -> onScreen(() -> {
                    for (int i = 0; i < rows.getModel().getSize(); i++) {
                        if (rows.getModel().getElementAt(i).title().equals(title)) {
                            rows.setSelectedIndex(i);
                            return true;
                        }
                    }
                    return false;
                }));
    }

    void shows(String text) {
        showsWhile(text, () -> {});
    }

    void showsWhile(String text, Runnable meanwhile) {
        eventually().untilAsserted(() -> {
            meanwhile.run();
            assertThat(onScreen(() -> Audit.text(frame))).contains(text);
        });
    }

    /** With the real pointer. */
    void drag(Component from, Point start, Component to, Point end) {
        robot.waitForIdle();
        Point first = onScreen(from::getLocationOnScreen);
        Point last = onScreen(to::getLocationOnScreen);
        robot.mouseMove(first.x + start.x, first.y + start.y);
        robot.mousePress(InputEvent.BUTTON1_DOWN_MASK);
        robot.mouseMove(last.x + end.x, last.y + end.y);
        robot.mouseRelease(InputEvent.BUTTON1_DOWN_MASK);
        robot.waitForIdle();
    }

    /** Real keys, held down together. */
    void press(int... keys) {
        IntStream.of(keys).forEach(robot::keyPress);
        IntStream.range(0, keys.length).forEach(i -> robot.keyRelease(keys[keys.length - 1 - i]));
        robot.waitForIdle();
    }

    void pressShortcut(int key) {
        press(SystemInfo.isMacOS ? KeyEvent.VK_META : KeyEvent.VK_CONTROL, key);
    }

    /** Fails if Tab never reaches the control. */
    void tabTo(String name) {
        find(Component.class, name);
        for (int presses = 0; presses < 40 && !name.equals(focused().getName()); presses++) {
            Component before = focused();
            press(KeyEvent.VK_TAB);
            eventually()
                    .alias("Tab leaves " + before.getName())
                    .until(() -> !focused().equals(before));
        }
        assertThat(focused().getName()).isEqualTo(name);
    }

    /** By the clipboard, so that the keyboard's layout does not matter. */
    void typeInto(String name, String text) {
        tabTo(name);
        onScreen(() -> Controls.copy(text));
        pressShortcut(KeyEvent.VK_V);
        eventually().untilAsserted(() -> assertThat(textIn(name)).isEqualTo(text));
    }

    void spaceOn(String name) {
        tabTo(name);
        press(KeyEvent.VK_SPACE);
    }

    private Component focused() {
        return eventually()
                .until(
                        () -> onScreen(() -> KeyboardFocusManager.getCurrentKeyboardFocusManager()
                                .getFocusOwner()),
                        Objects::nonNull);
    }

    /** Audits the screen. If the property {@code parley.screenshots} names a folder, also saves it there in both themes. */
    void inspect(String screen) {
        eventually()
                .untilAsserted(() -> assertThat(onScreen(() -> Audit.faults(frame)))
                        .as(screen)
                        .isEmpty());
        String folder = System.getProperty("parley.screenshots");
        if (folder != null) {
            for (Theme theme : List.of(Theme.DARK, Theme.LIGHT)) {
                onScreen(theme::apply);
                onScreen(() -> Controls.tree(frame)
                        .filter(MainScreen.class::isInstance)
                        .toList()
                        .forEach(main -> ((MainScreen) main).refresh()));
                robot.waitForIdle();
                BufferedImage image =
                        new BufferedImage(stage().getWidth(), stage().getHeight(), BufferedImage.TYPE_INT_RGB);
                onScreen(() -> stage().paint(image.getGraphics()));
                try {
                    ImageIO.write(
                            image,
                            "png",
                            Path.of(folder, screen + "-" + theme.name().toLowerCase(Locale.ROOT) + ".png")
                                    .toFile());
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
        }
    }
}
