package org.parley.client.meeting.internal.state;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.parley.api.Codec;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.Limits;

/**
 * What a concluded epoch has found.
 *
 * @param yeses under the rule availability, while they break ties
 * @param winners slot numbers, from 1
 * @param ranks for each winner, each counted person's rank in the roster's order; only where the protocol reveals that
 */
public record MeetingResult(
        OptionalInt score,
        OptionalInt yeses,
        List<Integer> winners,
        Map<Integer, List<Integer>> ranks,
        Optional<String> failure) {
    private static final Codec<Integer> NUMBER = Codec.integer(0, Integer.MAX_VALUE);

    public static MeetingResult failed(String reason) {
        return new MeetingResult(OptionalInt.empty(), OptionalInt.empty(), List.of(), Map.of(), Optional.of(reason));
    }

    /**
     * A row for each slot: its score if it has won, then its ranks. The size thus says nothing of the result.
     *
     * @param ranked how many ranks a row has
     */
    public Fields toFields(int slots, int ranked) {
        if (failure.isPresent()) {
            return new Fields().put("reason", failure.get());
        }
        List<Integer> rows = new ArrayList<>();
        for (int slot = 1; slot <= slots; slot++) {
            rows.add(winners.contains(slot) ? score.getAsInt() : 0);
            rows.addAll(ranks.getOrDefault(slot, Collections.nCopies(ranked, 0)));
        }
        Fields fields = new Fields();
        yeses.ifPresent(count -> fields.put("yeses", count));
        return fields.put("ranked", ranked)
                .put("rows", Bytes.of(NUMBER.times(rows.size()).encode(rows)));
    }

    public static MeetingResult from(Fields fields, int slots, int counted) {
        if (fields.has("reason")) {
            return failed(fields.text("reason"));
        }
        int width = 1 + (fields.number("ranked") == 0 ? 0 : fields.integer("ranked", counted, counted));
        Bytes encoded = fields.bytes("rows").ofLength(Integer.BYTES * slots * width, "a result");
        List<Integer> rows = Codec.integer(Integer.MIN_VALUE, Integer.MAX_VALUE)
                .times(slots * width)
                .decode(encoded.toArray());
        List<Integer> winners = IntStream.rangeClosed(1, slots)
                .filter(slot -> rows.get((slot - 1) * width) > 0)
                .boxed()
                .collect(toList());
        Map<Integer, List<Integer>> ranks = new HashMap<>();
        winners.stream()
                .filter(slot -> width > 1)
                .forEach(slot -> ranks.put(slot, rows.subList((slot - 1) * width + 1, slot * width)));
        return new MeetingResult(
                winners.stream().mapToInt(slot -> rows.get((slot - 1) * width)).max(),
                fields.has("yeses") ? OptionalInt.of(fields.integer("yeses", 0, Limits.MEMBERS)) : OptionalInt.empty(),
                winners,
                ranks,
                Optional.empty());
    }

    @Override
    public String toString() {
        return "MeetingResult[redacted]";
    }
}
