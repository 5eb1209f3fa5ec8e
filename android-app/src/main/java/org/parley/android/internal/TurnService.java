package org.parley.android.internal;

import android.app.job.JobParameters;
import android.app.job.JobService;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.parley.android.internal.platform.AppProcess;
import org.parley.android.internal.platform.TurnScheduler;
import org.parley.app.spi.AppModel;
import org.parley.client.meeting.Meeting;

/** Takes the user's turns while no screen is open. */
public final class TurnService extends JobService {
    private final Set<JobParameters> running = Collections.newSetFromMap(new IdentityHashMap<>());

    @Override
    public boolean onStartJob(JobParameters job) {
        running.add(job);
        AppProcess app = AppProcess.of(this);
        app.whenOpened(() -> {
            List<AppModel> accounts = app.models();
            if (accounts.isEmpty()) {
                finish(job, app.phase() == AppProcess.Phase.FAILED);
            }
            // Side by side, so that a server that is away keeps no other waiting.
            List<Boolean> wishes = new ArrayList<>();
            Consumer<Boolean> through = again -> {
                wishes.add(again);
                if (wishes.size() == accounts.size()) {
                    finish(job, wishes.contains(true));
                }
            };
            accounts.forEach(model -> model.visit(app.worker())
                    .start(done -> wrapUp(job, model, false, through), failure -> wrapUp(job, model, true, through)));
        });
        return true;
    }

    /** The visit runs on for as long as the system lets it. Wherever it ends, the next one resumes from the log. */
    @Override
    public boolean onStopJob(JobParameters job) {
        running.removeIf(each -> each.getJobId() == job.getJobId());
        return true;
    }

    /** Tells {@code through} whether the account needs another visit. */
    private void wrapUp(JobParameters job, AppModel model, boolean failed, Consumer<Boolean> through) {
        boolean unfinished = failed
                || isAny(model, Meeting.State.OPEN)
                || isAny(model, Meeting.State.NEEDS_CONSENT)
                || isAny(model, Meeting.State.FINISHING);
        boolean again = unfinished && !model.isRevoked();
        if (again && TurnScheduler.isRegular(job) && isAny(model, Meeting.State.FINISHING)) {
            TurnScheduler.soon(this);
        }
        // What has been announced is among the drafts, and must be on disk before the process may go.
        model.unsent().save();
        model.settled().start(done -> through.accept(again), failure -> through.accept(true));
    }

    private void finish(JobParameters job, boolean again) {
        if (running.remove(job)) {
            jobFinished(job, again && !TurnScheduler.isRegular(job));
        }
    }

    private static boolean isAny(AppModel model, Meeting.State state) {
        return model.meetings().stream().anyMatch(meeting -> meeting.state() == state);
    }
}
