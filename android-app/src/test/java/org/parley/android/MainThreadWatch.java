package org.parley.android;

import android.os.Looper;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Samples the main thread, and notes where the app has it do network, storage or cryptography. */
final class MainThreadWatch implements AutoCloseable {
    /** A tally's actions and rules are plain data, which a meeting's snapshot holds. */
    private static final Pattern SLOW =
            Pattern.compile("org\\.bouncycastle\\..*|io\\.netty\\..*|javax\\.crypto\\..*|com\\.google\\.zxing\\..*"
                    + "|org\\.parley\\.(crypto|tally(?!\\.spi\\.Tally(Action|Rule))|multiset|wire\\.spi\\.rpc|client\\.vault\\.internal)\\..*"
                    + "|org\\.parley\\.client\\.(Client|.*\\.Relay(Meetings|Friends|Chats))");

    final Set<String> findings = ConcurrentHashMap.newKeySet();

    private final ScheduledExecutorService sampler = Executors.newSingleThreadScheduledExecutor();
    private final Thread main = Looper.getMainLooper().getThread();

    MainThreadWatch() {
        var unused = sampler.scheduleWithFixedDelay(this::sample, 0, 10, TimeUnit.MILLISECONDS);
    }

    /** The tests' own clients work on this thread too, but not below the app's code. */
    private void sample() {
        List<String> classes = Stream.of(main.getStackTrace())
                .map(StackTraceElement::getClassName)
                .toList();
        classes.stream()
                .filter(name -> name.startsWith("org.parley.android.internal."))
                .findFirst()
                .ifPresent(caller -> classes.stream()
                        .filter(SLOW.asMatchPredicate())
                        .forEach(slow -> findings.add(caller + " in " + slow)));
    }

    @Override
    public void close() {
        sampler.shutdownNow();
    }
}
