package org.parley.desktop.internal.people;

import static java.util.Objects.requireNonNull;

import com.formdev.flatlaf.FlatLaf;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.swing.JTextArea;
import javax.swing.text.Document;
import org.jspecify.annotations.Nullable;
import org.parley.app.spi.AppModel;
import org.parley.app.spi.Words;
import org.parley.client.chat.Chat;
import org.parley.desktop.internal.kit.Controls;
import org.parley.desktop.internal.kit.ListAndDetail;
import org.parley.desktop.internal.kit.Region;
import org.parley.desktop.internal.kit.Row;
import org.parley.desktop.internal.kit.WindowContent;

/** Chats with friends, groups and meetings. */
public final class ChatsView extends ListAndDetail {
    private final WindowContent stage;
    private final AppModel model;
    private final Map<String, Document> drafts = new HashMap<>();
    private @Nullable ChatPane page;

    public ChatsView(WindowContent stage, AppModel model) {
        super("tab.chats");
        this.stage = stage;
        this.model = model;
        offer(Controls.primary("group.new", () -> Groups.start(stage, model, this::choose)));
    }

    @Override
    protected List<Row> rows() {
        return model.chats().stream()
                .map(chat ->
                        new Row(chat.id(), chat.title(), Words.status(chat), chat.unread() > 0 ? "link" : "muted", ""))
                .toList();
    }

    private Document draftFor(String id) {
        String name = "chat/" + id;
        JTextArea text = new JTextArea(String.join("", model.unsent().recall(name)));
        model.unsent().follow(name, () -> text.getText().isEmpty() ? List.of() : List.of(text.getText()));
        return text.getDocument();
    }

    @Override
    protected void present(String id, Region region) {
        Optional<Chat> chat =
                model.chats().stream().filter(each -> each.id().equals(id)).findFirst();
        if (chat.isEmpty()) {
            String hint = model.isLoading() ? "loading" : "chats.none";
            region.show(hint, () -> Controls.hint(hint));
            return;
        }
        region.show(List.of(id, FlatLaf.isLafDark()), () -> {
            if (page != null) {
                page.release();
            }
            page = new ChatPane(stage, model, id, drafts.computeIfAbsent(id, this::draftFor));
            return page;
        });
        requireNonNull(page).update(chat.get());
    }
}
