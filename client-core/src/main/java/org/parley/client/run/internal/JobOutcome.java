package org.parley.client.run.internal;

import java.util.List;
import java.util.Optional;
import org.parley.api.Progress;
import org.parley.api.Result;
import org.parley.client.channel.internal.VerifiedEntry;
import org.parley.wire.spi.pki.Person;

/** How far the engine got with a job. */
public sealed interface JobOutcome {
    /** The protocol has returned. */
    record Done(Result result) implements JobOutcome {
        @Override
        public String toString() {
            return "Done[redacted]";
        }
    }

    /** Others have to take a step first, as of the log's first {@code head} entries. */
    record Waiting(int head, String step, List<Person> missing, boolean timed) implements JobOutcome {}

    /** This party has a step to take, or is computing one. */
    record Working(Optional<Progress> progress) implements JobOutcome {}

    /** A post has ended the run before this party had its result. */
    record Halted(VerifiedEntry by) implements JobOutcome {}

    /**
     * The run cannot go on.
     *
     * @param lasting whether the cause lies in the signed log, rather than in a server or device that may be mended
     */
    record Failed(String reason, boolean lasting) implements JobOutcome {}
}
