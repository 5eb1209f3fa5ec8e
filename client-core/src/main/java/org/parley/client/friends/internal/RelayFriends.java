package org.parley.client.friends.internal;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.parley.client.account.Contact;
import org.parley.client.account.Subscription;
import org.parley.client.account.internal.Contacts;
import org.parley.client.account.internal.Directory;
import org.parley.client.account.internal.Observers;
import org.parley.client.account.internal.Session;
import org.parley.client.account.spi.TypedValues;
import org.parley.client.channel.internal.Channel;
import org.parley.client.channel.internal.Channels;
import org.parley.client.friends.Friend;
import org.parley.client.friends.Friends;
import org.parley.client.text.spi.Texts;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.pki.Certificate;
import org.parley.wire.spi.pki.Person;

/** {@link Friends} over the relay. */
public final class RelayFriends implements Friends, Directory.KeyPins {
    /**
     * All channels with one address. There are several if both have asked at once, or if keys have changed.
     *
     * @param person the pinned account, or else the latest to have asked
     */
    public record Relation(Person person, List<Friendship> all) {
        /** The live channels with {@link #person}. */
        public List<Friendship> current() {
            return all.stream()
                    .filter(each -> each.other().id().equals(person.id()) && each.isUsable())
                    .collect(toList());
        }

        boolean mine() {
            return current().stream().anyMatch(Friendship::mine);
        }

        boolean theirs() {
            return current().stream().anyMatch(Friendship::theirs);
        }

        public boolean isMutual() {
            return mine() && theirs();
        }
    }

    /** The kinds of channel whose news can change the list. */
    public static final List<String> KINDS = List.of(Friendship.KIND, Marks.KIND);

    private final Session session;
    private final Channels channels;
    private final Marks marks;
    private final Presence presence;
    private final Observers<List<Friend>> observers = new Observers<>();
    private final Map<Email, UserId> registeredAs = new ConcurrentHashMap<>();
    private List<Friend> lastTold = List.of();
    private volatile boolean sharing;

    /** {@code background} takes listeners off the network's thread when a friend comes or goes. */
    public RelayFriends(Session session, Channels channels, Executor background) {
        this.session = session;
        this.channels = channels;
        this.marks = new Marks(session, channels);
        this.presence = new Presence(session, () -> background.execute(this::tell));
    }

    @Override
    public List<Friend> list() {
        Marks.State noted = marks.state();
        Map<Email, Relation> relations = relations();
        Set<Email> changed = changedKeys(noted);
        List<Friend> friends = new ArrayList<>();
        for (Email blocked : noted.blocked()) {
            Contact contact = relations.containsKey(blocked)
                    ? Contacts.of(relations.get(blocked).person())
                    : new Contact(blocked.address(), blocked.address(), false);
            friends.add(new Friend(contact, Friend.Status.BLOCKED, false, false, false));
        }
        relations.forEach((email, relation) -> {
            // A request under new keys shows even though the old ones are pinned, so that it can be accepted.
            boolean asks = relation.all().stream()
                    .anyMatch(each -> each.isUsable()
                            && each.theirs()
                            && !each.mine()
                            && (changed.contains(email) || relation.theirs()));
            boolean replaced = changed.contains(email)
                    && !asks
                    && relation.all().stream().anyMatch(each -> each.mine() && each.theirs());
            if (!noted.blocked().contains(email) && (relation.mine() || asks || replaced)) {
                Friend.Status status = replaced
                        ? Friend.Status.FRIEND
                        : !relation.mine()
                                ? Friend.Status.ASKS
                                : relation.theirs() ? Friend.Status.FRIEND : Friend.Status.ASKED;
                UserId id = relation.person().id();
                friends.add(new Friend(
                        Contacts.of(relation.person()),
                        status,
                        status == Friend.Status.FRIEND && presence.isOnline(id),
                        noted.verified().contains(id) && !changed.contains(email),
                        changed.contains(email)));
            }
        });
        friends.sort(Comparator.comparing((Friend friend) -> friend.status() != Friend.Status.ASKS)
                .thenComparing(friend -> friend.contact().name(), java.text.Collator.getInstance())
                .thenComparing(friend -> friend.contact().email()));
        return friends;
    }

    @Override
    public List<Friend> check() {
        sharePresence();
        relations().forEach((email, relation) -> {
            if (relation.all().stream().anyMatch(Friendship::mine)) {
                session.lookUpUnpinned(email)
                        .ifPresent(
                                found -> registeredAs.put(email, found.person().id()));
            }
        });
        return tell();
    }

    @Override
    public Friend add(String typed) {
        Email email = someoneElse(typed);
        return befriend(new Directory(session, this).registered(email));
    }

    @Override
    public Friend accept(String typed) {
        Email email = someoneElse(typed);
        Certificate certificate = current(email);
        boolean asked = relationWith(certificate.person()).theirs();
        UserId pinned = marks.state().pins().get(email);
        Texts.require(
                asked || (pinned != null && !pinned.equals(certificate.person().id())), "friend.unasked", email);
        return befriend(certificate);
    }

    @Override
    public void remove(String typed) {
        Email email = someoneElse(typed);
        List<Friendship> wanted = wantedWith(email);
        Texts.require(!wanted.isEmpty() || marks.state().blocked().contains(email), "friend.unknown", email);
        wanted.forEach(each -> each.channel().append(Friendship.wish(false)));
        marks.block(email, false);
        changed();
    }

    @Override
    public void block(String typed) {
        Email email = someoneElse(typed);
        marks.block(email, true);
        // To them it looks like the end of a friendship, and a request of theirs just stays unanswered.
        wantedWith(email).stream()
                .filter(Friendship::mine)
                .forEach(each -> each.channel().append(Friendship.wish(false)));
        changed();
    }

    @Override
    public String safetyNumber(String typed) {
        return numberWith(toVerify(TypedValues.email(typed)));
    }

    @Override
    public void verify(String typed, String safetyNumber) {
        Person person = toVerify(someoneElse(typed));
        Texts.require(SafetyNumber.matches(numberWith(person), safetyNumber), "friend.mismatch", person.email());
        marks.verify(person);
        if (!marks.state().pins().containsKey(person.email())) {
            marks.pin(person);
        }
        changed();
    }

    @Override
    public Subscription watch(Consumer<List<Friend>> listener) {
        return observers.add(listener);
    }

    @Override
    public boolean contradicts(Person person) {
        UserId pinned = marks.state().pins().get(person.email());
        boolean changed = pinned != null && !pinned.equals(person.id());
        if (changed) {
            registeredAs.put(person.email(), person.id());
        }
        return changed;
    }

    @Override
    public boolean hasUnknownKeys(Person person) {
        Marks.State noted = marks.state();
        return noted.pins().containsKey(person.email()) && !noted.everPinned().contains(person.id());
    }

    public boolean isBlocked(Person person) {
        return marks.state().blocked().contains(person.email());
    }

    /** From now on, friends see when this client is connected, and it sees them. */
    public void sharePresence() {
        sharing = true;
        changed();
    }

    /** Passes on whatever news of a friendship or of the marks has changed. */
    public void changed() {
        if (sharing) {
            presence.shareWith(relations().values().stream()
                    .filter(Relation::isMutual)
                    .map(Relation::person)
                    .filter(person -> !isBlocked(person))
                    .map(Person::id)
                    .collect(toSet()));
        }
        tell();
    }

    public Map<Email, Relation> relations() {
        Map<Email, UserId> pins = marks.state().pins();
        Map<Email, List<Friendship>> byEmail = new LinkedHashMap<>();
        for (Channel channel : channels.ofKind(Friendship.KIND)) {
            channels.ifReadable(
                            channel,
                            readable -> Friendship.of(readable, session.person().id()))
                    .ifPresent(each -> byEmail.computeIfAbsent(each.other().email(), email -> new ArrayList<>())
                            .add(each));
        }
        Map<Email, Relation> relations = new LinkedHashMap<>();
        byEmail.forEach((email, all) -> relations.put(
                email,
                new Relation(
                        all.stream()
                                .map(Friendship::other)
                                .filter(other -> other.id().equals(pins.get(email)))
                                .findFirst()
                                .orElse(all.get(all.size() - 1).other()),
                        all)));
        return relations;
    }

    private Friend befriend(Certificate certificate) {
        Person person = certificate.person();
        marks.block(person.email(), false);
        marks.pin(person);
        registeredAs.put(person.email(), person.id());
        Relation relation = relationWith(person);
        if (relation.current().isEmpty()) {
            channels.open(Friendship.opening(), Bytes.EMPTY, List.of(certificate));
        } else if (!relation.mine()) {
            relation.current().get(0).channel().append(Friendship.wish(true));
        }
        changed();
        return list().stream()
                .filter(friend -> friend.contact().email().equals(person.email().address()))
                .findFirst()
                .get();
    }

    /** The addresses whose newest known account, from the keyserver or else from any channel, is not the pinned one. */
    private Set<Email> changedKeys(Marks.State noted) {
        Map<Email, UserId> newest = new HashMap<>();
        Set<UserId> seen = new HashSet<>();
        channels.all()
                .forEach(channel -> channel.log().people().values().stream()
                        .filter(person -> seen.add(person.id()))
                        .forEach(person -> newest.put(person.email(), person.id())));
        registeredAs.forEach((email, id) -> newest.merge(
                email,
                id,
                (logged, registered) -> registered.equals(noted.pins().get(email)) ? logged : registered));
        return noted.pins().keySet().stream()
                .filter(email -> newest.containsKey(email)
                        && !newest.get(email).equals(noted.pins().get(email)))
                .collect(toSet());
    }

    private Relation relationWith(Person person) {
        return new Relation(
                person,
                Optional.ofNullable(relations().get(person.email()))
                        .map(Relation::all)
                        .orElse(List.of()));
    }

    private List<Friendship> wantedWith(Email email) {
        return Optional.ofNullable(relations().get(email)).map(Relation::all).orElse(List.of()).stream()
                .filter(each -> each.mine() || each.theirs())
                .collect(toList());
    }

    /** The number must be that of the keys in use. The keyserver could name other keys than it did when they were pinned. */
    private Person toVerify(Email email) {
        Relation relation = relations().get(email);
        boolean pinnedAndUnchanged = relation != null
                && relation.mine()
                && !changedKeys(marks.state()).contains(email);
        return relation != null && pinnedAndUnchanged
                ? relation.person()
                : current(email).person();
    }

    private Certificate current(Email email) {
        Certificate certificate =
                session.lookUpUnpinned(email).orElseThrow(() -> Texts.refusal("account.unregistered", email));
        registeredAs.put(email, certificate.person().id());
        return certificate;
    }

    private String numberWith(Person person) {
        return SafetyNumber.between(session.person().id(), person.id());
    }

    private Email someoneElse(String typed) {
        Email email = TypedValues.email(typed);
        Texts.require(!email.equals(session.person().email()), "friend.self");
        channels.refresh();
        return email;
    }

    private synchronized List<Friend> tell() {
        List<Friend> friends = list();
        if (!friends.equals(lastTold)) {
            lastTold = friends;
            observers.publish(friends);
        }
        return friends;
    }
}
