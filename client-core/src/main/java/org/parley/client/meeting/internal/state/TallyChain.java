package org.parley.client.meeting.internal.state;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.parley.client.meeting.Slot;
import org.parley.tally.spi.TallyAction;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.pki.Person;

/**
 * The proven steps of one epoch, as far as their headers tell.
 *
 * @param numbered the slots by their number in the tally. Numbers outlast an epoch where they can, and so do commitments.
 * @param start the numbers of the slots that the epoch began with
 * @param standing for each person, the link with their answer
 * @param keyholders for each person with a layer, the link that added it
 */
public record TallyChain(
        List<Slot> numbered,
        List<Integer> start,
        Optional<AnnouncedKey> dealtKey,
        List<Link> links,
        Map<Email, Link> standing,
        Map<Email, Link> keyholders) {
    /**
     * One step.
     *
     * @param origin for the first closing, which has no entry of its own, that of the first finish
     * @param answer what an answer or a change puts in
     */
    public record Link(TallyAction action, EventOrigin origin, Optional<GivenAnswer> answer) {
        public boolean isFirstClosing() {
            return action instanceof TallyAction.CloseAnswers closing
                    && closing.less().isEmpty();
        }

        public boolean isFinish() {
            return action instanceof TallyAction.FinishClosing;
        }
    }

    /** The public part of a quorum's key. Each member holds it against their own share before they take a step. */
    public record AnnouncedKey(Bytes key, Bytes roster, Person announcer) {}

    static TallyChain over(List<Slot> slots) {
        return over(slots, slots);
    }

    private static TallyChain over(List<Slot> numbered, List<Slot> slots) {
        return new TallyChain(
                numbered,
                slots.stream()
                        .map(slot -> Collections.binarySearch(numbered, slot))
                        .collect(toList()),
                Optional.empty(),
                List.of(),
                Map.of(),
                Map.of());
    }

    /** The empty chain of the next epoch. */
    TallyChain againOver(List<Slot> slots) {
        return over(new HashSet<>(numbered).containsAll(slots) ? numbered : slots, slots);
    }

    public int numberOf(Slot slot) {
        return Collections.binarySearch(numbered, slot);
    }

    public List<Integer> numbersOf(Collection<Slot> slots) {
        return slots.stream().map(this::numberOf).collect(toList());
    }

    /** The slots that are not removed. */
    List<Slot> slots() {
        Set<Integer> left = new TreeSet<>(start);
        links.forEach(link -> {
            if (link.action() instanceof TallyAction.RemoveSlots removal) {
                left.removeAll(removal.slots());
            }
        });
        return left.stream().map(numbered::get).collect(toList());
    }

    /** The slots that earlier closings were won by, and that the latest leaves out. */
    public List<Slot> givenUp() {
        return closings()
                .reduce((earlier, later) -> later)
                .map(TallyAction.CloseAnswers::less)
                .orElse(Set.of())
                .stream()
                .sorted()
                .map(numbered::get)
                .collect(toList());
    }

    /** For each result that a fallback has given up, its winners; the latest first. */
    List<List<Slot>> earlierWinners() {
        List<List<Slot>> results = new ArrayList<>();
        Set<Integer> seen = new HashSet<>();
        closings()
                .skip(1)
                .forEach(closing -> results.add(
                        0,
                        closing.less().stream()
                                .filter(seen::add)
                                .map(numbered::get)
                                .collect(toList())));
        return results;
    }

    /** The most answers that have stood at once. */
    public int mostStanding() {
        int standingNow = 0;
        int most = 0;
        for (Link link : links) {
            standingNow += link.action() instanceof TallyAction.AddAnswer
                    ? 1
                    : link.action() instanceof TallyAction.WithdrawAnswer ? -1 : 0;
            most = Math.max(most, standingNow);
        }
        return most;
    }

    public int fallbacksUsed() {
        return (int) Math.max(0, closings().count() - 1);
    }

    /** The finishes of the latest closing. */
    List<Link> finishes() {
        int from = links.size();
        while (from > 0 && links.get(from - 1).isFinish()) {
            from--;
        }
        return links.subList(from, links.size());
    }

    /** Where the step in that entry is, if it has a body. */
    public OptionalInt indexOfStep(long sequence) {
        return IntStream.range(0, links.size())
                .filter(i -> links.get(i).origin().sequence() == sequence
                        && !links.get(i).isFirstClosing())
                .findFirst();
    }

    public boolean hasAnswerBy(UserId user) {
        return links.stream()
                .anyMatch(link ->
                        link.answer().isPresent() && link.origin().sender().id().equals(user));
    }

    Optional<String> standingKeyOf(Seat seat) {
        return Optional.ofNullable(standing.get(seat.email()))
                .flatMap(Link::answer)
                .map(given -> given.origin().key());
    }

    /** Whether that person's answer went in as one that can rule a slot out, which cannot be undone. */
    public boolean holdsVetoOf(Email person) {
        Link link = standing.get(person);
        return link != null && link.action() instanceof TallyAction.AddAnswer answer && answer.required();
    }

    /** The accounts with a layer, in order. */
    public List<Person> keyholderAccounts() {
        return keyholders.values().stream().map(link -> link.origin().sender()).collect(toList());
    }

    TallyChain with(AnnouncedKey key) {
        return new TallyChain(numbered, start, Optional.of(key), links, standing, keyholders);
    }

    TallyChain with(TallyAction action, EventOrigin origin) {
        return with(new Link(action, origin, Optional.empty()));
    }

    TallyChain with(Link link) {
        Email sender = link.origin().sender().email();
        List<Link> longer = new ArrayList<>(links);
        longer.add(link);
        Map<Email, Link> answers = link.answer().isPresent()
                ? Copies.with(standing, sender, link)
                : link.action() instanceof TallyAction.WithdrawAnswer ? Copies.without(standing, sender) : standing;
        boolean addsLayer = link.action() instanceof TallyAction.AddAnswer answer
                && answer.layerHash().isPresent();
        return new TallyChain(
                numbered,
                start,
                dealtKey,
                Collections.unmodifiableList(longer),
                answers,
                addsLayer ? Copies.with(keyholders, sender, link) : keyholders);
    }

    /** The first finish brings the first closing with it. */
    TallyChain finishedIn(EventOrigin origin) {
        return (isClosed() ? this : with(new TallyAction.CloseAnswers(Set.of()), origin))
                .with(new TallyAction.FinishClosing(), origin);
    }

    /** The index of the first closing, which there must be. */
    public int firstClosing() {
        return IntStream.range(0, links.size())
                .filter(i -> links.get(i).isFirstClosing())
                .findFirst()
                .getAsInt();
    }

    public boolean isInFallback(int index) {
        return links.subList(0, index).stream()
                .anyMatch(link -> link.action() instanceof TallyAction.CloseAnswers && !link.isFirstClosing());
    }

    public boolean isClosed() {
        return closings().findAny().isPresent();
    }

    /** As it was before the entry of that link. */
    TallyChain before(int index) {
        long sequence = links.get(index).origin().sequence();
        TallyChain chain = new TallyChain(numbered, start, dealtKey, List.of(), Map.of(), Map.of());
        for (Link link : links.subList(0, index)) {
            chain = link.origin().sequence() < sequence ? chain.with(link) : chain;
        }
        return chain;
    }

    private Stream<TallyAction.CloseAnswers> closings() {
        return links.stream()
                .map(Link::action)
                .filter(TallyAction.CloseAnswers.class::isInstance)
                .map(TallyAction.CloseAnswers.class::cast);
    }
}
