package org.parley.l1.internal.runtime;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The main program or one parallel block, on a thread of its own. */
public final class Strand {
    /** What a strand and the blocks inside it have sent and read. */
    public record Traffic(long messagesSent, long bytesSent, long messagesRead, long bytesRead) {
        static final Traffic NONE = new Traffic(0, 0, 0, 0);

        public Traffic plus(Traffic other, int times) {
            return new Traffic(
                    messagesSent + times * other.messagesSent,
                    bytesSent + times * other.bytesSent,
                    messagesRead + times * other.messagesRead,
                    bytesRead + times * other.bytesRead);
        }
    }

    private static final long STACK_BYTES = 4 << 20;

    final @Nullable Strand parent;
    final Thread thread;
    final Semaphore turn = new Semaphore(0);
    int children;

    private final String path;
    private final Map<String, Integer> counters = new HashMap<>();
    private Traffic traffic = Traffic.NONE;

    Strand(@Nullable Strand parent, String path, Consumer<Strand> body) {
        this.parent = parent;
        this.path = path;
        this.thread = new Thread(null, () -> body.accept(this), "parley-l1", STACK_BYTES);
        thread.setDaemon(true);
    }

    /** A name for this strand's next operation of a kind. Players who run the same code get the same, however their blocks interleave. */
    public String nextName(String kind) {
        return path + "/" + kind + "." + counters.merge(kind, 1, Integer::sum);
    }

    public Traffic traffic() {
        return traffic;
    }

    void count(Traffic more) {
        for (Strand strand = this; strand != null; strand = strand.parent) {
            strand.traffic = strand.traffic.plus(more, 1);
        }
    }
}
