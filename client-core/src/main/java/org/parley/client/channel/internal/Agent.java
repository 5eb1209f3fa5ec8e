package org.parley.client.channel.internal;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.parley.client.account.Subscription;
import org.parley.client.account.internal.Session;
import org.parley.wire.spi.rpc.Push;

/** Stays online: follows the relay's pushes, visits each channel that has news, and reconnects for ever. */
public final class Agent implements Subscription {
    private static final Duration LINGER = Duration.ofMinutes(5);
    /** Deadlines pass without news, and a push can be lost, so all channels are visited this often anyway. */
    private static final Duration ROUND = Duration.ofSeconds(30);

    /** Longer than a call takes to fail, so that only real calm resets the pauses between tries. */
    private static final Duration CALM = Duration.ofSeconds(15);

    private static final Duration FIRST_RETRY = Duration.ofMillis(200);

    private static final Duration LAST_WORK = Duration.ofSeconds(30);
    private static final String THREAD = "parley-agent";

    private final Channels channels;
    private final ChannelDispatcher dispatcher;
    private final Consumer<Optional<RuntimeException>> health;
    private final List<Subscription> subscriptions = new ArrayList<>();
    private final Semaphore trouble = new Semaphore(0);
    private final CountDownLatch closed = new CountDownLatch(1);
    private final ExecutorService threads = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, THREAD);
        thread.setDaemon(true);
        return thread;
    });

    /** {@code health} hears of each failure, and hears nothing (empty) each time the relay has been caught up with. */
    public Agent(Channels channels, ChannelDispatcher dispatcher, Consumer<Optional<RuntimeException>> health) {
        this.channels = channels;
        this.dispatcher = dispatcher;
        this.health = health;
    }

    public Agent start(Session session) {
        subscriptions.add(channels.watch(this::visit));
        subscriptions.add(session.relay().watch(connected -> {
            if (!connected) {
                trouble.release();
            }
        }));
        subscriptions.add(session.watchPushes(push -> {
            if (push instanceof Push.News news) {
                inBackground(() -> fetch(news));
            }
        }));
        inBackground(() -> makeRounds(session));
        return this;
    }

    private void makeRounds(Session session) {
        Duration retry = FIRST_RETRY;
        try {
            while (!isClosed()) {
                trouble.drainPermits();
                attempt(() -> {
                    session.checkRelay();
                    channels.refresh();
                    health.accept(Optional.empty());
                    channels.all().forEach(this::visit);
                });
                long started = System.nanoTime();
                boolean troubled = trouble.tryAcquire(ROUND.toMillis(), TimeUnit.MILLISECONDS);
                if (System.nanoTime() - started > CALM.toNanos()) {
                    retry = FIRST_RETRY;
                }
                if (troubled && !closed.await(retry.toMillis(), TimeUnit.MILLISECONDS)) {
                    retry = Collections.min(List.of(retry.multipliedBy(2), ROUND));
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void fetch(Push.News news) {
        Channel channel = channels.get(news.channel());
        if (channel.log().head() < news.head()) {
            channels.refresh(channel);
        }
    }

    private void visit(Channel channel) {
        inBackground(() -> dispatcher.visit(channel, LINGER, this::isClosed));
    }

    private void inBackground(Runnable task) {
        try {
            threads.execute(() -> attempt(task));
        } catch (RejectedExecutionException e) {
            // The agent has been closed.
        }
    }

    private void attempt(Runnable task) {
        try {
            task.run();
        } catch (RuntimeException e) {
            if (!isClosed()) {
                health.accept(Optional.of(e));
                trouble.release();
            }
        }
    }

    private boolean isClosed() {
        return closed.getCount() == 0;
    }

    @Override
    public void close() {
        closed.countDown();
        trouble.release();
        subscriptions.forEach(Subscription::close);
        threads.shutdown();
        channels.wakeAll();
    }

    /** After {@link #close}, waits for visits that are still under way, so that none writes to the vault later. A listener cannot wait for itself. */
    public void awaitEnd() {
        try {
            if (!Thread.currentThread().getName().equals(THREAD)) {
                threads.awaitTermination(LAST_WORK.toMillis(), TimeUnit.MILLISECONDS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
