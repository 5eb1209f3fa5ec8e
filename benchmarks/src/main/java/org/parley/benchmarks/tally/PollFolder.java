package org.parley.benchmarks.tally;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.parley.crypto.spi.Lists;
import org.parley.tally.spi.ProvenTally;
import org.parley.tally.spi.Tally;
import org.parley.tally.spi.TallyAction;
import org.parley.tally.spi.TallyLink;
import org.parley.tally.spi.TallyStep;

/** A poll's chain with each body and secret in a file, so that a new JVM can take its next step. */
final class PollFolder {
    static final int KEYHOLDERS = 3;

    private final Path folder;
    private final Poll poll;
    private final Set<Integer> fetched = new HashSet<>();

    PollFolder(Path folder, Poll poll) {
        this.folder = folder;
        this.poll = poll;
    }

    /** Everyone answers, the last changes their answer, the poll closes, and the keyholders finish. */
    int links() {
        return poll.people() + 2 + KEYHOLDERS;
    }

    int closing() {
        return poll.people() + 1;
    }

    /** Makes a link; or, behind the last, reads the result as a guest. Returns the bytes that it sends. */
    int take(int link, Tally.Parallel parallel) {
        ProvenTally tally = new ProvenTally(poll.terms(Optional.empty()), parallel);
        List<TallyLink> chain = Lists.tabulate(link, this::link);
        int person = sender(link);
        TallyStep step;
        if (link == links()) {
            poll.check(tally.read(chain, Optional.empty()).orElseThrow());
            return 0;
        } else if (link == closing()) {
            return 0;
        } else if (link > closing()) {
            step = tally.finish(chain, Poll.id(person), read("layer", person), Optional.empty());
        } else if (link == poll.people()) {
            step = tally.change(chain, Poll.id(person), read("note", person), poll.ranks(person));
        } else {
            Optional<byte[]> layer = person < KEYHOLDERS ? Optional.of(ProvenTally.newLayer()) : Optional.empty();
            layer.ifPresent(secret -> {
                write("layer", person, secret);
                write("layer-hash", person, ProvenTally.layerHash(secret));
            });
            step = tally.answer(chain, Poll.id(person), poll.ranks(person), false, layer);
        }
        write("body", link, step.body());
        write("note", link, step.note());
        return step.body().length;
    }

    long bytesFetched() {
        return fetched.stream()
                .mapToLong(link -> folder.resolve("body-" + link).toFile().length())
                .sum();
    }

    private int sender(int link) {
        return link > closing() ? link - closing() - 1 : Math.min(link, poll.people() - 1);
    }

    private TallyLink link(int link) {
        TallyAction action = link > closing()
                ? new TallyAction.FinishClosing()
                : link == closing()
                        ? new TallyAction.CloseAnswers(Set.of())
                        : link == poll.people()
                                ? new TallyAction.ChangeAnswer()
                                : new TallyAction.AddAnswer(
                                        false,
                                        link < KEYHOLDERS ? Optional.of(read("layer-hash", link)) : Optional.empty());
        return new TallyLink(action, Poll.id(sender(link)), Poll.id(link), () -> {
            fetched.add(link);
            return read("body", link);
        });
    }

    private byte[] read(String kind, int number) {
        try {
            return Files.readAllBytes(folder.resolve(kind + "-" + number));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void write(String kind, int number, byte[] bytes) {
        try {
            Files.write(folder.resolve(kind + "-" + number), bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
