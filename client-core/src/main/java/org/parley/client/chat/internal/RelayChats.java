package org.parley.client.chat.internal;

import static java.util.stream.Collectors.toList;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.parley.api.Codec;
import org.parley.client.account.Subscription;
import org.parley.client.account.internal.Contacts;
import org.parley.client.account.internal.Directory;
import org.parley.client.account.internal.Observers;
import org.parley.client.account.internal.Session;
import org.parley.client.account.spi.Offline;
import org.parley.client.account.spi.TypedValues;
import org.parley.client.channel.internal.Channel;
import org.parley.client.channel.internal.ChannelFault;
import org.parley.client.channel.internal.Channels;
import org.parley.client.channel.internal.Outbox;
import org.parley.client.channel.internal.OutgoingEntry;
import org.parley.client.channel.internal.VerifiedEntry;
import org.parley.client.chat.Chat;
import org.parley.client.chat.ChatLine;
import org.parley.client.chat.Chats;
import org.parley.client.text.spi.Texts;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.ChannelId;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.pki.Certificate;
import org.parley.wire.spi.pki.Person;

/** {@link Chats} over the relay. */
public final class RelayChats implements Chats {
    public static final String GROUP = "group";

    private static final int VERSION = 1;
    private static final String LINE = "chat/";
    private static final int MAX_LINE = 4000;
    private static final int MAX_TITLE = 200;
    /** Lines are padded to a multiple of this, so that the relay cannot tell "yes" from "no". */
    private static final int PADDING = 128;

    private final Session session;
    private final Directory directory;
    private final Channels channels;
    private final Supplier<List<ChatRoom>> otherRooms;
    private final Predicate<Person> blocked;
    private final Observers<Chat> observers = new Observers<>();
    private final Map<ChannelId, Integer> toldUpTo = new ConcurrentHashMap<>();

    /** {@code otherRooms} are those of friendships and meetings. */
    public RelayChats(
            Session session,
            Directory directory,
            Channels channels,
            Supplier<List<ChatRoom>> otherRooms,
            Predicate<Person> blocked) {
        this.session = session;
        this.directory = directory;
        this.channels = channels;
        this.otherRooms = otherRooms;
        this.blocked = blocked;
    }

    @Override
    public List<Chat> list() {
        return rooms().stream()
                .map(this::describe)
                .sorted(Comparator.comparing((Chat chat) -> chat.lastLine().orElse(Instant.EPOCH))
                        .reversed())
                .collect(toList());
    }

    @Override
    public Chat get(String id) {
        return describe(room(id));
    }

    @Override
    public List<ChatLine> history(String id) {
        ChatRoom room = room(id);
        List<ChatLine> lines = new ArrayList<>();
        room.channels().forEach(channel -> linesIn(channel).forEach(post -> lines.add(line(channel, post))));
        // Within one channel the log's order is the truth, whatever the relay's clock did.
        if (room.channels().size() > 1) {
            lines.sort(Comparator.comparing(ChatLine::time));
        }
        for (Channel channel : room.channels()) {
            outbox(channel).items().stream()
                    .filter(item -> !channel.log().find(me(), item.key()).isPresent())
                    .forEach(item -> lines.add(new ChatLine(
                            session.me(),
                            true,
                            Instant.ofEpochMilli(item.content().number("written")),
                            item.content().text("text"),
                            false)));
        }
        return lines;
    }

    @Override
    public boolean send(String id, String typed) {
        String text = Texts.tidy(typed);
        Texts.require(!text.isEmpty(), "chat.empty");
        Texts.require(text.length() <= MAX_LINE, "chat.long", MAX_LINE);
        boolean online = Offline.tolerating(channels::refresh);
        ChatRoom room = room(id);
        Channel channel = room.writeTo()
                .orElseThrow(() -> Texts.refusal(
                        room.kind() == Chat.Kind.FRIEND ? "chat.no-friend" : "chat.no-member", room.id()));
        outbox(channel)
                .add(
                        LINE + Bytes.random(12).hex(),
                        new Fields()
                                .put("text", text)
                                .put("written", session.clock().millis()));
        boolean sent = online
                && Offline.tolerating(() -> deliver(channel))
                && outbox(channel).items().isEmpty();
        observers.publish(describe(room));
        return sent;
    }

    @Override
    public void markRead(String id) {
        ChatRoom room = room(id);
        if (describe(room).unread() > 0) {
            room.channels()
                    .forEach(channel -> session.vault()
                            .tryUpdate(
                                    readMark(channel),
                                    before -> new Fields()
                                            .put("upTo", channel.log().head())));
            observers.publish(describe(room));
        }
    }

    @Override
    public Chat startGroup(String typed, List<String> emails) {
        String title = Texts.tidy(typed);
        Texts.require(!title.isEmpty(), "title.missing");
        Texts.require(title.length() <= MAX_TITLE, "title.long", MAX_TITLE);
        List<Certificate> others = emails.stream()
                .map(TypedValues::email)
                .distinct()
                .filter(email -> !email.equals(session.person().email()))
                .map(directory::registered)
                .collect(toList());
        Texts.require(!others.isEmpty(), "group.alone");
        return changed(
                channels.open(Fields.version(VERSION).put("kind", GROUP).put("title", title), Bytes.EMPTY, others));
    }

    @Override
    public Chat add(String id, String email) {
        Channel group = ownGroup(id);
        Certificate newcomer = directory.registered(TypedValues.email(email));
        group.members()
                .admit(
                        OutgoingEntry.action(new Fields()),
                        List.of(newcomer),
                        log -> !log.hasMember(newcomer.person().id()));
        return changed(group);
    }

    @Override
    public Chat remove(String id, String typed) {
        Channel group = ownGroup(id);
        Email email = TypedValues.email(typed);
        List<UserId> leaving = group.log().members().stream()
                .filter(member -> member.email().equals(email) && !member.id().equals(me()))
                .map(Person::id)
                .collect(toList());
        Texts.require(!leaving.isEmpty(), "group.stranger", email);
        group.members().remove(OutgoingEntry.action(new Fields()), leaving, log -> true);
        return changed(group);
    }

    @Override
    public void leave(String id) {
        channels.refresh();
        Channel group = channels.find(GROUP, id);
        group.members().leave(OutgoingEntry.action(new Fields()));
        changed(group);
    }

    @Override
    public Subscription watch(Consumer<Chat> listener) {
        return observers.add(listener);
    }

    public static boolean isLine(VerifiedEntry post) {
        return post.key().startsWith(LINE);
    }

    /** Sends what was written offline, and passes on what has come. */
    public void visit(Channel channel) {
        deliver(channel);
        int head = channel.log().head();
        if (observers.hasListeners() && !Integer.valueOf(head).equals(toldUpTo.put(channel.id(), head))) {
            rooms().stream()
                    .filter(room -> room.channels().contains(channel))
                    .map(this::describe)
                    .forEach(observers::publish);
        }
    }

    /** A line that can no longer be sent stays in the history as unsent, so that its words are not lost. */
    private void deliver(Channel channel) {
        Outbox outbox = outbox(channel);
        for (Outbox.Item item : outbox.items()) {
            if (channel.log().hasMember(me()) && !channel.fault().isPresent()) {
                Bytes text = Bytes.utf8(item.content().text("text"));
                Bytes padded = Bytes.of(Codec.text((text.length() / PADDING + 1) * PADDING)
                        .encode(item.content().text("text")));
                channel.appendIf(
                                new OutgoingEntry(
                                        item.key(),
                                        new Fields().put("text", padded).encode(),
                                        Bytes.EMPTY),
                                log -> log.hasMember(me()))
                        .ifPresent(sent -> outbox.remove(item));
            }
        }
    }

    private ChatLine line(Channel channel, VerifiedEntry post) {
        String text;
        try {
            byte[] padded = channel.fields(post).bytes("text").toArray();
            text = Codec.text(Math.max(0, padded.length - Integer.BYTES)).decode(padded);
        } catch (ChannelFault | Refusal | IllegalArgumentException e) {
            text = Texts.get("chat.unreadable");
        }
        return new ChatLine(directory.shown(post.sender()), post.sender().id().equals(me()), post.time(), text, true);
    }

    private List<VerifiedEntry> linesIn(Channel channel) {
        return channel.log().posts().stream()
                .filter(post -> isLine(post) && !blocked.test(post.sender()))
                .collect(toList());
    }

    private Chat describe(ChatRoom room) {
        int unread = 0;
        Optional<Instant> last = Optional.empty();
        for (Channel channel : room.channels()) {
            List<VerifiedEntry> lines = linesIn(channel);
            if (!lines.isEmpty()) {
                long read = session.vault()
                        .record(readMark(channel))
                        .map(mark -> mark.number("upTo"))
                        .orElse(0L);
                unread += (int) lines.stream()
                        .filter(post ->
                                post.sequence() > read && !post.sender().id().equals(me()))
                        .count();
                Instant time = lines.get(lines.size() - 1).time();
                last = Optional.of(last.filter(time::isBefore).orElse(time));
            }
        }
        return new Chat(
                room.id(),
                room.kind(),
                room.title(),
                room.members().stream().map(directory::shown).collect(toList()),
                unread,
                last,
                room.writeTo().isPresent(),
                room.kind() == Chat.Kind.GROUP
                        && room.writeTo()
                                .filter(group -> group.log().owner().id().equals(me()))
                                .isPresent());
    }

    private Chat changed(Channel group) {
        Chat chat = describe(groupIn(group));
        observers.publish(chat);
        return chat;
    }

    private List<ChatRoom> rooms() {
        List<ChatRoom> rooms = new ArrayList<>(otherRooms.get());
        channels.ofKind(GROUP)
                .forEach(channel -> channels.ifReadable(channel, this::groupIn).ifPresent(rooms::add));
        return rooms;
    }

    private ChatRoom groupIn(Channel channel) {
        return ChatRoom.of(
                channel,
                Chat.Kind.GROUP,
                channel.opening().requireVersion("group format", VERSION).text("title"),
                me());
    }

    private ChatRoom room(String id) {
        boolean friend = id.contains("@");
        String wanted = friend ? TypedValues.email(id).address() : id.trim().toLowerCase(Locale.ROOT);
        List<ChatRoom> matches = rooms().stream()
                .filter(room -> friend
                        ? room.id().equals(wanted)
                        : room.kind() != Chat.Kind.FRIEND
                                && wanted.length() >= Channels.MIN_PREFIX
                                && room.id().startsWith(wanted))
                .collect(toList());
        Texts.require(matches.size() == 1, friend ? "chat.no-friend" : "chat.unknown", wanted);
        return matches.get(0);
    }

    private Channel ownGroup(String id) {
        channels.refresh();
        Channel group = channels.find(GROUP, id);
        Texts.require(
                group.log().owner().id().equals(me()) && group.log().hasMember(me()),
                "group.owner",
                Contacts.of(group.log().owner()));
        return group;
    }

    private Outbox outbox(Channel channel) {
        return new Outbox(session.vault(), channel.id(), "chat");
    }

    private static String readMark(Channel channel) {
        return "read/" + channel.id();
    }

    private UserId me() {
        return session.person().id();
    }
}
