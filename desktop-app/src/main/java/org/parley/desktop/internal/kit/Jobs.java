package org.parley.desktop.internal.kit;

import java.util.concurrent.Callable;
import javax.swing.SwingUtilities;
import org.parley.app.spi.AppAccounts;
import org.parley.app.spi.UiJob;
import org.parley.client.AccountFolders;

/** Work off the event thread that reports back on it. */
public final class Jobs {
    private Jobs() {}

    /** On a thread of its own. */
    public static <T> UiJob<T> of(Callable<T> work) {
        return UiJob.on(Jobs::inBackground, SwingUtilities::invokeLater, work);
    }

    public static UiJob<AppAccounts> accountsIn(AccountFolders folders) {
        return of(() -> AppAccounts.open(folders, Jobs::inBackground, SwingUtilities::invokeLater));
    }

    private static void inBackground(Runnable task) {
        new Thread(task, "parley-job").start();
    }
}
