package org.parley.desktop.internal.kit;

import java.util.concurrent.Callable;
import javax.swing.SwingUtilities;
import org.parley.client.Client;
import org.parley.client.app.internal.Job;
import org.parley.client.app.internal.Model;

/** Work off the event thread that reports back on it. */
public final class Jobs {
    private Jobs() {}

    /** On a thread of its own. */
    public static <T> Job<T> of(Callable<T> work) {
        return Job.on(task -> new Thread(task, "parley-job").start(), SwingUtilities::invokeLater, work);
    }

    /** Reads the first snapshots, so call it off the event thread. */
    public static Model modelOf(Client client) {
        return new Model(client, SwingUtilities::invokeLater);
    }
}
