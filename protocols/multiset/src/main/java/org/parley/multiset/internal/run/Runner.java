package org.parley.multiset.internal.run;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.parley.api.Input;
import org.parley.api.Party;
import org.parley.crypto.spi.Lists;
import org.parley.multiset.Multiset;
import org.parley.multiset.internal.plan.Level;
import org.parley.multiset.internal.plan.Level.Method;
import org.parley.multiset.internal.plan.Level.Stage;
import org.parley.multiset.internal.plan.Question;
import org.parley.multiset.internal.plan.Schedule;
import org.parley.multiset.internal.plan.WorkKind;

/** Takes one party through a schedule, up to the first level that has a result. */
public final class Runner {
    /** The value of each of a level's questions. */
    public record Hit(int score, List<Multiset> values) {}

    private final Schedule schedule;
    private final PlanContext session;
    private final Effort effort;

    /** If the schedule is the {@code wholeRun}, its work tells the time that is left. */
    public Runner(Schedule schedule, Party party, Input input, String name, boolean wholeRun) {
        this.schedule = schedule;
        this.session = new PlanContext(schedule, party, input, name, wholeRun);
        this.effort = session.effort;
    }

    public Optional<Hit> run() {
        for (List<Level> batch : schedule.batches()) {
            effort.begin(WorkKind.ENCRYPT);
            batch.forEach(this::encrypt);
            effort.begin(WorkKind.COMBINE);
            batch.forEach(level -> effort.of(level, WorkKind.COMBINE).spend(contributions(level.stages())));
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
                    case PRIVATE_PROBE -> new PrivateProbes(session, level)::open;
                    case DECRYPT -> new RootCheck(session, level)::open;
                    case COLLECT ->
                        () -> new LevelResult(() -> Lists.map(level.questions(), this::candidates), Optional.empty());
                };
                if (level.method() == Method.PROBE) {
                    effort.begin(WorkKind.SHARE);
                }
                List<Multiset> values = level.readers().isEmpty() ? List.of() : publish(level, open.get());
                effort.levelDone();
                if (!values.stream().allMatch(Multiset::isEmpty)) {
                    return finish(Optional.of(new Hit(level.score(), session.spelled(values, level))));
                }
            }
        }
        return finish(Optional.empty());
    }

    private void encrypt(Level level) {
        List<Runnable> steps = new ArrayList<>(contributions(level.inputs()));
        level.tables().stream()
                .filter(table -> table.own().party() == session.party.index())
                .forEach(table -> steps.addAll(Tables.post(session, table)));
        effort.of(level, WorkKind.ENCRYPT).spend(steps);
    }

    private List<Runnable> contributions(List<Stage> stages) {
        return stages.stream()
                .filter(stage -> session.isAmong(stage.senders()))
                .flatMap(stage -> Polynomials.contribute(session, stage).stream())
                .collect(toList());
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
        effort.begin(WorkKind.OFFER);
        List<Multiset> values = new ArrayList<>();
        for (int i = 0; i < own.size(); i++) {
            Question question = level.questions().get(i);
            String step = session.step(level.step() + "/publish-" + (i + 1));
            values.add(question.readers().isEmpty() ? Multiset.EMPTY : shuffle(level, step, question, own.get(i)));
        }
        return values;
    }

    private Multiset shuffle(Level level, String step, Question question, Multiset found) {
        Shuffle shuffle = new Shuffle(session, level, step, question.published());
        if (!question.pool().isPresent()) {
            return shuffle.publish(found);
        }
        Map<String, Integer> copies =
                new HashMap<>(candidates(question.published()).counts());
        copies.keySet().retainAll(found.counts().keySet());
        return shuffle.publish(Multiset.of(copies)).reduce(question.pool().get().by());
    }

    private Multiset candidates(Question question) {
        return question.candidatesOf(session.party.index())
                .map(session::contents)
                .orElse(Multiset.EMPTY);
    }

    private Optional<Hit> finish(Optional<Hit> hit) {
        effort.finish();
        return hit;
    }
}
