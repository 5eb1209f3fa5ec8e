package org.parley.relay.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.parley.relay.internal.store.ChannelStore;
import org.parley.wire.Refusal;
import org.parley.wire.spi.log.Entry;

/** Commits the entries that arrive while one commit is under way in the next, so that they share its wait for the disk. */
final class GroupCommit {
    private final ChannelStore store;
    private final List<Waiting> queue = new ArrayList<>();
    private boolean committing;

    private record Waiting(Entry entry, CompletableFuture<Boolean> inserted, CompletableFuture<Void> woken) {}

    GroupCommit(ChannelStore store) {
        this.store = store;
    }

    /** As {@link ChannelStore#insert}. Whoever finds no commit under way makes the next one, for all who wait. */
    boolean insert(Entry entry) {
        Waiting mine = new Waiting(entry, new CompletableFuture<>(), new CompletableFuture<>());
        if (!enqueue(mine)) {
            mine.woken().join();
        }
        if (!mine.inserted().isDone()) {
            commit(takeAll());
        }
        try {
            return mine.inserted().join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof Refusal refusal ? refusal : e;
        }
    }

    private void commit(List<Waiting> batch) {
        try {
            List<Boolean> inserted =
                    store.insert(batch.stream().map(Waiting::entry).toList());
            for (int i = 0; i < batch.size(); i++) {
                batch.get(i).inserted().complete(inserted.get(i));
            }
        } catch (RuntimeException | Error e) {
            batch.forEach(waiting -> waiting.inserted().completeExceptionally(e));
        } finally {
            passOn();
            batch.forEach(waiting -> waiting.woken().complete(null));
        }
    }

    /** Whether the caller is to commit. */
    private synchronized boolean enqueue(Waiting waiting) {
        queue.add(waiting);
        boolean first = !committing;
        committing = true;
        return first;
    }

    private synchronized List<Waiting> takeAll() {
        List<Waiting> batch = List.copyOf(queue);
        queue.clear();
        return batch;
    }

    private synchronized void passOn() {
        committing = !queue.isEmpty();
        if (committing) {
            queue.get(0).woken().complete(null);
        }
    }
}
