package org.parley.android.internal;

import static java.util.Objects.requireNonNull;

import android.app.Application;
import org.jspecify.annotations.Nullable;

/** Starts {@link Parley} with the process, whether a screen or a job has brought that up. */
public final class ParleyApplication extends Application {
    private @Nullable Parley parley;

    @Override
    public void onCreate() {
        super.onCreate();
        parley = new Parley(this);
        parley.open();
    }

    Parley parley() {
        return requireNonNull(parley);
    }
}
