package org.parley.android.internal;

import android.app.job.JobParameters;
import android.app.job.JobService;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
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
            if (app.model().isPresent()) {
                AppModel model = app.model().get();
                model.visit(app.worker()).start(done -> wrapUp(job, model, false), failure -> {
                    if (AppProcess.isRevocation(failure)) {
                        finish(job, false);
                    } else {
                        wrapUp(job, model, true);
                    }
                });
            } else {
                finish(job, app.phase() == AppProcess.Phase.FAILED);
            }
        });
        return true;
    }

    /** The visit runs on for as long as the system lets it. Wherever it ends, the next one resumes from the log. */
    @Override
    public boolean onStopJob(JobParameters job) {
        running.removeIf(each -> each.getJobId() == job.getJobId());
        return true;
    }

    private void wrapUp(JobParameters job, AppModel model, boolean failed) {
        boolean again = failed
                || isAny(model, Meeting.State.OPEN)
                || isAny(model, Meeting.State.NEEDS_CONSENT)
                || isAny(model, Meeting.State.FINISHING);
        if (TurnScheduler.isRegular(job) && isAny(model, Meeting.State.FINISHING)) {
            TurnScheduler.soon(this);
        }
        // What has been announced is among the drafts, and must be on disk before the process may go.
        model.unsent().save();
        model.settled().start(done -> finish(job, again), failure -> finish(job, true));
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
