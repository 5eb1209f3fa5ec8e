package org.parley.arithmetic.internal.orlandi;

import java.util.Arrays;
import java.util.List;
import org.parley.api.Draft;
import org.parley.api.ProtocolFault;
import org.parley.arithmetic.internal.Codecs;
import org.parley.crypto.spi.Hash;
import org.parley.crypto.spi.Seed;

/** A joint coin flip. Everyone commits to a seed before anyone shows theirs, so the last to post cannot steer it. */
final class Coin {
    private final Broadcast broadcast;
    private final String step;
    private final Broadcast.Round commitment;
    private final Seed mine;

    /** Posts this party's commitment. */
    Coin(Broadcast broadcast, String step) {
        this.broadcast = broadcast;
        this.step = step;
        this.commitment = broadcast.round(step + "/commit");
        this.mine = commitment.post(Codecs.SEED, Codecs.SEED, () -> {
            Seed seed = Seed.random();
            return new Draft<>(promise(commitment.party().index(), seed), seed);
        });
    }

    /** Shows this party's seed once all have committed, and returns the hash of all seeds. */
    Seed flip() {
        int parties = commitment.party().setup().parties();
        List<Seed> promised = commitment.receive(Codecs.SEED, Codecs.SEED.times(parties), all -> all);
        Broadcast.Round showing = broadcast.round(step + "/show");
        showing.post(Codecs.SEED, () -> mine);
        return showing.receive(Codecs.SEED, Codecs.SEED, seeds -> {
            Hash coin = new Hash("orlandi/coin");
            for (int i = 0; i < parties; i++) {
                if (!Arrays.equals(
                        promise(i + 1, seeds.get(i)).bytes(), promised.get(i).bytes())) {
                    throw new ProtocolFault(i + 1, "showed another coin than the one it had committed to.");
                }
                coin.add(seeds.get(i).bytes());
            }
            return Seed.of(coin);
        });
    }

    private Seed promise(int sender, Seed seed) {
        return Seed.of(new Hash("orlandi/promise")
                .add(commitment.context(sender).bytes())
                .add(seed.bytes()));
    }
}
