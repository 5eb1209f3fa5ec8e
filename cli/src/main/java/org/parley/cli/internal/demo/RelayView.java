package org.parley.cli.internal.demo;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.parley.cli.internal.terminal.Wording;
import org.parley.relay.spi.Relay;
import org.parley.relay.spi.RelayAdmin;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.log.Entry;
import org.parley.wire.spi.log.EntryHeader;
import org.parley.wire.spi.log.RunState;

/** Describes what a relay holds, as its operator would find it in the store. */
final class RelayView {
    private static final int SAMPLE_ROWS = 5;
    private static final int SAMPLE_BYTES = 12;

    private RelayView() {}

    /** The description, ending with how often any of {@code secrets} occurs in the stored bytes. */
    static List<String> describe(Relay.Settings relay, List<String> secrets) {
        List<String> lines = new ArrayList<>(List.of("What the relay holds, read from its store:"));
        long found = 0;
        for (RelayAdmin.StoredChannel channel : RelayAdmin.inspect(relay.place())) {
            List<Entry> entries = channel.entries();
            Bytes stored = Bytes.concat(
                    Stream.concat(entries.stream().map(entry -> entry.toFields().encode()), channel.chunks().stream())
                            .toList());
            long senders = entries.stream()
                    .map(entry -> entry.header().sender())
                    .distinct()
                    .count();
            lines.add(String.format(
                    Locale.ROOT,
                    "  channel %s: %d signed entries from %d members, %,d bytes, state \"%s\"",
                    Wording.shortId(channel.id().toString()),
                    entries.size(),
                    senders,
                    stored.length(),
                    channel.state().map(RunState::step).orElse("none")));
            entries.subList(Math.max(0, entries.size() - SAMPLE_ROWS), entries.size())
                    .forEach(entry -> lines.add(row(entry)));
            String searchable = new String(stored.toArray(), StandardCharsets.ISO_8859_1);
            found += secrets.stream()
                    .mapToLong(secret -> Pattern.compile(Pattern.quote(secret))
                            .matcher(searchable)
                            .results()
                            .count())
                    .sum();
        }
        lines.add(
                "  Searched for the " + secrets.size() + " proposed times in those bytes: found " + found + " times.");
        return lines;
    }

    private static String row(Entry entry) {
        EntryHeader header = entry.header();
        String sample = entry.attachments().stream()
                .findFirst()
                .map(body -> "…"
                        + body.slice(body.length() - SAMPLE_BYTES, body.length())
                                .hex())
                .orElse("(in chunks)");
        return String.format(
                Locale.ROOT,
                "    %3d  from %s  %-28s %,7d bytes  %s",
                entry.sequence(),
                Wording.shortId(header.sender().toString()),
                header.key(),
                header.message().size(),
                sample);
    }
}
