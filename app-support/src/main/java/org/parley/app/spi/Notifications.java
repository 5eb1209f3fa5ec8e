package org.parley.app.spi;

import static java.util.stream.Collectors.toList;
import static org.parley.app.spi.Words.tr;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.parley.client.account.Contact;
import org.parley.client.chat.Chat;
import org.parley.client.friends.Friend;
import org.parley.client.meeting.Meeting;
import org.parley.client.run.RunStatus;

/** Finds what is worth a notification in each change of the model. */
public final class Notifications {
    /** What an item's id names. More may be added. */
    public enum Subject {
        MEETING,
        FRIEND,
        CHAT,
        ACCOUNT,
        RUN
    }

    /** Something to tell the user. The title is someone's own words. */
    public record Item(Subject subject, String id, String title, String text) {
        @Override
        public String toString() {
            return "Item[" + subject + "]";
        }
    }

    /** It is announced when it first appears, and again whenever its count rises. */
    private record Counted(Item item, int count) {}

    private final AppModel model;
    private final Map<String, Integer> known = new TreeMap<>();

    /** What is there already is not news. */
    public Notifications(AppModel model) {
        this.model = model;
        update();
    }

    /** Goes on from {@link #told}, so that what an earlier process fetched but did not announce is still news. */
    public Notifications(AppModel model, List<String> told) {
        this.model = model;
        told.stream().map(line -> line.split(" ", 2)).forEach(parts -> known.put(parts[1], Integer.valueOf(parts[0])));
    }

    /** What is new since the last call. */
    public List<Item> update() {
        Map<String, Counted> now = items();
        List<Item> fresh = now.entrySet().stream()
                .filter(entry -> entry.getValue().count() > known.getOrDefault(entry.getKey(), 0))
                .map(entry -> entry.getValue().item())
                .collect(toList());
        known.clear();
        now.forEach((key, counted) -> known.put(key, counted.count()));
        return fresh;
    }

    /** All that still holds, new or not. */
    public List<Item> current() {
        return items().values().stream().map(Counted::item).collect(toList());
    }

    /** What has been announced, as lines to keep. */
    public List<String> told() {
        return known.entrySet().stream()
                .map(entry -> entry.getValue() + " " + entry.getKey())
                .collect(toList());
    }

    private Map<String, Counted> items() {
        Map<String, Counted> items = new LinkedHashMap<>();
        if (model.isRevoked()) {
            items.put("revoked", once(Subject.ACCOUNT, "", tr("revoked"), tr("revoked.news", model.server())));
        }
        for (Meeting meeting : model.meetings()) {
            String title = meeting.details().title();
            if (AppModel.needsMe(meeting)) {
                items.put(
                        meeting.id()
                                + meeting.task()
                                + meeting.reminded().map(Instant::toString).orElse(""),
                        once(Subject.MEETING, meeting.id(), title, Words.of("task", meeting.task())));
            } else if (meeting.state() != Meeting.State.OPEN && meeting.state() != Meeting.State.FINISHING) {
                // A meeting that is moved is news again.
                boolean movable = !meeting.tied().isEmpty() || meeting.method().fallbacks() > 0;
                items.put(
                        meeting.id()
                                + meeting.state()
                                + (movable && meeting.state() == Meeting.State.DECIDED
                                        ? meeting.winners().get(0).start()
                                        : ""),
                        once(Subject.MEETING, meeting.id(), title, Words.of("state", meeting.state())));
            }
        }
        for (RunStatus run : model.runs().all()) {
            if (RunFeed.needsMe(run) || run.state().hasEnded()) {
                RunPresenter presenter = new RunPresenter(run);
                items.put(
                        run.id() + run.state().hasEnded(),
                        once(Subject.RUN, run.id(), presenter.title(), presenter.summary()));
            }
        }
        for (Friend friend : model.friends()) {
            if (AppModel.needsMe(friend)) {
                String key = friend.keyChanged() ? "friend.changed" : "friend.asks";
                Contact who = friend.contact();
                items.put(key + who.email(), once(Subject.FRIEND, who.email(), who.name(), tr(key)));
            }
        }
        // A line's words stay out of notifications, which systems log and show on locked screens.
        for (Chat chat : model.chats()) {
            if (chat.unread() > 0) {
                Item item = new Item(Subject.CHAT, chat.id(), chat.title(), tr("chat.unread", chat.unread()));
                items.put(chat.id(), new Counted(item, chat.unread()));
            }
        }
        return items;
    }

    private static Counted once(Subject subject, String id, String title, String text) {
        return new Counted(new Item(subject, id, title, text), 1);
    }
}
