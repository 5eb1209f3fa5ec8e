package org.parley.desktop.internal.model;

import static org.parley.desktop.internal.kit.Words.tr;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import org.parley.client.friends.Friend;
import org.parley.client.meeting.Meeting;
import org.parley.desktop.internal.kit.Words;

/** Finds what is worth a notification in each change of the model. */
public final class News {
    private final Model model;
    private final BiConsumer<String, String> announce;
    private Map<String, Item> known;

    /** It is announced when it first appears, and again whenever its count rises. */
    private record Item(String title, String text, int count) {}

    /** {@code announce} gets a title and a text. What is there already is not news. */
    public News(Model model, BiConsumer<String, String> announce) {
        this.model = model;
        this.announce = announce;
        known = items(model);
    }

    public void update() {
        Map<String, Item> now = items(model);
        now.forEach((key, item) -> {
            Item before = known.get(key);
            if (before == null || item.count() > before.count()) {
                announce.accept(item.title(), item.text());
            }
        });
        known = now;
    }

    private static Map<String, Item> items(Model model) {
        Map<String, Item> items = new LinkedHashMap<>();
        for (Meeting meeting : model.meetings()) {
            String title = meeting.details().title();
            if (Model.needsMe(meeting)) {
                items.put(
                        meeting.id() + meeting.task() + meeting.reminded(),
                        new Item(title, Words.of("task", meeting.task()), 1));
            } else if (meeting.state() != Meeting.State.OPEN && meeting.state() != Meeting.State.FINISHING) {
                items.put(meeting.id() + meeting.state(), new Item(title, Words.of("state", meeting.state()), 1));
            }
        }
        for (Friend friend : model.friends()) {
            if (friend.keyChanged() || friend.status() == Friend.Status.ASKS) {
                String key = friend.keyChanged() ? "friend.changed" : "friend.asks";
                items.put(
                        key + friend.contact().email(),
                        new Item(friend.contact().name(), tr(key), 1));
            }
        }
        // A line's words stay out of notifications, which systems log and show on locked screens.
        model.chats().stream()
                .filter(chat -> chat.unread() > 0)
                .forEach(chat ->
                        items.put(chat.id(), new Item(chat.title(), tr("chat.unread", chat.unread()), chat.unread())));
        return items;
    }
}
