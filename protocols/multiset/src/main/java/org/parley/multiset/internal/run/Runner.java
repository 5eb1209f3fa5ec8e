package org.parley.multiset.internal.run;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.parley.api.Input;
import org.parley.api.Party;
import org.parley.multiset.Multiset;
import org.parley.multiset.internal.plan.Level;
import org.parley.multiset.internal.plan.Level.Method;
import org.parley.multiset.internal.plan.Level.Stage;
import org.parley.multiset.internal.plan.Question;
import org.parley.multiset.internal.plan.Schedule;

/** Takes one party through a schedule, up to the first level that has a result. */
public final class Runner {
    /** The value of each of a level's questions. */
    public record Hit(int score, List<Multiset> values) {}

    private final Schedule schedule;
    private final PlanContext session;
    private final int levels;
    private int levelsDone;

    public Runner(Schedule schedule, Party party, Input input, String name) {
        this.schedule = schedule;
        this.session = new PlanContext(schedule, party, input, name);
        this.levels = schedule.batches().stream().mapToInt(List::size).sum();
    }

    public Optional<Hit> run() {
        for (List<Level> batch : schedule.batches()) {
            progress("Encrypting");
            batch.forEach(level -> contribute(level.inputs()));
            progress("Combining the encrypted sets");
            batch.forEach(level -> contribute(level.stages()));
            List<Probes> probes = batch.stream()
                    .filter(level -> level.method() == Method.PROBE)
                    .map(level -> new Probes(session, level))
                    .collect(toList());
            probes.forEach(Probes::post);
            probes.forEach(Probes::blind);

            Iterator<Probes> next = probes.iterator();
            for (Level level : batch) {
                Supplier<LevelResult> open = switch (level.method()) {
                    case PROBE -> next.next()::open;
                    case DECRYPT -> new RootCheck(session, level)::open;
                    case COLLECT -> () -> new LevelResult(() -> ownCandidates(level), Optional.empty());
                };
                progress("Decrypting");
                List<Multiset> values = level.readers().isEmpty() ? List.of() : publish(level, open.get());
                levelsDone++;
                if (!values.stream().allMatch(Multiset::isEmpty)) {
                    return finish(Optional.of(new Hit(level.score(), session.spelled(values, level))));
                }
            }
        }
        return finish(Optional.empty());
    }

    private void contribute(List<Stage> stages) {
        stages.stream()
                .filter(stage -> session.isAmong(stage.senders()))
                .forEach(stage -> new Polynomials(session).contribute(stage));
    }

    /** A search skips an empty level's publishing. A plain query never does, since the relay would notice. */
    private List<Multiset> publish(Level level, LevelResult findings) {
        if (level.hasOneReader()) {
            boolean empty = findings.sizes()
                    .filter(sizes -> sizes.stream().allMatch(size -> size == 0))
                    .isPresent();
            return schedule.search() && empty ? List.of() : Announcement.publish(session, level, findings);
        }
        List<Multiset> own = findings.own().get();
        if (schedule.search()
                && !Shuffle.anyoneFound(session, level, () -> !own.stream().allMatch(Multiset::isEmpty))) {
            return List.of();
        }
        progress("Publishing the result");
        List<Multiset> values = new ArrayList<>();
        for (int i = 0; i < own.size(); i++) {
            Question question = level.questions().get(i);
            String step = session.step(level.step() + "/publish-" + (i + 1));
            values.add(
                    question.readers().isEmpty()
                            ? Multiset.EMPTY
                            : new Shuffle(session, step, question, level.method() == Method.COLLECT)
                                    .publish(own.get(i)));
        }
        return values;
    }

    private List<Multiset> ownCandidates(Level level) {
        return level.questions().stream()
                .map(question -> question.candidatesOf(session.party.index())
                        .map(session::contents)
                        .orElse(Multiset.EMPTY))
                .collect(toList());
    }

    private Optional<Hit> finish(Optional<Hit> hit) {
        levelsDone = levels;
        progress("Done");
        return hit;
    }

    private void progress(String activity) {
        session.party.progress(activity, levelsDone, Math.max(1, levels));
    }
}
