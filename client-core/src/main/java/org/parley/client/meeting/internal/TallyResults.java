package org.parley.client.meeting.internal;

import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.parley.api.ProtocolFault;
import org.parley.client.account.internal.Contacts;
import org.parley.client.meeting.Method;
import org.parley.client.meeting.internal.state.Epoch;
import org.parley.client.meeting.internal.state.EventOrigin;
import org.parley.client.meeting.internal.state.MeetingResult;
import org.parley.client.meeting.internal.state.MeetingState;
import org.parley.client.meeting.internal.state.TallyDecision;
import org.parley.client.vault.internal.Vault;
import org.parley.tally.spi.Tally;
import org.parley.tally.spi.TallyResult;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Fields;

/** Reads a concluded tally. That takes downloads, checks and a search, so it is done once. */
record TallyResults(MeetingLog log, Vault vault) {
    /** Throws a {@link BadLinkException} if a finish does not hold. */
    MeetingResult read(MeetingState state, EventOrigin last) {
        String file = "findings/" + log.channel().id() + "-"
                + log.entryAt(last)
                        .entry()
                        .signed()
                        .signature()
                        .sha256()
                        .slice(0, 8)
                        .hex();
        int slots = state.slots().size();
        return vault.cached(file)
                .map(stored -> MeetingResult.from(Fields.decode(stored), slots, 0))
                .orElseGet(() -> {
                    MeetingResult result =
                            state.epoch().chain().isPresent() ? readProven(state, last) : readUnproven(state, last);
                    vault.cache(file, result.toFields(slots, 0).encode());
                    return result;
                });
    }

    /** The hash of the longest chain of this meeting that this device has verified from its start. */
    Optional<byte[]> verified() {
        return vault.cached(verifiedFile()).map(Bytes::toArray);
    }

    void rememberVerified(byte[] hash) {
        vault.cache(verifiedFile(), Bytes.of(hash));
    }

    private MeetingResult readProven(MeetingState state, EventOrigin last) {
        EpochTally epoch = new EpochTally(log.channel(), state);
        try {
            TallyResult result = epoch.tally(EpochTally.ON_THIS_THREAD)
                    .read(epoch.links(), verified())
                    .get();
            List<Integer> numbers = epoch.chain().numbersOf(state.slots());
            return new MeetingResult(
                    result.score(),
                    result.yeses(),
                    result.winners().stream()
                            .map(number -> numbers.indexOf(number) + 1)
                            .collect(toList()),
                    Map.of(),
                    Optional.empty());
        } catch (IllegalArgumentException | ProtocolFault e) {
            return unreadable(last, e);
        }
    }

    private MeetingResult readUnproven(MeetingState state, EventOrigin last) {
        Method method = state.method();
        Epoch epoch = state.epoch();
        Tally tally = new Tally(
                TallyDecision.ruleOf(method),
                TallyDecision.levelsOf(method),
                state.slots().size(),
                method.quorum(),
                Bytes.hash("tally", log.channel().opening().bytes("salt"), Bytes.utf8(epoch.job()))
                        .toArray());
        byte[] body = log.channel().payload(log.entryAt(last)).toArray();
        try {
            Tally.Verdict verdict = tally.read(body, epoch.steps().entered().size());
            return new MeetingResult(
                    verdict.score(), OptionalInt.empty(), verdict.winners(), Map.of(), Optional.empty());
        } catch (IllegalArgumentException | ProtocolFault e) {
            return unreadable(last, e);
        }
    }

    private static MeetingResult unreadable(EventOrigin last, RuntimeException e) {
        return MeetingResult.failed(
                e instanceof ProtocolFault
                        ? String.valueOf(e.getMessage())
                        : Contacts.of(last.sender()) + " sent a bad tally state: " + e.getMessage());
    }

    private String verifiedFile() {
        return "findings/" + log.channel().id() + "-verified";
    }
}
