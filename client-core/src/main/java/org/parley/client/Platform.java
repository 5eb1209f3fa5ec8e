package org.parley.client;

import java.security.Provider;
import java.time.Clock;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.parley.client.account.internal.TlsTransport;
import org.parley.client.account.spi.Transport;

/** Where a client's connections and threads come from. */
sealed interface Platform {
    Transport newTransport(Clock clock);

    int cores();

    /** Runs what a push sets off, one task after another. */
    Executor newBackground();

    /** TLS over sockets, from that provider or else the platform's, and a thread for each core. */
    record Threaded(Optional<Provider> tls) implements Platform {
        @Override
        public Transport newTransport(Clock clock) {
            return new TlsTransport(clock, tls);
        }

        @Override
        public int cores() {
            return Runtime.getRuntime().availableProcessors();
        }

        /** Has a thread only while friends come and go, which a client that just visits never hears of. */
        @Override
        public Executor newBackground() {
            return new ThreadPoolExecutor(0, 1, 1, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), task -> {
                Thread thread = new Thread(task, "parley-background");
                thread.setDaemon(true);
                return thread;
            });
        }
    }

    /** The caller's own connections, and only the caller's thread. */
    record OneThread(Supplier<Transport> transports) implements Platform {
        @Override
        public Transport newTransport(Clock clock) {
            return transports.get();
        }

        @Override
        public int cores() {
            return 1;
        }

        @Override
        public Executor newBackground() {
            return Runnable::run;
        }
    }
}
