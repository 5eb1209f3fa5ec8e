package org.parley.cli.internal.user;

import static org.parley.cli.internal.terminal.Wording.EXAMPLE;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.parley.cli.internal.terminal.JsonOption;
import org.parley.cli.internal.terminal.Wording;
import org.parley.client.account.spi.Offline;
import org.parley.client.friends.Friend;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "friends",
        description = "Ask, accept, verify and block people.",
        footer = EXAMPLE + "friends add ben@example.org")
public final class FriendsCommand extends Subcommand {
    @Command(
            description = "List friends and requests, who is online, and whose keys have changed.",
            footer = EXAMPLE + "friends list")
    void list(@Mixin JsonOption json) {
        look(client -> {
            Offline.tolerating(client.friends()::check);
            List<Friend> friends = client.friends().list();
            json.print(terminal(), friends.stream().map(FriendsCommand::json).toList(), () -> {
                terminal()
                        .table(friends.stream()
                                .map(friend -> List.of(friend.contact().toString(), summary(friend)))
                                .toList());
                if (friends.isEmpty()) {
                    terminal().say("You have no friends here yet. Ask someone with `parley friends add EMAIL`.");
                }
            });
        });
    }

    @Command(description = "Ask someone to be your friend.", footer = EXAMPLE + "friends add ben@example.org")
    void add(@Parameters(paramLabel = "EMAIL") String email) {
        change(client -> terminal().say(news(client.friends().add(email))));
    }

    @Command(
            description = "Accept a request, or a friend's new keys.",
            footer = EXAMPLE + "friends accept ben@example.org")
    void accept(@Parameters(paramLabel = "EMAIL") String email) {
        change(client -> terminal().say(news(client.friends().accept(email))));
    }

    @Command(
            description = "End a friendship, turn a request down, or lift a block.",
            footer = EXAMPLE + "friends remove ben@example.org")
    void remove(@Parameters(paramLabel = "EMAIL") String email) {
        change(client -> client.friends().remove(email));
    }

    @Command(
            description = "Hide someone's requests, messages and invitations. They are not told.",
            footer = EXAMPLE + "friends block ben@example.org")
    void block(@Parameters(paramLabel = "EMAIL") String email) {
        change(client -> client.friends().block(email));
    }

    @Command(
            description =
                    "Show your safety number with someone. Give the NUMBER that they read out to mark them verified.",
            footer = EXAMPLE + "friends verify ben@example.org")
    void verify(
            @Parameters(index = "0", paramLabel = "EMAIL") String email,
            @Parameters(index = "1..*", paramLabel = "NUMBER") @Nullable List<String> digits,
            @Mixin JsonOption json) {
        look(client -> {
            Offline.tolerating(client.friends()::check);
            if (digits != null) {
                client.friends().verify(email, String.join(" ", digits));
            }
            String number = client.friends().safetyNumber(email);
            json.print(
                    terminal(), Map.of("safetyNumber", number), () -> terminal().print(number));
            terminal()
                    .say(
                            digits != null
                                    ? "Verified."
                                    : "Compare it in person or on a call, then: parley friends verify " + email
                                            + " NUMBER");
        });
    }

    static String news(Friend friend) {
        return friend.contact() + ": " + summary(friend);
    }

    private static String summary(Friend friend) {
        String status = switch (friend.status()) {
            case ASKS ->
                "asks to be your friend; `parley friends accept "
                        + friend.contact().email() + "`";
            case ASKED -> "has yet to accept";
            case FRIEND -> "friend, " + (friend.online() ? "online" : "offline");
            case BLOCKED -> "blocked";
        };
        return status
                + (friend.verified() ? ", verified" : "")
                + (friend.contact().confirmed() || friend.status() == Friend.Status.BLOCKED
                        ? ""
                        : ", address not confirmed")
                + (friend.keyChanged()
                        ? ". WARNING: their keys have changed. Compare safety numbers with `parley friends verify`, then accept"
                        : "");
    }

    private static Map<String, Object> json(Friend friend) {
        return new TreeMap<>(Map.of(
                "name",
                friend.contact().name(),
                "email",
                friend.contact().email(),
                "status",
                Wording.spelling(friend.status()),
                "confirmed",
                friend.contact().confirmed(),
                "online",
                friend.online(),
                "verified",
                friend.verified(),
                "keyChanged",
                friend.keyChanged()));
    }
}
