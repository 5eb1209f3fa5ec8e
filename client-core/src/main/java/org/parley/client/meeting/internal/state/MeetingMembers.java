package org.parley.client.meeting.internal.state;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.parley.client.meeting.Slot;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.pki.Person;
import org.parley.wire.spi.pki.Succession;

/**
 * The accounts in a meeting's channel, with or without a seat.
 *
 * @param arrivals everyone who is or was in it, in order
 * @param present those who are in it, and whose account has not ended
 * @param ended those whose account the certificate authority has said to have ended
 * @param predecessors for an account that has taken over the address of one that ended, that one
 * @param claimants those who claim a seat that another account holds
 */
public record MeetingMembers(
        Person organiser,
        Map<UserId, Arrival> arrivals,
        Set<UserId> present,
        Set<UserId> ended,
        Map<UserId, UserId> predecessors,
        Set<UserId> claimants) {
    /** Someone, and the slots that they found when they came. */
    public record Arrival(Person person, List<Slot> slots) {}

    static MeetingMembers under(Person organiser) {
        return new MeetingMembers(organiser, Map.of(), Set.of(), Set.of(), Map.of(), Set.of());
    }

    public Person person(UserId id) {
        return requireNonNull(arrivals.get(id)).person();
    }

    public boolean isPresent(UserId id) {
        return present.contains(id);
    }

    public boolean isOrganiser(UserId id) {
        return organiser.id().equals(id);
    }

    /** Those who claim a seat, or share their address with another member whether they say so or not. */
    public List<Person> contenders() {
        return present.stream()
                .map(this::person)
                .collect(Collectors.groupingBy(Person::email, LinkedHashMap::new, toList()))
                .values()
                .stream()
                .filter(alike ->
                        alike.size() > 1 || claimants.contains(alike.get(0).id()))
                .flatMap(List::stream)
                .collect(toList());
    }

    MeetingMembers after(EventOrigin origin, List<Slot> slots) {
        if (origin.added().isEmpty() && origin.removed().isEmpty()) {
            return this;
        }
        Map<UserId, Arrival> all = new LinkedHashMap<>(arrivals);
        origin.added().forEach(person -> all.put(person.id(), new Arrival(person, slots)));
        List<UserId> added = origin.added().stream()
                .map(Person::id)
                .filter(id -> !ended.contains(id))
                .collect(toList());
        return new MeetingMembers(
                organiser,
                Collections.unmodifiableMap(all),
                Copies.without(Copies.with(present, added), origin.removed()),
                ended,
                predecessors,
                Copies.without(claimants, origin.removed()));
    }

    MeetingMembers after(Succession succession) {
        List<UserId> gone = List.of(succession.ended());
        return new MeetingMembers(
                organiser,
                arrivals,
                Copies.without(present, gone),
                Copies.with(ended, gone),
                succession
                        .successor()
                        .map(next -> Copies.with(predecessors, next, succession.ended()))
                        .orElse(predecessors),
                Copies.without(claimants, gone));
    }

    MeetingMembers withOrganiser(Person next) {
        return new MeetingMembers(next, arrivals, present, ended, predecessors, claimants);
    }

    MeetingMembers withClaimants(Set<UserId> next) {
        return new MeetingMembers(organiser, arrivals, present, ended, predecessors, next);
    }
}
