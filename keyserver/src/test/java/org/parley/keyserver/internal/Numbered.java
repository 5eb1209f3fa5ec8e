package org.parley.keyserver.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.parley.crypto.Costs;
import org.parley.crypto.Cryptosystem;
import org.parley.crypto.KeyShare;

/** Stands in for a slow cryptosystem: each prepared key is a new number, and each share spells it out. */
final class Numbered implements Cryptosystem {
    static final int BITS = 2;

    final AtomicInteger prepared = new AtomicInteger();
    final AtomicInteger dealt = new AtomicInteger();
    volatile Runnable whileDealing = () -> {};

    @Override
    public String name() {
        return "numbered";
    }

    @Override
    public List<Integer> keySizes() {
        return List.of(1, BITS);
    }

    @Override
    public int defaultKeyBits() {
        return BITS;
    }

    @Override
    public boolean isInsecure(int keyBits) {
        return keyBits < BITS;
    }

    @Override
    public boolean slowToPrepare() {
        return true;
    }

    @Override
    public byte[] prepare(int keyBits) {
        return ("prepared key <" + prepared.incrementAndGet() + ">").getBytes(UTF_8);
    }

    @Override
    public List<byte[]> deal(int keyBits, byte[] key, int parties, int threshold) {
        dealt.incrementAndGet();
        whileDealing.run();
        return Collections.nCopies(parties, key);
    }

    @Override
    public KeyShare readShare(byte[] encoded) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Costs costs(int keyBits) {
        throw new UnsupportedOperationException();
    }
}
