package org.parley.android.internal;

import static java.util.Objects.requireNonNull;

import android.app.Application;
import org.jspecify.annotations.Nullable;
import org.parley.android.internal.platform.AppProcess;

/** Starts {@link AppProcess} with the process, whether a screen or a job has brought that up. */
public final class ParleyApplication extends Application implements AppProcess.Owner {
    private @Nullable AppProcess parley;

    @Override
    public void onCreate() {
        super.onCreate();
        parley = new AppProcess(this);
        parley.open();
    }

    @Override
    public AppProcess parley() {
        return requireNonNull(parley);
    }
}
