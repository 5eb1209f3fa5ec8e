package org.parley.client.channel.internal;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.parley.client.account.internal.Contacts;
import org.parley.client.account.internal.Session;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.ChannelId;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.log.Change;
import org.parley.wire.spi.log.Entry;
import org.parley.wire.spi.log.EntryHeader;
import org.parley.wire.spi.log.Membership;
import org.parley.wire.spi.log.SignedHeader;
import org.parley.wire.spi.pki.Certificate;
import org.parley.wire.spi.pki.Person;

/** Decides which of the relay's entries to believe, and builds the {@link Log} from them. Not thread-safe. */
final class Verifier {
    private final ChannelId channel;
    private final Session session;
    private final Bodies bodies;
    private final Keyring keyring;
    private final List<VerifiedEntry> posts = new ArrayList<>();
    private final List<Bytes> histories = new ArrayList<>(List.of(SignedHeader.NO_HISTORY));
    private final Set<String> keys = new HashSet<>();
    private final Map<UserId, Bytes> certificates = new ConcurrentHashMap<>();
    private Map<UserId, Person> people = Map.of();
    private Membership membership = Membership.UNOPENED;
    private Bytes channelKey = Bytes.EMPTY;

    Verifier(ChannelId channel, Session session, Bodies bodies, Keyring keyring) {
        this.channel = channel;
        this.session = session;
        this.bodies = bodies;
        this.keyring = keyring;
    }

    Log log() {
        return new Log(List.copyOf(posts), histories.get(posts.size()), membership, people, channelKey);
    }

    /** Of someone who is or was a member. Safe to call from any thread. */
    Certificate certificateOf(UserId user) {
        return Certificate.parse(requireNonNull(certificates.get(user)));
    }

    /**
     * Takes in entries up to the first bad one.
     *
     * @param cached whether they come from the vault, which holds only entries whose signatures and certificates were checked
     * @throws ChannelFault for the first bad one
     */
    void accept(List<Entry> entries, boolean cached) {
        entries.stream().filter(entry -> entry.header().change().isPresent()).forEach(this::gatherKeys);
        for (Entry entry : entries) {
            try {
                accept(entry, cached);
            } catch (Refusal e) {
                if (e.isTemporary() || e.code() == Refusal.Code.UNKNOWN_VERSION) {
                    throw e;
                }
                throw new ChannelFault("Entry " + (posts.size() + 1) + " ("
                        + entry.header().key() + ", from "
                        + nameOf(entry.header().sender()) + ") should not have been relayed. " + e.getMessage());
            }
        }
    }

    /** Whether the key that an entry with this change is under is in force from then on. */
    static boolean setsKey(Change change) {
        return !(change instanceof Change.Join || change instanceof Change.Leave);
    }

    private void gatherKeys(Entry entry) {
        try {
            EntryHeader header = entry.header();
            if (header.change().get() instanceof Change.Join
                    && header.sender().equals(session.person().id())) {
                keyring.add(Keyring.linkKey(bodies.note(entry)));
            }
            keyring.gather(bodies.envelope(entry).grants());
        } catch (ChannelFault e) {
            // Reported when the entry's own turn comes, so that those before it still count.
        } catch (Refusal e) {
            if (e.isTemporary()) {
                throw e;
            }
        }
    }

    private void accept(Entry entry, boolean cached) {
        EntryHeader header = entry.header();
        long sequence = posts.size() + 1L;
        if (entry.sequence() != sequence || !header.channel().equals(channel)) {
            throw ChannelFault.relayed(sequence, "is missing");
        }
        String about = "(" + header.key() + ", from " + nameOf(header.sender()) + ") ";
        Map<UserId, Person> known = header.change().isPresent() ? withNewcomers(entry, cached) : people;
        Person sender = known.get(header.sender());
        if (sender == null || !(cached || entry.signed().isSignedBy(sender))) {
            throw ChannelFault.relayed(sequence, about + "does not match its signature");
        }
        if (header.seen() >= sequence || !histories.get((int) header.seen()).equals(header.history())) {
            throw ChannelFault.relayed(sequence, about + "was written after other entries than those now before it");
        }
        if (keys.contains(header.sender() + header.key())) {
            throw ChannelFault.relayed(sequence, about + "is there twice");
        }
        if (!cached) {
            bodies.checkAttachments(entry);
        }
        membership.authorize(header, sender.email(), session.authority());

        if (header.change().filter(Verifier::setsKey).isPresent()) {
            channelKey = bodies.envelope(entry).key().orElse(channelKey);
        }
        membership = membership.after(header, sequence);
        people = known;
        keys.add(header.sender() + header.key());
        histories.add(entry.signed().extend(histories.get(posts.size())));
        posts.add(new VerifiedEntry(entry, sender));
    }

    private Map<UserId, Person> withNewcomers(Entry entry, boolean cached) {
        List<UserId> added = entry.header().change().get().added(entry.header().sender());
        if (added.isEmpty()) {
            return people;
        }
        Map<UserId, Person> certified = new HashMap<>();
        for (Bytes certificate : bodies.content(entry)
                .orElseThrow(() -> Refusal.malformed("it does not open with any key you were given"))
                .certificates()) {
            Person person = cached ? session.rememberedPerson(certificate) : session.certifiedPerson(certificate);
            certified.put(person.id(), person);
            certificates.putIfAbsent(person.id(), certificate);
        }
        Map<UserId, Person> known = new LinkedHashMap<>(people);
        for (UserId id : added) {
            known.putIfAbsent(
                    id,
                    Optional.ofNullable(certified.get(id))
                            .orElseThrow(() -> Refusal.malformed("it adds a member without a certificate")));
        }
        return Collections.unmodifiableMap(known);
    }

    private String nameOf(UserId id) {
        Person person = people.get(id);
        return person == null ? "a newcomer" : Contacts.of(person).toString();
    }
}
