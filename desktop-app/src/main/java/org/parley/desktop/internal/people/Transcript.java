package org.parley.desktop.internal.people;

import static org.parley.app.spi.Words.tr;

import com.formdev.flatlaf.util.UIScale;
import java.awt.BorderLayout;
import java.awt.Insets;
import java.time.Duration;
import java.util.List;
import javax.swing.JPanel;
import javax.swing.JScrollBar;
import javax.swing.JScrollPane;
import javax.swing.JSeparator;
import javax.swing.JTextPane;
import javax.swing.text.BadLocationException;
import javax.swing.text.DefaultCaret;
import javax.swing.text.DefaultStyledDocument;
import javax.swing.text.SimpleAttributeSet;
import javax.swing.text.StyleConstants;
import javax.swing.text.StyledDocument;
import org.parley.app.spi.Dates;
import org.parley.client.chat.ChatLine;
import org.parley.desktop.internal.kit.Controls;
import org.parley.desktop.internal.kit.Flow;
import org.parley.desktop.internal.kit.Paragraph;
import org.parley.desktop.internal.kit.Theme;

/** A chat's latest lines, as text that can be selected. Earlier ones are laid out only when asked for. */
final class Transcript extends JPanel {
    private static final int PAGE = 100;
    private static final Duration PAUSE = Duration.ofMinutes(5);

    private final JTextPane pane = new JTextPane() {
        @Override
        public boolean getScrollableTracksViewportWidth() {
            return true;
        }
    };
    private final JScrollPane scroller = Controls.bare(pane);
    private final Flow earlier = new Flow();
    private final Paragraph empty = Controls.text(tr("chat.empty"), "muted");
    private List<ChatLine> lines = List.of();
    private int first;

    Transcript() {
        super(new BorderLayout());
        Controls.named(pane, "chat.lines").setEditable(false);
        pane.setMargin(new Insets(0, 0, 8, 8));
        ((DefaultCaret) pane.getCaret()).setUpdatePolicy(DefaultCaret.NEVER_UPDATE);
        earlier.add(Controls.button("chat.earlier", this::showEarlier));
        earlier.setVisible(false);
        empty.setVisible(false);
        add(Controls.column(8, new JSeparator(), earlier, empty), BorderLayout.NORTH);
        add(scroller);
    }

    void setLines(List<ChatLine> fresh) {
        empty.setVisible(fresh.isEmpty());
        int known = lines.size();
        boolean continues = known > 0
                && fresh.size() >= known
                && fresh.size() - known <= PAGE
                && fresh.subList(first, known).equals(lines.subList(first, known));
        if (continues && fresh.size() == known) {
            return;
        }
        JScrollBar bar = scroller.getVerticalScrollBar();
        boolean atEnd = bar.getValue() + bar.getVisibleAmount() >= bar.getMaximum() - UIScale.scale(40);
        lines = fresh;
        if (continues) {
            write(pane.getStyledDocument(), known);
        } else {
            showFrom(fresh.size() - PAGE);
        }
        if (!lines.isEmpty()
                && (atEnd || !continues || lines.get(lines.size() - 1).mine())) {
            pane.setCaretPosition(pane.getDocument().getLength());
        }
    }

    private void showEarlier() {
        int before = pane.getDocument().getLength();
        showFrom(first - PAGE);
        pane.setCaretPosition(Math.max(0, pane.getDocument().getLength() - before));
    }

    private void showFrom(int index) {
        first = Math.max(0, index);
        StyledDocument document = new DefaultStyledDocument();
        write(document, first);
        pane.setDocument(document);
        earlier.setVisible(first > 0);
    }

    private void write(StyledDocument document, int from) {
        for (int i = from; i < lines.size(); i++) {
            ChatLine line = lines.get(i);
            if (i == first || !continues(lines.get(i - 1), line)) {
                append(document, "\n", "muted", false, -6);
                append(document, line.sender().name(), line.mine() ? "link" : "good", true, 0);
                append(
                        document,
                        "   " + (line.sent() ? Dates.moment(line.time()) : tr("chat.unsent")) + "\n",
                        "muted",
                        false,
                        -2);
            }
            append(document, line.text() + "\n", "", false, 1);
        }
    }

    private static boolean continues(ChatLine before, ChatLine line) {
        return before.sender().equals(line.sender())
                && before.sent() == line.sent()
                && before.time().plus(PAUSE).isAfter(line.time());
    }

    private void append(StyledDocument document, String text, String colour, boolean bold, int larger) {
        SimpleAttributeSet style = new SimpleAttributeSet();
        StyleConstants.setBold(style, bold);
        StyleConstants.setFontSize(style, pane.getFont().getSize() + larger);
        if (!colour.isEmpty()) {
            StyleConstants.setForeground(style, Theme.colour(colour));
        }
        try {
            document.insertString(document.getLength(), text, style);
        } catch (BadLocationException e) {
            throw new IllegalStateException(e);
        }
    }
}
