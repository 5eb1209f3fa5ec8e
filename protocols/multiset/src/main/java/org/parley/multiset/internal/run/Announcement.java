package org.parley.multiset.internal.run;

import static java.util.stream.Collectors.toList;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.parley.api.Codec;
import org.parley.api.Party;
import org.parley.api.ProtocolFault;
import org.parley.multiset.Multiset;
import org.parley.multiset.internal.formula.Bounds;
import org.parley.multiset.internal.plan.Level;
import org.parley.multiset.internal.plan.Parts;
import org.parley.multiset.internal.plan.Question;

/**
 * A lone reader tells everyone the result. The message is a sorted table of elements, and for each question pairs of a
 * place in that table and a multiplicity, all padded to their public bounds.
 */
final class Announcement {
    private Announcement() {}

    static List<Multiset> publish(PlanContext session, Level level, LevelResult findings) {
        String step = session.step(level.step() + "/announce");
        int reader = level.readers().get(0);
        Codec<List<Multiset>> codec = codec(level, session.schedule.elementBytes());
        Parts parts = new Parts(
                Math.toIntExact(level.announcementBytes(session.schedule.elementBytes())),
                Bounds.clamp((long) session.layout.partSize()
                        * session.schedule.settings().costs().ciphertextBytes()));
        if (session.party.index() == reader) {
            post(
                    session.party,
                    step,
                    parts,
                    new Lazy<>(() -> codec.encode(findings.own().get())));
        }
        ByteBuffer message = ByteBuffer.allocate(parts.count());
        for (int part = 0; part < parts.number(); part++) {
            message.put(session.party.receive(reader, parts.step(step, part), Codec.bytes(parts.size(part))));
        }
        List<Multiset> values;
        try {
            values = codec.decode(message.array());
        } catch (IllegalArgumentException e) {
            throw new ProtocolFault(reader, "sent a bad message in step " + step + ": " + e.getMessage());
        }
        List<Integer> sizes = values.stream().map(Multiset::size).collect(toList());
        if (!findings.sizes().orElse(sizes).equals(sizes)) {
            throw new ProtocolFault(
                    reader, "announced a result of another size than was decrypted in step " + step + ".");
        }
        return values;
    }

    private static void post(Party party, String step, Parts parts, Supplier<byte[]> message) {
        IntStream.range(0, parts.number())
                .forEach(part -> party.post(
                        parts.step(step, part),
                        Codec.bytes(parts.size(part)),
                        () -> Arrays.copyOfRange(message.get(), parts.from(part), parts.to(part))));
    }

    private static Codec<List<Multiset>> codec(Level level, int elementBytes) {
        int capacity = level.distinctElements();
        Codec<List<String>> table = Codec.text(elementBytes).times(capacity);
        Codec<Integer> place = Codec.integer(0, Math.max(0, capacity - 1));
        return Codec.of(
                (values, out) -> {
                    List<String> elements = values.stream()
                            .flatMap(value -> value.distinct().stream())
                            .distinct()
                            .sorted()
                            .collect(toList());
                    List<String> padded = new ArrayList<>(elements);
                    padded.addAll(Collections.nCopies(capacity - elements.size(), ""));
                    table.write(padded, out);
                    for (int i = 0; i < values.size(); i++) {
                        Bounds bounds = level.questions().get(i).bounds();
                        List<String> present = values.get(i).distinct();
                        for (int pair = 0; pair < bounds.distinct(); pair++) {
                            boolean used = pair < present.size();
                            place.write(used ? Collections.binarySearch(elements, present.get(pair)) : 0, out);
                            count(bounds).write(used ? values.get(i).count(present.get(pair)) : 0, out);
                        }
                    }
                },
                in -> {
                    List<String> elements = table.read(in);
                    List<Multiset> values = new ArrayList<>();
                    for (Question question : level.questions()) {
                        Map<String, Integer> counts = new HashMap<>();
                        for (int pair = 0; pair < question.bounds().distinct(); pair++) {
                            counts.merge(
                                    elements.get(place.read(in)),
                                    count(question.bounds()).read(in),
                                    Math::max);
                        }
                        values.add(Multiset.of(counts));
                    }
                    return values;
                });
    }

    private static Codec<Integer> count(Bounds bounds) {
        return Codec.integer(0, bounds.height());
    }
}
