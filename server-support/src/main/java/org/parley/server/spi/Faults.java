package org.parley.server.spi;

import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.parley.wire.Refusal;
import org.parley.wire.spi.rpc.FrameCodec;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns what went wrong into a refusal for the client and a log line for the operator. */
public final class Faults {
    private static final Logger LOG = LoggerFactory.getLogger(Faults.class);

    private static final long QUIET_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final AtomicLong LAST_STORE_FAILURE = new AtomicLong(System.nanoTime() - QUIET_NANOS);

    private Faults() {}

    /** For a database's error. Its message is logged: values reach databases as parameters, and are not quoted in it. */
    public static Refusal storeFailure(Exception cause) {
        long now = System.nanoTime();
        long last = LAST_STORE_FAILURE.get();
        // A dead store fails every call, and a full disk is no place for a line about each.
        if (now - last >= QUIET_NANOS && LAST_STORE_FAILURE.compareAndSet(last, now)) {
            LOG.atWarn().addKeyValue("cause", cause.toString()).log("The store failed");
        }
        return new Refusal(Refusal.Code.UNAVAILABLE, "The server's store is not available. Try again later.", cause);
    }

    /** Logs where an unforeseen exception came from, but not its message, which may quote a client's data. */
    public static void log(String activity, Throwable thrown) {
        StringBuilder trace = new StringBuilder();
        for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
            trace.append(System.lineSeparator()).append(cause.getClass().getName());
            for (StackTraceElement frame : cause.getStackTrace()) {
                trace.append(System.lineSeparator()).append("\tat ").append(frame);
            }
        }
        LOG.atError()
                .addKeyValue("in", activity)
                .addKeyValue("trace", trace.toString().strip())
                .log("Unexpected failure");
    }

    static Refusal refusalFor(Throwable thrown) {
        return FrameCodec.refusalIn(thrown).orElseGet(() -> {
            if (thrown instanceof RejectedExecutionException) {
                return new Refusal(Refusal.Code.UNAVAILABLE, "The server is busy or stopping. Try again later.");
            }
            log("a call", thrown);
            return new Refusal(Refusal.Code.OTHER, "The server failed unexpectedly. Its operator's log says where.");
        });
    }
}
