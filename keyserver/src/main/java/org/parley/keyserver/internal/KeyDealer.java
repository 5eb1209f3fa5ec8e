package org.parley.keyserver.internal;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import org.parley.crypto.Cryptosystem;
import org.parley.server.spi.Limit;
import org.parley.server.spi.Monitor;
import org.parley.server.spi.Pools;
import org.parley.server.spi.RateLimit;
import org.parley.server.spi.ServerContext;
import org.parley.server.spi.Service;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.pki.SealingKey;
import org.parley.wire.spi.rpc.KeyserverRequest.GetShare;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes one key for each deal, and gives each share to its owner.
 *
 * <p>Shares are only ever answered from the store. A crash before a deal is committed thus loses a key that nobody has
 * seen, and after that every request gets the same one.
 */
public final class KeyDealer implements AutoCloseable {
    /** Dealing costs a large exponentiation for each party; this keeps a slow scheme's deal to seconds. */
    static final int SLOW_PARTIES = 100;

    static final int DEALS_PER_ACCOUNT = 8;

    private static final Logger LOG = LoggerFactory.getLogger(KeyDealer.class);
    private static final int THREADS = 2;
    private static final int QUEUED = 256;

    private final KeyserverStore store;
    private final KeyPool pool;
    private final List<Cryptosystem> systems;
    private final boolean allowInsecureKeys;
    private final Monitor monitor;
    private final RateLimit<UserId> keys;
    private final Map<Bytes, Dealing> underWay = new HashMap<>();

    // Two lanes, so that a curve's key never waits behind a search for primes.
    private final ExecutorService quick = Pools.bounded("keyserver-deal", THREADS, QUEUED);
    private final ExecutorService slow = Pools.bounded("keyserver-slow-deal", THREADS, QUEUED);

    private record Dealing(UserId startedBy, CompletableFuture<Void> done) {}

    public KeyDealer(
            KeyserverStore store,
            KeyPool pool,
            List<Cryptosystem> systems,
            boolean allowInsecureKeys,
            ServerContext site) {
        this.monitor = site.monitor();
        this.keys = new RateLimit<>(site, Limit.KEYS_PER_HOUR, Duration.ofHours(1));
        this.store = store;
        this.pool = pool;
        this.systems = systems;
        this.allowInsecureKeys = allowInsecureKeys;
    }

    CompletableFuture<Bytes> share(UserId caller, GetShare request) {
        if (!request.roster().get(request.party() - 1).equals(caller)) {
            throw new Refusal(Refusal.Code.FORBIDDEN, "That share is another party's. You can only ask for your own.");
        }
        Bytes id = request.dealId();
        CompletableFuture<?> dealt =
                store.hasDeal(id) ? CompletableFuture.completedFuture(true) : join(caller, request);
        return dealt.thenApply(done -> store.share(caller, id).orElseThrow(Service::revoked));
    }

    /** Starts a deal, unless it is under way. */
    private synchronized CompletableFuture<Void> join(UserId caller, GetShare request) {
        Cryptosystem system = offered(request);
        underWay.values().removeIf(dealing -> dealing.done().isDone());
        return underWay.computeIfAbsent(request.dealId(), id -> start(caller, system, request))
                .done();
    }

    private Dealing start(UserId caller, Cryptosystem system, GetShare request) {
        if (underWay.values().stream()
                        .filter(dealing -> dealing.startedBy().equals(caller))
                        .count()
                >= DEALS_PER_ACCOUNT) {
            throw new Refusal(
                    Refusal.Code.TOO_FAST,
                    "An account may have " + DEALS_PER_ACCOUNT + " keys in the making. Try again soon.");
        }
        keys.spend(caller);
        return new Dealing(
                caller, CompletableFuture.runAsync(() -> deal(system, request), system.slowToPrepare() ? slow : quick));
    }

    private Cryptosystem offered(GetShare request) {
        Cryptosystem system = systems.stream()
                .filter(installed -> installed.name().equals(request.cryptosystem()))
                .findFirst()
                .orElseThrow(() -> new Refusal(
                        Refusal.Code.NOT_FOUND,
                        "This keyserver lacks that cryptosystem. It has "
                                + systems.stream().map(Cryptosystem::name).collect(joining(", ")) + "."));
        int bits = request.keyBits();
        if (!system.keySizes().contains(bits)) {
            throw new Refusal(
                    Refusal.Code.MALFORMED,
                    "A key for " + system.name() + " has one of the sizes " + system.keySizes() + ", not " + bits
                            + ".");
        }
        if (system.isInsecure(bits) && !allowInsecureKeys) {
            throw new Refusal(
                    Refusal.Code.FORBIDDEN,
                    "A key of " + bits + " bits for " + system.name()
                            + " is insecure, and this keyserver deals none. Use " + system.defaultKeyBits() + " bits.");
        }
        if (system.slowToPrepare() && request.roster().size() > SLOW_PARTIES) {
            throw new Refusal(
                    Refusal.Code.TOO_LARGE,
                    "A key for " + system.name() + " is dealt to at most " + SLOW_PARTIES
                            + " parties. Choose another cryptosystem.");
        }
        return system;
    }

    private void deal(Cryptosystem system, GetShare request) {
        Bytes id = request.dealId();
        if (store.hasDeal(id)) {
            return;
        }
        List<UserId> roster = request.roster();
        List<KeyserverStore.Account> owners = roster.stream()
                .map(user -> store.account(user)
                        .orElseThrow(() -> new Refusal(
                                Refusal.Code.NOT_FOUND, "The roster names " + user + ", who is not registered here.")))
                .toList();
        List<byte[]> shares = split(system, request);
        Bytes tag = Bytes.random(GetShare.TAG_BYTES);
        Map<UserId, Bytes> sealed = new HashMap<>();
        for (int i = 0; i < roster.size(); i++) {
            // Nobody may fetch a deleted account's share, so it is not kept.
            Optional<Bytes> key = owners.get(i).sealingKey();
            if (key.isPresent()) {
                sealed.put(
                        roster.get(i),
                        SealingKey.seal(key.get(), id, Bytes.concat(List.of(tag, Bytes.of(shares.get(i))))));
            }
        }
        store.addDeal(id, sealed);
        monitor.count(Monitor.Event.KEY_DEALT);
        LOG.atInfo()
                .addKeyValue("cryptosystem", system.name())
                .addKeyValue("bits", request.keyBits())
                .addKeyValue("threshold", request.threshold())
                .addKeyValue("parties", roster.size())
                .log("Dealt a key");
    }

    private List<byte[]> split(Cryptosystem system, GetShare request) {
        try {
            byte[] prepared = pool.take(system, request.keyBits());
            return system.deal(request.keyBits(), prepared, request.roster().size(), request.threshold());
        } catch (IllegalArgumentException e) {
            throw new Refusal(Refusal.Code.MALFORMED, "This key cannot be dealt. " + e.getMessage(), e);
        } catch (CancellationException e) {
            throw new Refusal(Refusal.Code.UNAVAILABLE, "The keyserver is stopping. Try again later.", e);
        }
    }

    @Override
    public void close() {
        List<ExecutorService> lanes = List.of(quick, slow);
        lanes.forEach(ExecutorService::shutdownNow);
        lanes.forEach(lane -> Pools.stop(lane, Duration.ofSeconds(1)));
    }
}
