package org.parley.client.run.internal;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.parley.client.account.internal.Directory;
import org.parley.client.account.internal.Session;
import org.parley.client.account.spi.Offline;
import org.parley.client.channel.internal.Channel;
import org.parley.client.channel.internal.Log;
import org.parley.client.channel.internal.OutgoingEntry;
import org.parley.client.channel.internal.VerifiedEntry;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.pki.Person;
import org.parley.wire.spi.rpc.KeyserverRequest;

/**
 * Who the parties of a run are. Either the opening admits them all, or it lists their addresses and some come later. Then no
 * step is taken until the starter has withdrawn the link, so that nobody but the parties can ever read one.
 */
final class RunSeats {
    private static final String LINK = "link";
    private static final String BEGIN = "begin";

    private final Channel channel;
    private final List<Email> addresses;
    /** In order of arrival. */
    private final List<Person> arrived = new ArrayList<>();

    private final boolean byLink;
    private final boolean closed;

    RunSeats(Channel channel) {
        this.channel = channel;
        Log log = channel.log();
        VerifiedEntry opening = log.posts().get(0);
        List<Email> listed = channel.read(opening, fields -> listedIn(fields, opening.sender()));
        byLink = !listed.isEmpty();
        Optional<VerifiedEntry> last = byLink ? log.find(opening.sender().id(), BEGIN) : Optional.of(opening);
        closed = last.isPresent() && !(byLink && log.membership().invitation().isPresent());
        log.posts().stream()
                .limit(last.map(VerifiedEntry::sequence).orElse((long) log.head()))
                .filter(post -> post.change().isPresent())
                .flatMap(post -> post.change().get().added(post.sender().id()).stream())
                .distinct()
                .map(log::person)
                .forEach(arrived::add);
        addresses = byLink ? listed : arrived.stream().map(Person::email).collect(toList());
    }

    private static List<Email> listedIn(Fields opening, Person starter) {
        List<Email> seats = opening.list("seats", String.class, Email::new);
        if (!seats.isEmpty() && (!seats.get(0).equals(starter.email()) || new HashSet<>(seats).size() < seats.size())) {
            throw Refusal.malformed("field seats does not start with the starter, or names someone twice");
        }
        return seats;
    }

    /** The parties' addresses in order. */
    List<Email> addresses() {
        return addresses;
    }

    /** The account in a seat, counted from 0. */
    Optional<Person> holder(int seat) {
        return byLink
                ? arrived.stream()
                        .filter(person -> person.email().equals(addresses.get(seat)))
                        .findFirst()
                : Optional.of(arrived.get(seat));
    }

    /** The parties who are there, in order. */
    List<Person> roster() {
        return IntStream.range(0, addresses.size())
                .mapToObj(this::holder)
                .filter(Optional::isPresent)
                .map(Optional::get)
                .collect(toList());
    }

    /** A member without a seat, who would read the result. Such a run never begins. */
    Optional<Person> surplus() {
        List<Person> roster = roster();
        return arrived.stream().filter(person -> !roster.contains(person)).findFirst();
    }

    boolean isFull() {
        return roster().size() == addresses.size();
    }

    /** Whether steps may be taken. */
    boolean isSettled() {
        return closed && isFull() && !surplus().isPresent();
    }

    /** The starter's part: has the link endorsed, admits who has registered in another way, and withdraws it once all are in. */
    void fill(Directory directory) {
        if (closed || surplus().isPresent()) {
            return;
        }
        if (!isFull() && !channel.log().find(channel.me(), LINK).isPresent()) {
            channel.members().invite(entry(LINK), RunLink.of(channel).seed(), addresses, new Fields());
        }
        for (int seat = 0; seat < addresses.size(); seat++) {
            Email address = addresses.get(seat);
            if (!holder(seat).isPresent()) {
                Offline.tolerating(() -> directory
                        .lookUpIfPinned(address)
                        .ifPresent(found -> channel.members()
                                .admit(
                                        OutgoingEntry.action(new Fields()),
                                        List.of(found),
                                        log -> log.members().stream()
                                                .noneMatch(
                                                        member -> member.email().equals(address)))));
            }
        }
        RunSeats now = new RunSeats(channel);
        if (now.isFull() && !now.contradictingPins(directory).isPresent()) {
            channel.members().withdrawInvitation(entry(BEGIN));
        }
    }

    /** Someone who has come by the link under the address of a friend whose keys the user knows to be others. */
    Optional<Person> contradictingPins(Directory directory) {
        return arrived.stream().filter(directory.pins()::contradicts).findFirst();
    }

    /** The starter's part once nobody else is expected: the link stops registering and admitting people. */
    void endInvitations(Session session) {
        if (channel.log().membership().invitation().isPresent()) {
            channel.members().withdrawInvitation(entry(OutgoingEntry.randomKey()));
        }
        String done = "run-link-withdrawn/" + channel.id();
        if (byLink && !session.vault().cached(done).isPresent()) {
            // Runs go on while the keyserver is away.
            Offline.tolerating(() -> {
                session.keyserver()
                        .callOnce(new KeyserverRequest.WithdrawToken(
                                RunLink.of(channel).token()));
                session.vault().cache(done, Bytes.EMPTY);
            });
        }
    }

    private static OutgoingEntry entry(String key) {
        return new OutgoingEntry(key, new Fields().encode(), Bytes.EMPTY);
    }
}
