package org.parley.desktop.internal.people;

import static org.parley.app.spi.Words.tr;

import com.formdev.flatlaf.FlatClientProperties;
import com.formdev.flatlaf.util.UIScale;
import java.awt.BorderLayout;
import java.awt.Window;
import java.awt.event.FocusAdapter;
import java.awt.event.FocusEvent;
import java.util.List;
import javax.swing.JComponent;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JTextArea;
import javax.swing.KeyStroke;
import javax.swing.SwingUtilities;
import javax.swing.text.Document;
import javax.swing.text.PlainDocument;
import org.parley.app.spi.AppModel;
import org.parley.app.spi.Words;
import org.parley.client.account.Contact;
import org.parley.client.chat.Chat;
import org.parley.desktop.internal.kit.Controls;
import org.parley.desktop.internal.kit.Feedback;
import org.parley.desktop.internal.kit.Paragraph;
import org.parley.desktop.internal.kit.Region;
import org.parley.desktop.internal.kit.WindowContent;

/** One conversation, and the field to add to it. */
final class ChatPane extends JPanel {
    private final WindowContent stage;
    private final AppModel model;
    private final String id;
    private final Region header = new Region();
    private final Transcript transcript = new Transcript();
    private final JTextArea message = Controls.named(Controls.area(2), "chat.message");
    private final JPanel composer = Controls.spread(new JScrollPane(message));
    private final Paragraph ended = Controls.text(tr("chat.ended"), "muted");
    private final Feedback feedback = new Feedback();
    private List<Chat> loadedFor = List.of();
    private boolean loading;

    ChatPane(WindowContent stage, AppModel model, String id, Document draft) {
        super(new BorderLayout(0, UIScale.scale(10)));
        this.stage = stage;
        this.model = model;
        this.id = id;
        message.setDocument(draft);
        message.putClientProperty(FlatClientProperties.PLACEHOLDER_TEXT, tr("chat.message"));
        Controls.bind(message, WHEN_FOCUSED, KeyStroke.getKeyStroke("ENTER"), this::send);
        Controls.bind(
                message, WHEN_FOCUSED, KeyStroke.getKeyStroke("shift ENTER"), () -> message.replaceSelection("\n"));
        composer.add(Controls.primary("chat.send", this::send));
        Controls.padded(this, 20, 28, 16, 28);
        add(header, BorderLayout.NORTH);
        add(transcript);
        add(Controls.column(4, feedback, ended, composer), BorderLayout.SOUTH);
        FocusAdapter reading = new FocusAdapter() {
            @Override
            public void focusGained(FocusEvent event) {
                markRead();
            }
        };
        Controls.tree(this).forEach(part -> part.addFocusListener(reading));
    }

    /** The draft outlives this page, and would keep it and its lines alive. */
    void release() {
        message.setDocument(new PlainDocument());
    }

    void update(Chat chat) {
        header.show(List.of(chat.title(), chat.members(), chat.writable()), () -> header(chat));
        composer.setVisible(chat.writable());
        ended.setVisible(!chat.writable());
        load();
        Window window = SwingUtilities.getWindowAncestor(this);
        if (chat.unread() > 0 && isShowing() && window.isFocused()) {
            markRead();
        }
    }

    /** A line's delivery changes no {@link Chat} value, so each new list of chats counts as a change. */
    @SuppressWarnings("ReferenceEquality")
    private void load() {
        if (loading || loadedFor == model.chats()) {
            return;
        }
        loading = true;
        loadedFor = model.chats();
        model.read(client -> client.chats().history(id))
                .start(
                        lines -> {
                            loading = false;
                            transcript.setLines(lines);
                            if (isShowing()) {
                                load();
                            }
                        },
                        failure -> {
                            loading = false;
                            feedback.error(Words.explain(failure));
                        });
    }

    private void markRead() {
        model.read(client -> {
                    client.chats().markRead(id);
                    return true;
                })
                .start(done -> {}, failure -> feedback.error(Words.explain(failure)));
    }

    private JComponent header(Chat chat) {
        String about = chat.kind() == Chat.Kind.FRIEND
                ? chat.id()
                : Words.few(chat.members().stream().map(Contact::name).toList());
        JPanel names = Controls.column(2, Controls.label(chat.title(), "title"), Controls.text(about, "muted"));
        return chat.kind() == Chat.Kind.GROUP && chat.writable()
                ? Controls.spread(names, Controls.button("group.members", () -> Groups.manage(stage, model, chat)))
                : names;
    }

    private void send() {
        String text = message.getText();
        if (text.isBlank()) {
            return;
        }
        message.setText("");
        feedback.say("");
        model.change(client -> client.chats().send(id, text)).start(sent -> {}, failure -> {
            message.insert(text, 0);
            feedback.error(Words.explain(failure));
        });
    }
}
