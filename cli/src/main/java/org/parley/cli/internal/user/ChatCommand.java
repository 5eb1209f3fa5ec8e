package org.parley.cli.internal.user;

import static org.parley.cli.internal.terminal.Wording.EXAMPLE;

import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.parley.cli.internal.terminal.JsonOption;
import org.parley.cli.internal.terminal.PeopleOptions;
import org.parley.cli.internal.terminal.Wording;
import org.parley.client.chat.Chat;
import org.parley.client.chat.ChatLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "chat",
        description = "Chat with a friend, a group or a meeting, end-to-end encrypted.",
        footer = EXAMPLE + "chat send ben@example.org 'See you there'")
public final class ChatCommand extends Subcommand {
    private static final String CHAT = "A friend's address, or a group's or meeting's id.";
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm", Locale.ROOT).withZone(ZoneId.systemDefault());

    @Command(description = "List your chats, with how many lines are unread.", footer = EXAMPLE + "chat list")
    void list(@Mixin JsonOption json) {
        look(client -> {
            List<Chat> chats = client.chats().list();
            json.print(
                    terminal(),
                    chats.stream().map(ChatCommand::json).toList(),
                    () -> terminal()
                            .table(chats.stream()
                                    .map(chat -> List.of(
                                            shortId(chat),
                                            Wording.spelling(chat.kind()),
                                            chat.title(),
                                            chat.unread() == 0 ? "" : chat.unread() + " unread"))
                                    .toList()));
        });
    }

    @Command(
            description = "Show a chat's history, and mark it as read.",
            footer = EXAMPLE + "chat show ben@example.org --last 20")
    void show(
            @Parameters(paramLabel = "CHAT", description = CHAT) String id,
            @Option(names = "--last", paramLabel = "N", description = "Only the last N lines.") @Nullable Integer last,
            @Mixin JsonOption json) {
        look(client -> {
            List<ChatLine> all = client.chats().history(id);
            List<ChatLine> lines =
                    all.subList(last == null ? 0 : Math.max(0, all.size() - Math.max(0, last)), all.size());
            json.print(terminal(), lines.stream().map(ChatCommand::json).toList(), () -> lines.forEach(this::print));
            client.chats().markRead(id);
        });
    }

    @Command(
            description = "Send a line. Offline, it is kept for the next sync.",
            footer = EXAMPLE + "chat send ben@example.org 'See you there'")
    void send(
            @Parameters(index = "0", paramLabel = "CHAT", description = CHAT) String id,
            @Parameters(index = "1..*", arity = "1..*", paramLabel = "TEXT") List<String> words) {
        change(client -> {
            if (!client.chats().send(id, String.join(" ", words))) {
                terminal().say("Your message is kept until `parley sync` can send it.");
            }
        });
    }

    @Command(
            description = "Start a group, and print its id.",
            footer = EXAMPLE + "chat group --title Rowers --with ben@example.org cleo@example.org")
    void group(
            @Option(names = "--title", required = true, paramLabel = "T") String title,
            @Option(names = "--with", required = true, arity = "1..*", paramLabel = "EMAIL") List<String> with,
            @Mixin JsonOption json) {
        change(client -> {
            String id = client.chats()
                    .startGroup(title, PeopleOptions.addresses(with))
                    .id();
            json.print(terminal(), Map.of("id", id), () -> terminal().print(id));
        });
    }

    @Command(
            description = "Add someone to a group that you started. They can read its history.",
            footer = EXAMPLE + "chat add 3fa09c1d cleo@example.org")
    void add(
            @Parameters(index = "0", paramLabel = "GROUP") String id,
            @Parameters(index = "1", paramLabel = "EMAIL") String email) {
        change(client -> client.chats().add(id, email));
    }

    @Command(
            description = "Remove someone from a group that you started.",
            footer = EXAMPLE + "chat remove 3fa09c1d cleo@example.org")
    void remove(
            @Parameters(index = "0", paramLabel = "GROUP") String id,
            @Parameters(index = "1", paramLabel = "EMAIL") String email) {
        change(client -> client.chats().remove(id, email));
    }

    @Command(description = "Leave a group.", footer = EXAMPLE + "chat leave 3fa09c1d")
    void leave(@Parameters(paramLabel = "GROUP") String id) {
        change(client -> client.chats().leave(id));
    }

    static String news(Chat chat) {
        return "Chat " + chat.title() + ": " + chat.unread() + " unread; `parley chat show " + shortId(chat) + "`";
    }

    /** Further lines are indented, so that none can pass for another person's message. */
    private void print(ChatLine line) {
        List<String> parts = line.text().lines().toList();
        terminal()
                .print(TIME.format(line.time()) + "  " + line.sender() + (line.sent() ? "" : " (unsent)") + ": "
                        + parts.stream().findFirst().orElse(""));
        parts.stream().skip(1).forEach(part -> terminal().print("    | " + part));
    }

    private static String shortId(Chat chat) {
        return chat.kind() == Chat.Kind.FRIEND ? chat.id() : Wording.shortId(chat.id());
    }

    private static Map<String, Object> json(Chat chat) {
        return new TreeMap<>(Map.of(
                "id",
                chat.id(),
                "kind",
                Wording.spelling(chat.kind()),
                "title",
                chat.title(),
                "members",
                Wording.emails(chat.members()),
                "unread",
                chat.unread()));
    }

    private static Map<String, Object> json(ChatLine line) {
        return new TreeMap<>(Map.of(
                "from",
                line.sender().email(),
                "time",
                line.time().toString(),
                "text",
                line.text(),
                "sent",
                line.sent()));
    }
}
