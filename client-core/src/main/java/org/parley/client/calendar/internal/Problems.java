package org.parley.client.calendar.internal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** What is wrong with one file, by line. */
public final class Problems {
    private static final int MOST_LISTED = 100;

    private final String source;
    private final List<Problem> listed = new ArrayList<>();
    private int count;
    private Optional<Problem> firstGap = Optional.empty();

    private record Problem(int line, String text) {}

    Problems(String source) {
        this.source = source;
    }

    Problems copy() {
        Problems copy = new Problems(source);
        copy.listed.addAll(listed);
        copy.count = count;
        return copy;
    }

    void add(int line, String text) {
        Problem problem = new Problem(line, text);
        if (!listed.contains(problem) && ++count <= MOST_LISTED) {
            listed.add(problem);
        }
    }

    /** A problem through which busy time may have gone unmarked. */
    void addGap(int line, String text) {
        add(line, text);
        if (!firstGap.isPresent()) {
            firstGap = Optional.of(new Problem(line, text));
        }
    }

    Optional<String> firstGap() {
        return firstGap.map(this::message);
    }

    private String message(Problem problem) {
        return source + ", line " + problem.line() + ": " + problem.text() + ".";
    }

    public List<String> messages() {
        List<String> messages = listed.stream()
                .sorted(Comparator.comparingInt(Problem::line))
                .map(this::message)
                .collect(Collectors.toCollection(ArrayList::new));
        if (count > MOST_LISTED) {
            messages.add(source + " has " + (count - MOST_LISTED) + " more problems.");
        }
        return messages;
    }
}
