package org.parley.desktop.internal.kit;

import static org.parley.app.spi.Words.tr;

import com.formdev.flatlaf.FlatClientProperties;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JPasswordField;
import javax.swing.JScrollPane;
import javax.swing.JTextArea;
import javax.swing.JTextField;
import javax.swing.text.JTextComponent;
import net.miginfocom.swing.MigLayout;
import org.parley.app.spi.Words;

/** A control with its caption above it and room for an error below. */
public final class LabelledField<T extends JComponent> extends JPanel {
    private final T control;
    private final Feedback feedback = new Feedback();

    public LabelledField(String key, T control) {
        this(key, tr(key), control);
    }

    /** With a caption that is not among the app's sentences. */
    public LabelledField(String key, String words, T control) {
        super(new MigLayout("insets 0, hidemode 3, novisualpadding, wrap 1, gapy 3", "[0::,grow,fill]"));
        this.control = control;
        control.setName(key);
        control.getAccessibleContext().setAccessibleName(words);
        setOpaque(false);
        JLabel caption = Controls.label(words, "strong");
        caption.setLabelFor(control);
        add(caption, "gapleft 2");
        add(control instanceof JTextArea ? new JScrollPane(control) : control, "hmin pref, wmin 0");
        feedback.setName(key + ".error");
        add(feedback, "gapleft 2");
        if (control instanceof JTextComponent text) {
            text.getDocument().addUndoableEditListener(edit -> clear());
        }
    }

    public static LabelledField<JTextField> line(String key) {
        return new LabelledField<>(key, new JTextField());
    }

    public static LabelledField<JPasswordField> secret(String key) {
        return new LabelledField<>(key, new JPasswordField());
    }

    /** Adds the explanation {@code key.hint}. */
    public LabelledField<T> explained() {
        return explained(tr(control.getName() + ".hint"));
    }

    public LabelledField<T> explained(String hint) {
        add(Controls.text(hint, "small"), "gapleft 2");
        return this;
    }

    public T control() {
        return control;
    }

    /** What was typed into a text control. */
    public String text() {
        return ((JTextComponent) control).getText();
    }

    public void refuse(String message) {
        mark(message);
        control.requestFocusInWindow();
    }

    public void refuse(RuntimeException failure) {
        refuse(Words.explain(failure));
    }

    /** Whether something was typed. If not, the field says so. */
    public boolean filled() {
        clear();
        if (text().isBlank()) {
            refuse(tr("error.empty"));
        }
        return !text().isBlank();
    }

    public void clear() {
        mark("");
    }

    private void mark(String message) {
        feedback.error(message);
        control.putClientProperty(FlatClientProperties.OUTLINE, message.isEmpty() ? null : "error");
        control.getAccessibleContext().setAccessibleDescription(message);
    }
}
