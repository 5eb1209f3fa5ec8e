package org.parley.client.meeting.internal;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.parley.client.channel.internal.Log;
import org.parley.client.channel.internal.VerifiedEntry;
import org.parley.client.meeting.Rule;
import org.parley.client.meeting.internal.state.EventOrigin;
import org.parley.client.meeting.internal.state.MeetingMembers;
import org.parley.client.meeting.internal.state.MeetingState;
import org.parley.client.meeting.internal.state.RevealedClosing;
import org.parley.client.meeting.internal.state.SecondResults;
import org.parley.client.meeting.internal.state.TallyChain;
import org.parley.tally.spi.ProvenTally;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.pki.Person;

/**
 * A closing that this user has helped to reveal.
 *
 * @param id as {@link EpochTally#closingId} gives it
 * @param authors the account that gave each answer
 * @param consents the keys of the consents that it was finished with
 */
record FinishedClosing(Bytes id, RevealedClosing closing, Map<Email, UserId> authors, Set<String> consents) {
    /** The closing that {@code me} is about to finish. Its answers must have been verified. */
    static FinishedClosing of(EpochTally epoch, Email me) {
        MeetingState state = epoch.state();
        TallyChain chain = epoch.chain();
        List<EventOrigin> steps =
                chain.standing().values().stream().map(TallyChain.Link::origin).collect(toList());
        List<byte[]> hashes = epoch.tally(EpochTally.ON_THIS_THREAD)
                .commitmentsHashes(
                        epoch.links(),
                        steps.stream()
                                .map(step -> chain.indexOfStep(step.sequence()).getAsInt())
                                .collect(toList()),
                        chain.numbersOf(state.slots()));
        Map<Email, String> answers = new LinkedHashMap<>();
        for (int i = 0; i < steps.size(); i++) {
            Email person = steps.get(i).sender().email();
            answers.put(
                    person, Bytes.of(hashes.get(i)).hex() + (chain.holdsVetoOf(person) ? "/required" : "/optional"));
        }
        // The same answers give another result once yeses no longer break ties.
        boolean cut = state.method().rule() == Rule.AVAILABILITY
                && chain.mostStanding() > ProvenTally.MOST_ANSWERS_WITH_YESES;
        Bytes terms = RevealedClosing.termsOf(state.method(), state.slots());
        return new FinishedClosing(
                epoch.closingId(),
                new RevealedClosing(
                        cut ? terms.sha256() : terms,
                        answers,
                        SecondResults.sealedBy(state.epoch()).stream()
                                .filter(person -> !person.equals(me))
                                .collect(toSet())),
                steps.stream().map(EventOrigin::sender).collect(toMap(Person::email, Person::id)),
                state.epoch().consent().given().values().stream()
                        .map(EventOrigin::key)
                        .collect(toSet()));
    }

    /** What a finish of format 1 has revealed. Its answers have no commitments, so no later closing counts as the same. */
    static FinishedClosing ofUnproven(VerifiedEntry finish, Log log, boolean quorum) {
        String job = finish.key().substring(0, finish.key().lastIndexOf('/'));
        Function<String, Stream<Person>> senders = key ->
                log.posts().stream().filter(post -> post.key().equals(key)).map(VerifiedEntry::sender);
        Map<Email, UserId> authors =
                senders.apply(job + "/answer").collect(toMap(Person::email, Person::id, (first, second) -> first));
        Set<Email> sealedBy = new HashSet<>(quorum ? Set.of() : authors.keySet());
        senders.apply(finish.key()).map(Person::email).forEach(sealedBy::remove);
        return new FinishedClosing(
                finish.entry().signed().encoded().sha256(),
                new RevealedClosing(
                        Bytes.EMPTY,
                        authors.keySet().stream().collect(toMap(person -> person, person -> "")),
                        sealedBy),
                authors,
                Set.of());
    }

    static FinishedClosing from(Fields fields) {
        Map<Email, String> answers = new HashMap<>();
        Map<Email, UserId> authors = new HashMap<>();
        for (Fields answer : fields.list("answers", Fields.class, each -> each)) {
            answers.put(new Email(answer.text("email")), answer.text("answer"));
            authors.put(new Email(answer.text("email")), new UserId(answer.bytes("account")));
        }
        return new FinishedClosing(
                fields.bytes("id"),
                new RevealedClosing(
                        fields.bytes("terms"), answers, Set.copyOf(fields.list("sealedBy", String.class, Email::new))),
                authors,
                Set.copyOf(fields.list("consents", String.class, key -> key)));
    }

    Fields toFields() {
        return new Fields()
                .put("id", id)
                .put("terms", closing.terms())
                .putAll(
                        "answers",
                        closing.answers().entrySet(),
                        answer -> new Fields()
                                .put("email", answer.getKey().address())
                                .put(
                                        "account",
                                        requireNonNull(authors.get(answer.getKey()))
                                                .bytes())
                                .put("answer", answer.getValue()))
                .putAll("sealedBy", closing.sealedBy(), Email::address)
                .putAll("consents", consents, key -> key);
    }

    FinishedClosing sealedOnlyBy(Set<Email> unfinished) {
        return new FinishedClosing(
                id,
                new RevealedClosing(
                        closing.terms(),
                        closing.answers(),
                        closing.sealedBy().stream().filter(unfinished::contains).collect(toSet())),
                authors,
                consents);
    }

    /** Whether that consent can stand for its address's answer here: it is unused, and by the author or a certified successor. */
    boolean accepts(EventOrigin consent, MeetingMembers members) {
        Email person = consent.sender().email();
        Set<UserId> accounts = new HashSet<>();
        UserId account = consent.sender().id();
        while (account != null && accounts.add(account)) {
            account = members.predecessors().get(account);
        }
        return !consents.contains(consent.key()) && (!closing.binds(person) || accounts.contains(authors.get(person)));
    }
}
