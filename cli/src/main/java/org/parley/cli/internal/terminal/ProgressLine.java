package org.parley.cli.internal.terminal;

import java.time.Duration;
import java.util.function.Consumer;
import org.parley.api.Progress;

/** Shows a computation's progress once it has taken long enough for the user to wonder. */
public final class ProgressLine implements Consumer<Progress> {
    private final Terminal terminal;
    private final long intervalNanos;
    private long next;

    public ProgressLine(Terminal terminal) {
        this.terminal = terminal;
        this.intervalNanos =
                Duration.ofMillis(terminal.isInteractive() ? 100 : 2000).toNanos();
        this.next = System.nanoTime() + Duration.ofSeconds(1).toNanos();
    }

    @Override
    public synchronized void accept(Progress progress) {
        if (progress.done() < progress.total() && System.nanoTime() - next >= 0) {
            next = System.nanoTime() + intervalNanos;
            terminal.progress(text(progress));
        }
    }

    static String text(Progress progress) {
        return progress.activity() + ": "
                + (progress.total() == 100 ? progress.done() + "%" : progress.done() + " of " + progress.total())
                + progress.timeLeft()
                        .map(left -> ", up to " + roundedUp(left) + " of computing left")
                        .orElse("");
    }

    private static String roundedUp(Duration left) {
        long seconds = Math.max(1, left.toSeconds());
        return seconds <= 90 ? (seconds + 4) / 5 * 5 + " s" : (seconds + 59) / 60 + " min";
    }
}
