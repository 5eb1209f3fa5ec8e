package org.parley.client;

import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.parley.api.BadInputException;
import org.parley.api.Protocols;
import org.parley.api.spi.Workers;
import org.parley.client.account.Account;
import org.parley.client.account.CodeNeededException;
import org.parley.client.account.Subscription;
import org.parley.client.account.internal.Directory;
import org.parley.client.account.internal.Identity;
import org.parley.client.account.internal.Registrar;
import org.parley.client.account.internal.Session;
import org.parley.client.account.spi.Offline;
import org.parley.client.account.spi.Transport;
import org.parley.client.account.spi.TypedValues;
import org.parley.client.channel.internal.Agent;
import org.parley.client.channel.internal.Channel;
import org.parley.client.channel.internal.ChannelDispatcher;
import org.parley.client.channel.internal.Channels;
import org.parley.client.channel.internal.OutgoingEntry;
import org.parley.client.channel.internal.Visit;
import org.parley.client.chat.Chats;
import org.parley.client.chat.internal.RelayChats;
import org.parley.client.friends.Friends;
import org.parley.client.friends.internal.RelayFriends;
import org.parley.client.meeting.MeetingPreview;
import org.parley.client.meeting.Meetings;
import org.parley.client.meeting.NoPreviewException;
import org.parley.client.meeting.internal.LinkTerms;
import org.parley.client.meeting.internal.RelayMeetings;
import org.parley.client.recovery.internal.Recovery;
import org.parley.client.run.Runs;
import org.parley.client.run.internal.Engine;
import org.parley.client.run.internal.RelayRuns;
import org.parley.client.vault.DamagedVaultException;
import org.parley.client.vault.Drafts;
import org.parley.client.vault.internal.Vault;
import org.parley.client.vault.internal.VaultDrafts;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.Link;
import org.parley.wire.spi.PersonalLink;
import org.parley.wire.spi.rpc.KeyserverRequest;

/**
 * One user on one device. Several clients, in one process or many, may share a folder or an identity.
 *
 * <p>Thread-safe. Methods that reach a server or compute block, so keep them off a UI thread. They throw
 * {@link BadInputException} for what the user can correct, {@link Refusal} for what a server refuses or when it cannot
 * be reached, and {@link UncheckedIOException} when the vault cannot be written.
 */
public final class Client implements AutoCloseable {
    private static final String BACKED_UP = "backed-up";
    private static final String UNFETCHED = "unfetched";

    private final Session session;
    private final Channels channels;

    private final RelayRuns runs;
    private final RelayFriends friends;
    private final RelayMeetings meetings;
    private final RelayChats chats;
    private final ChannelDispatcher dispatcher;
    private final List<Subscription> agents = new CopyOnWriteArrayList<>();
    /** Each waits for an agent's last visits. */
    private final List<Runnable> endings = new CopyOnWriteArrayList<>();

    private Client(ClientSettings settings, Vault vault, Identity identity) {
        session = new Session(vault, identity, settings.newTransport(), settings.clock);
        channels = new Channels(session, new Recovery(session));
        friends = new RelayFriends(session, channels, settings.platform.newBackground());
        Directory directory = new Directory(session, friends);
        Engine engine = new Engine(session, channels, new Workers(settings.platform.cores()));
        Protocols protocols = settings.protocols.get();
        runs = new RelayRuns(session, directory, channels, engine, protocols);
        meetings = new RelayMeetings(session, directory, channels, engine, protocols);
        chats = new RelayChats(
                session, directory, channels, new ChatRooms(session, channels, friends, meetings), friends::isBlocked);
        channels.hideThoseFrom(friends::isBlocked);

        Map<String, BiConsumer<Channel, Visit>> handlers = new HashMap<>();
        BiConsumer<Channel, Visit> chat = (channel, visit) -> chats.visit(channel);
        handlers.put(RelayRuns.KIND, runs::visit);
        handlers.put(RelayMeetings.KIND, chat.andThen(meetings::visit));
        handlers.put(RelayChats.GROUP, chat);
        RelayFriends.KINDS.forEach(kind -> handlers.put(kind, chat.andThen((channel, visit) -> friends.changed())));
        dispatcher = new ChannelDispatcher(channels, handlers);
    }

    /**
     * Makes keys, gets a certificate for them by a server or meeting link, and opens the client. With a meeting link it also
     * joins that meeting; if that is refused, no account remains. Safe to repeat.
     *
     * @throws CodeNeededException if the server confirms addresses, and has mailed a code to this one
     */
    public static Client register(ClientSettings settings, String link, String name, String email) {
        return register(settings, link, name, email, Optional.empty(), false);
    }

    /** Goes on after a {@link CodeNeededException}, in the same folder, with the code as the user has typed it. */
    public static Client register(ClientSettings settings, String link, String name, String email, String code) {
        return register(settings, link, name, email, Optional.of(code), false);
    }

    /**
     * Registers someone who has lost their account, on a server that confirms addresses. The mailed code ends the account that has the
     * address, and its seats pass to the new one. Elsewhere this is {@link #register}.
     *
     * @throws CodeNeededException at first, when the code is mailed
     */
    public static Client replaceAccount(
            ClientSettings settings, String link, String name, String email, Optional<String> code) {
        return register(settings, link, name, email, code, true);
    }

    private static Client register(
            ClientSettings settings, String link, String name, String email, Optional<String> code, boolean replacing) {
        Link parsed = TypedValues.link(link);
        Email address = TypedValues.email(email);
        Vault vault = Vault.open(settings.store, settings.guards);
        boolean fresh = !Identity.in(vault).isPresent();
        Client client;
        try (Transport transport = settings.newTransport()) {
            client = new Client(
                    settings, vault, Registrar.register(vault, transport, parsed, name, address, code, replacing));
        }
        try {
            parsed.ticket().ifPresent(ticket -> {
                if (ticket.forRun()) {
                    client.runs.accept(link);
                } else {
                    client.meetings.join(link);
                }
            });
            return client;
        } catch (RuntimeException e) {
            try (client) {
                if (fresh && !replacing && e instanceof BadInputException) {
                    Offline.tolerating(client::deleteAccount);
                }
            }
            throw e;
        }
    }

    /**
     * Opens a client from {@link Account#backup}. The device that made the backup may stay in use. In a damaged vault it
     * keeps all that can still be read, and sets the rest aside.
     */
    public static Client restore(ClientSettings settings, byte[] backup, String passphrase) {
        return restore(settings, Identity.restore(backup, passphrase));
    }

    /**
     * Opens a client from {@link Account#personalLink}, as from a backup. This needs the keyserver, and changes nothing in the
     * folder before that has answered.
     */
    public static Client restore(ClientSettings settings, String personalLink) {
        PersonalLink link = TypedValues.personalLink(personalLink);
        try (Transport transport = settings.newTransport()) {
            return restore(settings, Registrar.recover(transport, link));
        }
    }

    /**
     * Reads a meeting's terms by its link, without an account. It neither reads nor writes the folder.
     *
     * @throws NoPreviewException if the link works, but has no terms to show
     * @throws BadInputException if it is no meeting's link, or has been withdrawn
     */
    public static MeetingPreview preview(ClientSettings settings, String meetingLink) {
        try (Transport transport = settings.newTransport()) {
            return LinkTerms.fetch(transport, meetingLink);
        }
    }

    static Client restore(ClientSettings settings, Identity identity) {
        Vault vault = Vault.openOrReplace(settings.store, settings.guards);
        Client client = new Client(settings, vault, identity.saveTo(vault));
        vault.cache(UNFETCHED, Bytes.EMPTY);
        client.noteBackupSaved();
        return client;
    }

    /**
     * Opens the client of whoever has registered in the folder, if anyone has. This needs no network.
     *
     * @throws DamagedVaultException if only {@link #restore} can help
     */
    public static Optional<Client> open(ClientSettings settings) {
        return Optional.of(settings.store)
                .filter(Vault::existsIn)
                .map(store -> Vault.open(store, settings.guards))
                .flatMap(vault -> Identity.in(vault).map(identity -> new Client(settings, vault, identity)));
    }

    public Account account() {
        return session;
    }

    /** Whether to prompt the user for a backup: this device has neither saved one nor been set up from one. */
    public boolean needsBackup() {
        return !session.vault().record(BACKED_UP).isPresent();
    }

    /** Ends the prompts. Call it once an {@link Account#backup} is safely in its file. */
    public void noteBackupSaved() {
        session.vault().tryUpdate(BACKED_UP, before -> new Fields());
    }

    /** Whether this device was set up from a backup and has yet to fetch its meetings, friends and chats. */
    public boolean isLoading() {
        return session.vault().isCached(UNFETCHED);
    }

    private void noteFetched() {
        if (isLoading()) {
            session.vault().evict(UNFETCHED);
        }
    }

    public Runs runs() {
        return runs;
    }

    public Meetings meetings() {
        return meetings;
    }

    public Friends friends() {
        return friends;
    }

    public Drafts drafts() {
        return new VaultDrafts(session.vault());
    }

    public Chats chats() {
        return chats;
    }

    /** Fetches the news. It posts nothing, but for what a relay that was restored from a backup has lost. */
    public void refresh() {
        channels.refresh();
        noteFetched();
    }

    /** One visit: fetches the news and takes every step that can be taken now, queueing a bounded time for a turn. */
    public void sync() {
        session.checkRelay();
        dispatcher.visitAll();
        noteFetched();
    }

    /** Describes each channel that this user was put in but cannot read at all, and what damage to the vault has cost. */
    public List<String> unreadable() {
        List<String> unreadable = new ArrayList<>(channels.unreadable());
        unreadable.addAll(session.vault().losses());
        return unreadable;
    }

    /**
     * Takes this user's steps in the background as news arrives, reconnecting as needed, until closed.
     *
     * @param health hears of each failure, and gets an empty value each time the client has caught up with the relay
     */
    public Subscription stayOnline(Consumer<Optional<RuntimeException>> health) {
        Agent agent = new Agent(channels, dispatcher, trouble -> {
                    if (!trouble.isPresent()) {
                        noteFetched();
                        friends.sharePresence();
                    }
                    health.accept(trouble);
                })
                .start(session);
        Runnable ending = agent::awaitEnd;
        agents.add(agent);
        endings.add(ending);
        return () -> {
            agents.remove(agent);
            endings.remove(ending);
            agent.close();
        };
    }

    /**
     * Ends the account for good, on all devices, and closes this client. Unfinished meetings that the user organises are
     * cancelled, every channel is left, the address is freed and the vault is deleted. What others have received stays
     * with them. If this fails midway, call it again.
     */
    public void deleteAccount() {
        agents.forEach(Subscription::close);
        try {
            channels.refresh();
            meetings.cancelUnfinished();
            channels.all().stream()
                    .filter(channel -> !channel.fault().isPresent())
                    .forEach(channel -> channel.members().leave(OutgoingEntry.action(new Fields())));
            session.keyserver().call(new KeyserverRequest.DeleteAccount());
        } catch (Refusal e) {
            // The account has ended already, so only the vault is left.
            if (e.code() != Refusal.Code.REVOKED) {
                throw e;
            }
        }
        close();
        session.vault().destroy();
    }

    /** Stops all work. Nothing is lost: whatever was under way resumes from the log. */
    @Override
    public void close() {
        agents.forEach(Subscription::close);
        dispatcher.close();
        session.close();
        endings.forEach(Runnable::run);
    }
}
