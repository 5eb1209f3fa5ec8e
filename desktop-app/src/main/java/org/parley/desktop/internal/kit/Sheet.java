package org.parley.desktop.internal.kit;

import static org.parley.client.app.internal.Words.tr;

import java.awt.BorderLayout;
import java.awt.Component;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.swing.JButton;
import javax.swing.JPanel;
import javax.swing.JTextField;
import javax.swing.KeyStroke;
import org.parley.client.app.internal.Job;

/** One question or form that fills the window, and its buttons. A wide one keeps them at the bottom while it scrolls. */
public class Sheet extends JPanel {
    private static final int NARROW = 560;

    private final Stage stage;
    private final JPanel body = Ui.column(16);
    private final Feedback feedback = new Feedback();
    private final JPanel buttons = Ui.spread(Ui.column(0, feedback));

    public Sheet(Stage stage, String title, int width) {
        super(new BorderLayout());
        this.stage = stage;
        body.add(Ui.text(title, "title"));
        if (width <= NARROW) {
            add(Ui.scrolling(Ui.padded(Ui.centred(Ui.column(24, body, buttons), width), 80, 24, 24, 24)));
            return;
        }
        add(Ui.scrolling(Ui.padded(Ui.centred(body, width), 20, 24, 12, 24)));
        JPanel footer = Ui.styled(Ui.padded(Ui.centred(buttons, width), 12, 24, 12, 24), "side");
        footer.setOpaque(true);
        add(footer, BorderLayout.SOUTH);
    }

    public Sheet(Stage stage, String title) {
        this(stage, title, NARROW);
    }

    /** Asks before doing what cannot be undone. The keys are {@code key}, {@code key.title} and {@code key.text}. */
    public static <T> void confirm(Stage stage, String key, String subject, Job<T> job) {
        Sheet sheet = new Sheet(stage, tr(key + ".title", subject));
        sheet.with(Ui.text(tr(key + ".text", subject))).dismissal("back");
        sheet.action(key, () -> sheet.finish(job));
        sheet.open();
    }

    /** Asks for one line, and shows a refusal beside it. */
    public static <T> Sheet asking(
            Stage stage, String key, Field<JTextField> field, Function<String, Job<T>> job, Consumer<T> done) {
        Sheet sheet = new Sheet(stage, tr(key + ".title"));
        sheet.with(Ui.text(tr(key + ".text")), field).dismissal("cancel");
        sheet.action(key + ".do", () -> {
            if (field.filled()) {
                sheet.feedback.run(
                        job.apply(field.text()),
                        result -> {
                            sheet.close();
                            done.accept(result);
                        },
                        field::refuse);
            }
        });
        return sheet;
    }

    public final Sheet with(Component... parts) {
        Stream.of(parts).forEach(body::add);
        return this;
    }

    public final JButton button(String key, Runnable action) {
        JButton button = Ui.button(key, action);
        buttons.add(button, "wmin pref");
        return button;
    }

    /** The button that closes the sheet, as Escape does. */
    public final void dismissal(String key) {
        button(key, this::close);
        Ui.bind(this, WHEN_ANCESTOR_OF_FOCUSED_COMPONENT, KeyStroke.getKeyStroke("ESCAPE"), this::close);
    }

    /** The main button, which Enter presses too. */
    public final JButton action(String key, Runnable action) {
        Ui.bind(this, WHEN_ANCESTOR_OF_FOCUSED_COMPONENT, KeyStroke.getKeyStroke("ENTER"), action);
        return Ui.styled(button(key, action), "primary");
    }

    public final Feedback feedback() {
        return feedback;
    }

    /** Runs the job, and closes if it succeeds. */
    public final <T> void finish(Job<T> job) {
        feedback.run(job, result -> close());
    }

    public final void open() {
        stage.open(this);
    }

    public final void close() {
        stage.close(this);
    }
}
