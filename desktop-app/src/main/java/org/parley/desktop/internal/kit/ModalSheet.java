package org.parley.desktop.internal.kit;

import static org.parley.app.spi.Words.tr;

import java.awt.BorderLayout;
import java.awt.Component;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.swing.JButton;
import javax.swing.JPanel;
import javax.swing.JTextField;
import javax.swing.KeyStroke;
import org.parley.app.spi.UiJob;

/** One question or form that fills the window, and its buttons. A wide one keeps them at the bottom while it scrolls. */
public class ModalSheet extends JPanel {
    private static final int NARROW = 560;

    private final WindowContent stage;
    private final JPanel body = Controls.column(16);
    private final Feedback feedback = new Feedback();
    private final JPanel buttons = Controls.spread(Controls.column(0, feedback));

    public ModalSheet(WindowContent stage, String title, int width) {
        super(new BorderLayout());
        this.stage = stage;
        body.add(Controls.text(title, "title"));
        if (width <= NARROW) {
            add(Controls.scrolling(
                    Controls.padded(Controls.centred(Controls.column(24, body, buttons), width), 80, 24, 24, 24)));
            return;
        }
        add(Controls.scrolling(Controls.padded(Controls.centred(body, width), 20, 24, 12, 24)));
        JPanel footer = Controls.styled(Controls.padded(Controls.centred(buttons, width), 12, 24, 12, 24), "side");
        footer.setOpaque(true);
        add(footer, BorderLayout.SOUTH);
    }

    public ModalSheet(WindowContent stage, String title) {
        this(stage, title, NARROW);
    }

    /** Asks before doing what cannot be undone. The keys are {@code key}, {@code key.title} and {@code key.text}. */
    public static <T> void confirm(WindowContent stage, String key, String subject, UiJob<T> job) {
        confirm(stage, key, subject, tr(key + ".text", subject), job);
    }

    public static <T> void confirm(WindowContent stage, String key, String subject, String text, UiJob<T> job) {
        ModalSheet sheet = new ModalSheet(stage, tr(key + ".title", subject));
        sheet.with(Controls.text(text)).dismissal("back");
        sheet.action(key, () -> sheet.finish(job));
        sheet.open();
    }

    /** Asks for one line, and shows a refusal beside it. */
    public static <T> ModalSheet asking(
            WindowContent stage,
            String key,
            LabelledField<JTextField> field,
            Function<String, UiJob<T>> job,
            Consumer<T> done) {
        ModalSheet sheet = new ModalSheet(stage, tr(key + ".title"));
        sheet.with(Controls.text(tr(key + ".text")), field).dismissal("cancel");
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

    public final ModalSheet with(Component... parts) {
        Stream.of(parts).forEach(body::add);
        return this;
    }

    public final JButton button(String key, Runnable action) {
        JButton button = Controls.button(key, action);
        buttons.add(button, "wmin pref");
        return button;
    }

    /** The button that closes the sheet, as Escape does. */
    public final void dismissal(String key) {
        button(key, this::close);
        Controls.bind(this, WHEN_ANCESTOR_OF_FOCUSED_COMPONENT, KeyStroke.getKeyStroke("ESCAPE"), this::close);
    }

    /** The main button, which Enter presses too. */
    public final JButton action(String key, Runnable action) {
        Controls.bind(this, WHEN_ANCESTOR_OF_FOCUSED_COMPONENT, KeyStroke.getKeyStroke("ENTER"), action);
        return Controls.styled(button(key, action), "primary");
    }

    public final Feedback feedback() {
        return feedback;
    }

    /** Runs the job, and closes if it succeeds. */
    public final <T> void finish(UiJob<T> job) {
        feedback.run(job, result -> close());
    }

    public final void open() {
        stage.open(this);
    }

    public final void close() {
        stage.close(this);
    }
}
