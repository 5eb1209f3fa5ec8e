package org.parley.client.run.internal;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.parley.api.spi.LoggedParty;
import org.parley.client.channel.internal.ChannelFault;
import org.parley.client.channel.internal.VerifiedEntry;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.pki.Person;

/** The posts of one job, indexed by step and party, up to the first that halts it. Thread-safe. */
final class Steps {
    private final RunJob job;
    private final Map<UserId, Integer> parties = new HashMap<>();
    private final Map<String, Map<Integer, VerifiedEntry>> byStep = new HashMap<>();
    private int read;
    private @Nullable VerifiedEntry halt;

    Steps(RunJob job) {
        this.job = job;
        job.roster().forEach(person -> parties.put(person.id(), parties.size() + 1));
    }

    static String keyOf(String job, String step, boolean inTurn) {
        return job + (inTurn ? "/turn/" : "/step/") + step;
    }

    /** The step that an entry's key belongs to, if it is one of this job's. */
    static Optional<String> stepIn(String job, String key) {
        return Stream.of(keyOf(job, "", false), keyOf(job, "", true))
                .filter(key::startsWith)
                .map(prefix -> LoggedParty.stepOf(key.substring(prefix.length())))
                .findFirst();
    }

    int partyOf(Person person) {
        return requireNonNull(parties.get(person.id()));
    }

    /** The parties' posts in a step, in log order. */
    synchronized List<Integer> senders(String step) {
        catchUp();
        return new ArrayList<>(byStep.getOrDefault(step, Map.of()).keySet());
    }

    synchronized Optional<VerifiedEntry> find(int party, String step) {
        catchUp();
        return Optional.ofNullable(byStep.getOrDefault(step, Map.of()).get(party));
    }

    /** In how many steps a party has posted. */
    synchronized long takenBy(int party) {
        catchUp();
        return byStep.values().stream()
                .filter(posts -> posts.containsKey(party))
                .count();
    }

    synchronized Optional<VerifiedEntry> halt() {
        catchUp();
        return Optional.ofNullable(halt);
    }

    private void catchUp() {
        List<VerifiedEntry> posts = job.channel().log().posts();
        for (; halt == null && read < posts.size(); read++) {
            VerifiedEntry post = posts.get(read);
            if (job.halts().test(post)) {
                halt = post;
            } else {
                index(post, false);
                index(post, true);
            }
        }
    }

    private void index(VerifiedEntry post, boolean inTurn) {
        String prefix = keyOf(job.name(), "", inTurn);
        Integer party = parties.get(post.sender().id());
        if (party == null || !post.key().startsWith(prefix)) {
            return;
        }
        if (inTurn && !post.sawAllBefore()) {
            throw ChannelFault.outOfTurn(post);
        }
        byStep.computeIfAbsent(post.key().substring(prefix.length()), ignored -> new LinkedHashMap<>())
                .putIfAbsent(party, post);
    }
}
