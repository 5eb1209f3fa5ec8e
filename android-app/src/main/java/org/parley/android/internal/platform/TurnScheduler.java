package org.parley.android.internal.platform;

import android.app.job.JobInfo;
import android.app.job.JobParameters;
import android.app.job.JobScheduler;
import android.content.ComponentName;
import android.content.Context;
import android.content.Intent;
import android.net.Uri;
import android.os.PowerManager;
import android.provider.Settings;
import java.time.Duration;

/** When Android is asked to run {@code TurnService}. It decides for itself, and may be a day late. */
public final class TurnScheduler {
    private static final int REGULAR = 1;
    private static final int SOON = 2;
    /** The shortest that Android allows. */
    private static final Duration PERIOD = Duration.ofMinutes(15);

    private static final Duration FIRST_PAUSE = Duration.ofSeconds(30);

    private TurnScheduler() {}

    /** For invitations and messages, which nothing announces. */
    public static void regularly(Context context) {
        // Scheduling it anew would stop the very run that has started this process.
        if (scheduler(context).getPendingJob(REGULAR) == null) {
            scheduler(context)
                    .schedule(
                            job(context, REGULAR).setPeriodic(PERIOD.toMillis()).build());
        }
    }

    /** As soon as there is a network, and then at doubling pauses for as long as the service asks for more. */
    public static void soon(Context context) {
        scheduler(context)
                .schedule(job(context, SOON)
                        .setBackoffCriteria(FIRST_PAUSE.toMillis(), JobInfo.BACKOFF_POLICY_EXPONENTIAL)
                        .build());
    }

    public static void cancel(Context context) {
        scheduler(context).cancelAll();
    }

    public static boolean isRegular(JobParameters job) {
        return job.getJobId() == REGULAR;
    }

    /** Whether the user has taken the app out of Android's battery saving. */
    public static boolean areExempt(Context context) {
        return context.getSystemService(PowerManager.class).isIgnoringBatteryOptimizations(context.getPackageName());
    }

    public static Intent exemption(Context context) {
        return new Intent(
                Settings.ACTION_REQUEST_IGNORE_BATTERY_OPTIMIZATIONS,
                Uri.fromParts("package", context.getPackageName(), null));
    }

    private static JobInfo.Builder job(Context context, int id) {
        return new JobInfo.Builder(id, new ComponentName(context, "org.parley.android.internal.TurnService"))
                .setRequiredNetworkType(JobInfo.NETWORK_TYPE_ANY)
                .setPersisted(true);
    }

    private static JobScheduler scheduler(Context context) {
        return context.getSystemService(JobScheduler.class);
    }
}
