package org.parley.desktop.internal.kit;

import java.util.concurrent.Callable;
import javax.swing.SwingUtilities;
import org.parley.app.spi.AppModel;
import org.parley.app.spi.UiJob;
import org.parley.client.Client;

/** Work off the event thread that reports back on it. */
public final class Jobs {
    private Jobs() {}

    /** On a thread of its own. */
    public static <T> UiJob<T> of(Callable<T> work) {
        return UiJob.on(task -> new Thread(task, "parley-job").start(), SwingUtilities::invokeLater, work);
    }

    /** Reads the first snapshots, so call it off the event thread. */
    public static AppModel modelOf(Client client) {
        return new AppModel(client, SwingUtilities::invokeLater);
    }
}
