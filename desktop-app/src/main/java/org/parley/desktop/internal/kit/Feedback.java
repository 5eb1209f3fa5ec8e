package org.parley.desktop.internal.kit;

import static org.parley.app.spi.Words.tr;

import java.util.function.Consumer;
import org.parley.app.spi.UiJob;
import org.parley.app.spi.Words;

/** The line beside a control that says that work is under way, or how it went. */
public final class Feedback extends Paragraph {
    private boolean busy;

    public Feedback() {
        super("");
        setName("feedback");
    }

    public void error(String message) {
        Controls.styled(this, "error").say(message);
    }

    public void good(String message) {
        Controls.styled(this, "good").say(message);
    }

    public <T> void run(UiJob<T> job, Consumer<T> done) {
        run(job, done, failure -> error(Words.explain(failure)));
    }

    /** Starts the job, unless one is under way: a double click must not do things twice. */
    public <T> void run(UiJob<T> job, Consumer<T> done, Consumer<RuntimeException> failed) {
        if (busy) {
            return;
        }
        busy = true;
        Controls.styled(this, "muted").say(tr("working"));
        job.start(result -> finish(() -> done.accept(result)), failure -> finish(() -> failed.accept(failure)));
    }

    private void finish(Runnable report) {
        busy = false;
        say("");
        report.run();
    }
}
