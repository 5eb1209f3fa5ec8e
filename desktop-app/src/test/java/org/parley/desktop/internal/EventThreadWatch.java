package org.parley.desktop.internal;

import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.swing.SwingUtilities;

/**
 * Notes network, storage or cryptography on the event thread, and exceptions that escape there. It samples the thread's
 * stack, and is also the client's clock, so that no use of that is missed.
 */
final class EventThreadWatch extends Clock implements AutoCloseable {
    private static final Pattern FORBIDDEN =
            Pattern.compile("org\\.bouncycastle\\..*|io\\.netty\\..*|javax\\.crypto\\..*|javax\\.net\\..*"
                    + "|org\\.parley\\.(crypto|tally|multiset|wire\\.spi\\.rpc|client\\.vault\\.internal)\\..*"
                    + "|org\\.parley\\.client\\.(Client|.*\\.Relay(Meetings|Friends|Chats))");

    final Set<String> findings = ConcurrentHashMap.newKeySet();
    private final ScheduledExecutorService sampler = Executors.newSingleThreadScheduledExecutor();
    private final Thread.UncaughtExceptionHandler before = Thread.getDefaultUncaughtExceptionHandler();
    private final AtomicReference<Thread> eventThread = new AtomicReference<>();

    EventThreadWatch() {
        Thread.setDefaultUncaughtExceptionHandler(
                (thread, failure) -> findings.add(failure + " at " + Arrays.toString(failure.getStackTrace())));
        var unused = sampler.scheduleWithFixedDelay(this::sample, 0, 10, TimeUnit.MILLISECONDS);
    }

    private void sample() {
        Thread thread = eventThread.get();
        if (thread == null || !thread.isAlive()) {
            SwingUtilities.invokeLater(() -> eventThread.set(Thread.currentThread()));
            return;
        }
        Stream.of(thread.getStackTrace())
                .filter(frame -> FORBIDDEN.matcher(frame.getClassName()).matches())
                .forEach(frame -> findings.add(frame.getClassName()));
    }

    @Override
    public Instant instant() {
        if (SwingUtilities.isEventDispatchThread()) {
            findings.add("the client's clock");
        }
        return Instant.now();
    }

    @Override
    public ZoneId getZone() {
        return ZoneOffset.UTC;
    }

    @Override
    public Clock withZone(ZoneId zone) {
        return this;
    }

    @Override
    public void close() {
        sampler.shutdownNow();
        Thread.setDefaultUncaughtExceptionHandler(before);
    }
}
