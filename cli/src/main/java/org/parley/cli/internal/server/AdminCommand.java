package org.parley.cli.internal.server;

import static java.util.stream.Collectors.joining;
import static org.parley.cli.internal.terminal.Wording.EXAMPLE;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.parley.api.BadInputException;
import org.parley.cli.internal.terminal.JsonOption;
import org.parley.cli.internal.terminal.UserFiles;
import org.parley.cli.internal.terminal.Wording;
import org.parley.cli.internal.user.Subcommand;
import org.parley.client.account.spi.TypedValues;
import org.parley.keyserver.spi.KeyserverAdmin;
import org.parley.relay.spi.RelayAdmin;
import org.parley.relay.spi.StoreLocation;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.Link;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.pki.Person;
import org.parley.wire.spi.pki.RelayId;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "admin",
        description =
                "Look after a server's accounts and data. Give the server's --data or --config. Only restoring and moving need it stopped.",
        footer = EXAMPLE + "admin list --data servers")
public final class AdminCommand extends Subcommand {
    private static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("uuuuMMdd-HHmmss").withZone(ZoneOffset.UTC);

    private final Clock clock = Clock.systemUTC();

    @Command(
            description = "List the accounts, and the addresses that are revoked or readmitted.",
            footer = EXAMPLE + "admin list --data servers")
    void list(@Mixin DataOptions data, @Mixin JsonOption json) {
        try (KeyserverAdmin keyserver = keyserver(data)) {
            List<KeyserverAdmin.Member> members = keyserver.members();
            List<String> held = keyserver.held().stream().map(Email::address).toList();
            json.print(
                    terminal(),
                    new TreeMap<>(Map.of(
                            "accounts", members.stream().map(AdminCommand::json).toList(), "held", held)),
                    () -> {
                        terminal()
                                .table(members.stream()
                                        .map(member -> List.of(
                                                member.person().email().address(),
                                                member.person().name(),
                                                member.person().confirmed() ? "confirmed" : "unconfirmed",
                                                LocalDate.ofInstant(member.registered(), ZoneOffset.UTC)
                                                        .toString(),
                                                member.person().id().toString()))
                                        .toList());
                        held.forEach(email -> terminal().print(email + "  revoked, or yet to register again"));
                        terminal().say("Accounts: " + members.size() + ".");
                    });
        }
    }

    @Command(
            description = "End an account. Its connections are cut within a minute, and its address stays blocked.",
            footer = EXAMPLE + "admin revoke --data servers ben@example.org")
    void revoke(
            @Mixin DataOptions data,
            @Parameters(paramLabel = "EMAIL", description = "Or the account's id, as `usage` shows it.") String typed) {
        if (typed.matches("\\p{XDigit}{" + 2 * UserId.LENGTH + "}")) {
            try (KeyserverAdmin keyserver = keyserver(data)) {
                confirm("End the account " + typed + " for good?");
                keyserver.revoke(new UserId(Bytes.fromHex(typed)));
                terminal().say("Revoked " + typed + ".");
            }
            return;
        }
        Email email = TypedValues.email(typed);
        try (KeyserverAdmin keyserver = keyserver(data)) {
            confirm("End the account of " + email + " for good?");
            keyserver.revoke(email);
            terminal().say("Revoked " + email + ". `parley admin readmit` lets them register again.");
        }
    }

    @Command(
            description =
                    "Let someone who has lost their device, or was revoked, register again. Ends their old account and prints a link for them.",
            footer = EXAMPLE + "admin readmit --data servers ben@example.org")
    void readmit(@Mixin DataOptions data, @Parameters(paramLabel = "EMAIL") String typed) {
        Email email = TypedValues.email(typed);
        try (KeyserverAdmin keyserver = keyserver(data)) {
            confirm("End the account of " + email + " for good, and let them make a new one?");
            Link link = keyserver.readmit(email);
            terminal().print(keyserver.webUrl().map(link::textAt).orElseGet(link::text));
            terminal()
                    .say("This link registers " + email + " once, within " + KeyserverAdmin.READMISSION_LIFE.toDays()
                            + " days. They start afresh, and their friends are told of the new keys.");
        }
    }

    @Command(
            description = "Replace the secret in server.link and web.link. Accounts and meetings' links stay valid.",
            footer = EXAMPLE + "admin rotate --data servers")
    void rotate(
            @Mixin DataOptions data,
            @Option(
                            names = "--relays",
                            description =
                                    "Replace that in relay.link instead. Every relay needs the new link to renew its certificate.")
                    boolean relays) {
        DataLayout layout = DataLayout.foundIn(data.folder);
        if (relays && layout.hasBoth()) {
            throw new BadInputException("`parley serve` enrols its relay by itself, and hands out no link for relays.");
        }
        try (KeyserverAdmin keyserver = keyserver(data)) {
            if (relays) {
                UserFiles.writeLink(layout.relayLink(), keyserver.rotateEnrolmentSecret());
            } else {
                layout.writeLinksForUsers(keyserver.rotateJoinSecret(), keyserver.webUrl());
            }
            String file = relays
                    ? layout.relayLink().toString()
                    : layout.serverLink()
                            + keyserver
                                    .webUrl()
                                    .map(url -> " and " + layout.webLink())
                                    .orElse("");
            terminal().say("The new link is in " + file + ". The old one no longer registers anyone.");
        }
    }

    @Command(
            description = "List the relays that have enrolled, by the id that each logs when it starts.",
            footer = EXAMPLE + "admin relays --data keys")
    void relays(@Mixin DataOptions data, @Mixin JsonOption json) {
        try (KeyserverAdmin keyserver = keyserver(data)) {
            List<RelayId> relays = keyserver.relays();
            json.print(
                    terminal(),
                    Map.of(
                            "relays",
                            relays.stream()
                                    .map(relay -> new TreeMap<>(
                                            Map.of("id", relay.toString(), "revoked", keyserver.isRevoked(relay))))
                                    .toList()),
                    () -> relays.forEach(
                            relay -> terminal().print(relay + (keyserver.isRevoked(relay) ? "  revoked" : ""))));
        }
    }

    @Command(
            name = "revoke-relay",
            description = "End the certificate of a relay whose key may be in other hands, and replace relay.link.",
            footer = EXAMPLE + "admin revoke-relay --data keys 5f0c1e9ab27d4c03886e01f4d9b3a7c2")
    void revokeRelay(
            @Mixin DataOptions data,
            @Option(
                            names = "--unlisted",
                            description = "Take an id that `relays` lacks, as after a restore or `rotate --relays`.")
                    boolean unlisted,
            @Parameters(paramLabel = "ID", description = "As `relays` and the relay's log show it.") String typed) {
        if (!typed.matches("\\p{XDigit}{" + 2 * RelayId.LENGTH + "}")) {
            throw new BadInputException("A relay's id has " + 2 * RelayId.LENGTH
                    + " hexadecimal digits. `parley admin relays` lists them.");
        }
        RelayId relay = new RelayId(Bytes.fromHex(typed.toLowerCase(Locale.ROOT)));
        DataLayout layout = DataLayout.foundIn(data.folder);
        try (KeyserverAdmin keyserver = keyserver(data)) {
            if (!unlisted && !keyserver.relays().contains(relay)) {
                throw new BadInputException(
                        "No relay " + relay + " has enrolled here. If its log shows that id, add --unlisted.");
            }
            confirm("Revoke the relay " + relay + " for good?");
            Link link = keyserver.revoke(relay);
            if (layout.hasBoth()) {
                terminal().say("Revoked " + relay + ". Restart `parley serve`, which gives its relay a new key.");
            } else {
                UserFiles.writeLink(layout.relayLink(), link);
                terminal()
                        .say("Revoked " + relay + ". To give it a new key, start it with the new " + layout.relayLink()
                                + ".");
            }
        }
    }

    @Command(
            description =
                    "Show what the relay stores, and for whom. Without the keyserver's data, accounts are shown by id.",
            footer = EXAMPLE + "admin usage --data servers")
    void usage(@Mixin DataOptions data, @Mixin MongoOptions mongo, @Mixin JsonOption json) {
        RelayAdmin.Usage usage = RelayAdmin.usage(relay(data, mongo));
        Map<UserId, String> emails = new HashMap<>();
        if (KeyserverAdmin.isIn(DataLayout.foundIn(data.folder).keyserver())) {
            try (KeyserverAdmin keyserver = keyserver(data)) {
                keyserver
                        .members()
                        .forEach(member -> emails.put(
                                member.person().id(), member.person().email().address()));
            }
        }
        Map<String, Long> accounts = new LinkedHashMap<>();
        usage.bytes().entrySet().stream()
                .sorted(Map.Entry.<UserId, Long>comparingByValue().reversed())
                .forEach(each -> accounts.put(
                        emails.getOrDefault(each.getKey(), each.getKey().toString()), each.getValue()));
        long bytes = accounts.values().stream().mapToLong(size -> size).sum();
        Map<String, Object> fields = Map.of(
                "channels",
                usage.channels(),
                "entries",
                usage.entries(),
                "expired",
                usage.expired(),
                "bytes",
                bytes,
                "accounts",
                accounts);
        json.print(terminal(), new TreeMap<>(fields), () -> {
            terminal()
                    .print(String.format(
                            Locale.ROOT,
                            "Channels: %,d, with %,d entries and %s. Expired: %,d.",
                            usage.channels(),
                            usage.entries(),
                            size(bytes).strip(),
                            usage.expired()));
            accounts.forEach((account, size) -> terminal().print(size(size) + "  " + account));
        });
    }

    @Command(
            description =
                    "Write a backup of whichever servers the folder has, while they run. A keyserver's holds the CA's key.",
            footer = EXAMPLE + "admin backup --data servers backup.zip")
    void backup(
            @Mixin DataOptions data,
            @Mixin MongoOptions mongo,
            @Parameters(paramLabel = "FILE", description = "A new file, or a folder to put a dated one in.")
                    Path target) {
        Path file =
                Files.isDirectory(target) ? target.resolve("parley-" + STAMP.format(clock.instant()) + ".zip") : target;
        if (Files.exists(file)) {
            throw new BadInputException(file + " exists already. Name a new file.");
        }
        Set<Backup.Server> servers = Backup.write(DataLayout.foundIn(data.folder), mongo.mongo(), file, clock);
        terminal().print(file.toString());
        terminal().say("Backed up the " + names(servers) + ".");
    }

    @Command(
            description =
                    "Restore a backup into a new folder or database. Nothing is overwritten. Users' apps then put back what is newer.",
            footer = EXAMPLE + "admin restore --data new-servers backup.zip")
    void restore(
            @Mixin DataOptions data,
            @Mixin MongoOptions mongo,
            @Option(names = "--only", paramLabel = "relay|keyserver", description = "Restore one of the two.")
                    Backup.@Nullable Server only,
            @Parameters(paramLabel = "FILE") Path file) {
        Set<Backup.Server> servers = Backup.restore(file, Optional.ofNullable(only), data.folder, mongo.mongo(), clock);
        terminal()
                .say("Restored the " + names(servers) + "."
                        + (servers.contains(Backup.Server.KEYSERVER)
                                ? " A relay that has kept its folder hands newer revocations back; without one, repeat each `admin revoke` and `revoke-relay`. Repeat any newer `readmit` and `rotate`."
                                : ""));
    }

    @Command(
            name = "mark-restored",
            description = "Tell clients that the relay's store was restored by other means, such as a disk snapshot.",
            footer = EXAMPLE + "admin mark-restored --data servers")
    void markRestored(@Mixin DataOptions data, @Mixin MongoOptions mongo) {
        RelayAdmin.markRestored(relay(data, mongo), clock);
        terminal().say("Marked. Once the relay runs, users' apps put back what is newer.");
    }

    @Command(
            name = "move-to-mongo",
            description = "Copy the stopped relay's channels from SQLite into a new MongoDB database.",
            footer = EXAMPLE + "admin move-to-mongo --data servers --mongo-file mongo.uri")
    void moveToMongo(@Mixin DataOptions data, @Mixin MongoOptions mongo) {
        Path folder = DataLayout.foundIn(data.folder).relay();
        long channels = RelayAdmin.moveToMongo(
                folder,
                mongo.mongo()
                        .orElseThrow(() -> new BadInputException("Give the database's URI, as for `parley serve`.")));
        terminal()
                .say("Channels moved: " + channels + ". Start the relay with that URI from now on. "
                        + folder.resolve("relay.db") + " is no longer used.");
    }

    private KeyserverAdmin keyserver(DataOptions data) {
        return KeyserverAdmin.open(DataLayout.foundIn(data.folder).keyserver(), clock);
    }

    private static StoreLocation relay(DataOptions data, MongoOptions mongo) {
        return new StoreLocation(DataLayout.foundIn(data.folder).relay(), mongo.mongo());
    }

    private static Map<String, Object> json(KeyserverAdmin.Member member) {
        Person person = member.person();
        return new TreeMap<>(Map.of(
                "id",
                person.id().toString(),
                "email",
                person.email().address(),
                "name",
                person.name(),
                "confirmed",
                person.confirmed(),
                "registered",
                member.registered().toString()));
    }

    private static String size(long bytes) {
        return String.format(Locale.ROOT, "%,10.2f MiB", bytes / (double) (1 << 20));
    }

    private static String names(Set<Backup.Server> servers) {
        return servers.stream().map(Wording::spelling).collect(joining(" and the "));
    }
}
