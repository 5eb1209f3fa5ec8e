package org.parley.client.meeting.internal;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.parley.client.channel.internal.Channel;
import org.parley.client.channel.internal.Log;
import org.parley.client.meeting.internal.state.MeetingState;
import org.parley.client.meeting.internal.state.SecondResults;
import org.parley.client.meeting.internal.state.TallyChain;
import org.parley.client.meeting.internal.state.TallyDecision;
import org.parley.client.vault.internal.Vault;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.Fields;

/**
 * The closings of one meeting that this user has helped to reveal. Each is in the vault before its finish is sent, and in that
 * finish's note for the user's other devices. Nothing that the relay or a member says takes one away.
 */
public record FinishedClosings(MeetingLog log, Vault vault) {
    /** Keeps those that only this branch of the log shows. */
    public void keepThoseInLog() {
        List<FinishedClosing> shown = inLog();
        if (!shown.isEmpty()) {
            vault.update(name(), stored -> fieldsOf(merged(in(stored), shown)));
        }
    }

    /**
     * Records that closing as revealed, unless it lacks consent after the earlier ones.
     *
     * @return whose consent it needs, if some is lacking; the finish must then not be sent
     */
    Set<Email> record(FinishedClosing next, MeetingState state) {
        List<FinishedClosing> shown = inLog();
        Set<Email> lacking = new HashSet<>();
        vault.update(name(), stored -> {
            List<FinishedClosing> earlier = merged(in(stored), shown);
            lacking.addAll(lackingConsent(next, earlier, state));
            return fieldsOf(merged(earlier, lacking.isEmpty() ? List.of(next) : List.of()));
        });
        return lacking;
    }

    /** Whether someone has finished a recorded closing whom its record still counts on to seal it. */
    boolean hasNewFinishesIn(MeetingState state) {
        if (!state.epoch().chain().filter(TallyChain::isClosed).isPresent()) {
            return false;
        }
        List<FinishedClosing> known = in(vault.record(name()));
        return !withFinishesIn(state, known).equals(known);
    }

    /** Remembers the state's finishes, which must have been verified, so that hiding one later does not make its sender droppable. */
    void noteFinishesIn(MeetingState state) {
        vault.update(name(), stored -> fieldsOf(withFinishesIn(state, in(stored))));
    }

    private List<FinishedClosing> withFinishesIn(MeetingState state, List<FinishedClosing> known) {
        Bytes id = new EpochTally(log.channel(), state).closingId();
        return known.stream()
                .map(each -> each.id().equals(id) ? each.sealedOnlyBy(SecondResults.sealedBy(state.epoch())) : each)
                .collect(toList());
    }

    private static Set<Email> lackingConsent(FinishedClosing next, List<FinishedClosing> earlier, MeetingState state) {
        Set<Email> needed = next.closing()
                .needsConsentAfter(
                        earlier.stream().map(FinishedClosing::closing).collect(toList()));
        boolean given = needed.stream()
                .map(state.epoch().consent().given()::get)
                .allMatch(consent -> consent != null
                        && earlier.stream().allMatch(closing -> closing.accepts(consent, state.members())));
        return given ? Set.of() : needed;
    }

    private List<FinishedClosing> inLog() {
        Channel channel = log.channel();
        Log entries = channel.log();
        return entries.posts().stream()
                .filter(post -> post.sender().id().equals(channel.me()) && TallyDecision.isKeyOfFinish(post.key()))
                .map(post -> post.key().endsWith("/finish")
                        ? FinishedClosing.ofUnproven(
                                post, entries, channel.opening().has("quorum"))
                        : FinishedClosing.from(Fields.decode(channel.note(post))))
                .collect(toList());
    }

    private static List<FinishedClosing> merged(List<FinishedClosing> some, List<FinishedClosing> others) {
        Map<Bytes, FinishedClosing> all = new LinkedHashMap<>();
        Stream.concat(some.stream(), others.stream())
                .forEach(known -> all.merge(
                        known.id(),
                        known,
                        (one, other) -> one.sealedOnlyBy(other.closing().sealedBy())));
        return new ArrayList<>(all.values());
    }

    private static List<FinishedClosing> in(Optional<Fields> stored) {
        return stored.map(fields -> fields.list("closings", Fields.class, FinishedClosing::from))
                .orElse(List.of());
    }

    private static Fields fieldsOf(List<FinishedClosing> closings) {
        return new Fields().putAll("closings", closings, FinishedClosing::toFields);
    }

    private String name() {
        return "revealed/" + log.channel().id();
    }
}
