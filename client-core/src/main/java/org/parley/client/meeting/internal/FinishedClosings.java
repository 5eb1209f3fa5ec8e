package org.parley.client.meeting.internal;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.parley.client.channel.internal.Channel;
import org.parley.client.meeting.internal.state.EpochConsent;
import org.parley.client.meeting.internal.state.MeetingState;
import org.parley.client.meeting.internal.state.ProvenTallyDecision;
import org.parley.client.meeting.internal.state.RevealedClosing;
import org.parley.client.meeting.internal.state.Seat;
import org.parley.client.meeting.internal.state.SecondResults;
import org.parley.client.meeting.internal.state.TallyChain;
import org.parley.client.vault.internal.Vault;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.Fields;

/**
 * The closings of one meeting that this user has helped to reveal. Each is in the vault before its finish is sent, and in that
 * finish's note for the user's other devices. Nothing that the relay or a member says takes one away.
 */
record FinishedClosings(MeetingLog log, Vault vault) {
    /** A closing with its {@linkplain EpochTally#closingId id}, and the keys of the consents that it was finished with. */
    record Finished(Bytes id, RevealedClosing closing, Set<String> consents) {
        Fields toFields() {
            return new Fields()
                    .put("id", id)
                    .put("terms", closing.terms())
                    .putAll(
                            "answers",
                            closing.answers().entrySet(),
                            answer -> new Fields()
                                    .put("email", answer.getKey().address())
                                    .put("answer", answer.getValue()))
                    .putAll("sealedBy", closing.sealedBy(), Email::address)
                    .putAll("consents", consents, key -> key);
        }

        static Finished from(Fields fields) {
            Map<Email, String> answers = fields.list("answers", Fields.class, answer -> answer).stream()
                    .collect(toMap(answer -> new Email(answer.text("email")), answer -> answer.text("answer")));
            return new Finished(
                    fields.bytes("id"),
                    new RevealedClosing(
                            fields.bytes("terms"),
                            answers,
                            Set.copyOf(fields.list("sealedBy", String.class, Email::new))),
                    Set.copyOf(fields.list("consents", String.class, key -> key)));
        }

        Finished sealedOnlyBy(Set<Email> unfinished) {
            return new Finished(
                    id,
                    new RevealedClosing(
                            closing.terms(),
                            closing.answers(),
                            closing.sealedBy().stream()
                                    .filter(unfinished::contains)
                                    .collect(toSet())),
                    consents);
        }
    }

    /** The closing that this user is about to finish. Its answers must have been verified. */
    Finished describe(EpochTally epoch, Seat me) {
        MeetingState state = epoch.state();
        TallyChain chain = epoch.chain();
        List<Email> people = new ArrayList<>(chain.standing().keySet());
        List<Integer> links = chain.standing().values().stream()
                .map(link -> chain.indexOfStep(link.origin().sequence()).getAsInt())
                .collect(toList());
        List<byte[]> hashes = epoch.tally(EpochTally.ON_THIS_THREAD)
                .commitmentsHashes(epoch.links(), links, chain.numbersOf(state.slots()));
        Map<Email, String> answers = new LinkedHashMap<>();
        for (int i = 0; i < people.size(); i++) {
            answers.put(
                    people.get(i),
                    Bytes.of(hashes.get(i)).hex() + (chain.holdsVetoOf(people.get(i)) ? "/required" : "/optional"));
        }
        Set<Email> sealedBy = SecondResults.sealedBy(state.epoch()).stream()
                .filter(person -> !person.equals(me.email()))
                .collect(toSet());
        return new Finished(
                epoch.closingId(),
                new RevealedClosing(RevealedClosing.termsOf(state.method(), state.slots()), answers, sealedBy),
                Set.copyOf(state.epoch().consent().given().values()));
    }

    /**
     * Records that closing as revealed, unless it lacks consent after the earlier ones.
     *
     * @return whose consent it needs, if some is lacking; the finish must then not be sent
     */
    Set<Email> record(Finished next, EpochConsent consent) {
        List<Finished> noted = inOwnNotes();
        Set<Email> lacking = new HashSet<>();
        vault.update(name(), stored -> {
            Map<Bytes, Finished> all = new LinkedHashMap<>();
            Stream.concat(in(stored).stream(), noted.stream())
                    .forEach(known -> all.merge(
                            known.id(),
                            known,
                            (one, other) -> one.sealedOnlyBy(other.closing().sealedBy())));
            lacking.addAll(lackingConsent(next, new ArrayList<>(all.values()), consent));
            if (lacking.isEmpty()) {
                all.merge(
                        next.id(),
                        next,
                        (one, other) -> one.sealedOnlyBy(other.closing().sealedBy()));
            }
            return fieldsOf(all.values());
        });
        return lacking;
    }

    /** Remembers who else has finished, so that hiding their finish later does not make them droppable. */
    void noteFinishesIn(MeetingState state) {
        if (!state.epoch().chain().filter(TallyChain::isClosed).isPresent()) {
            return;
        }
        Bytes id = new EpochTally(log.channel(), state).closingId();
        Set<Email> unfinished = SecondResults.sealedBy(state.epoch());
        UnaryOperator<List<Finished>> narrowed = all -> all.stream()
                .map(known -> known.id().equals(id) ? known.sealedOnlyBy(unfinished) : known)
                .collect(toList());
        List<Finished> known = in(vault.record(name()));
        if (!narrowed.apply(known).equals(known)) {
            vault.update(name(), stored -> fieldsOf(narrowed.apply(in(stored))));
        }
    }

    /** One consent is good for one closing. */
    private static Set<Email> lackingConsent(Finished next, List<Finished> earlier, EpochConsent consent) {
        Set<Email> needed = next.closing()
                .needsConsentAfter(earlier.stream().map(Finished::closing).collect(toList()));
        Set<String> spent =
                earlier.stream().flatMap(known -> known.consents().stream()).collect(toSet());
        boolean given = needed.stream().map(consent.given()::get).allMatch(key -> key != null && !spent.contains(key));
        return given ? Set.of() : needed;
    }

    private List<Finished> inOwnNotes() {
        Channel channel = log.channel();
        return channel.log().posts().stream()
                .filter(post ->
                        post.sender().id().equals(channel.me()) && ProvenTallyDecision.isKeyOfFinish(post.key()))
                .map(post -> Finished.from(Fields.decode(channel.note(post))))
                .collect(toList());
    }

    private static List<Finished> in(Optional<Fields> stored) {
        return stored.map(fields -> fields.list("closings", Fields.class, Finished::from))
                .orElse(List.of());
    }

    private static Fields fieldsOf(Collection<Finished> closings) {
        return new Fields().putAll("closings", closings, Finished::toFields);
    }

    private String name() {
        return "revealed/" + log.channel().id();
    }
}
