package org.parley.arithmetic.internal.orlandi;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.parley.api.Draft;
import org.parley.api.Party;
import org.parley.arithmetic.internal.ArgumentChecks;
import org.parley.arithmetic.internal.Codecs;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.Seed;
import org.parley.crypto.spi.curve.Point;

/**
 * Input, in one round. An owner broadcasts commitments to its values and sends every other party a seed, which stands for
 * that party's shares; its own shares are what remains. No share can thus be wrong, and none needs checking.
 */
final class Dealing {
    private final Party party;
    private final List<Integer> owners;
    private final int count;
    private final Broadcast.Round commitments;
    private final Broadcast.Round seeds;
    private List<Opening> whole = List.of();
    private List<Opening> remainder = List.of();

    /** Posts this party's part, if it is an owner. */
    Dealing(Commands commands, String step, List<Integer> owners, int count, List<BigInteger> mine) {
        this.party = commands.party;
        this.owners = owners;
        this.count = count;
        this.commitments = commands.broadcast.round(step);
        this.seeds = commands.broadcast.round(step + "/share");
        if (owners.contains(party.index())) {
            ArgumentChecks.sameSize(count, mine.size());
            deal(mine, commands.others());
        }
    }

    private void deal(List<BigInteger> values, List<Integer> others) {
        Seed seed = commitments.post(Commitments.codec(count), Codecs.SEED, () -> {
            Seed fresh = Seed.random();
            List<Opening> openings = Opening.blind(values, fresh.derive("blinding", 0));
            return new Draft<>(Commitments.to(openings, commitments.context(party.index())), fresh);
        });
        whole = Opening.blind(values, seed.derive("blinding", 0));
        remainder = new ArrayList<>(whole);
        for (int other : others) {
            Seed theirs = seed.derive("share", other);
            seeds.send(other, Codecs.SEED, () -> theirs);
            List<Opening> given = Opening.random(theirs, count);
            for (int i = 0; i < count; i++) {
                remainder.set(i, remainder.get(i).plus(ONE.negate(), given.get(i)));
            }
        }
    }

    /** What opens this party's own commitments. */
    List<Opening> openings() {
        return whole;
    }

    /** Each owner's values. */
    List<List<CommittedShare>> receive() {
        List<List<Point>> points = commitments.receive(
                owners,
                Commitments.codec(count),
                Pedersen.POINT.times(count).times(owners.size()),
                posted -> Commitments.verified(commitments, owners, posted));
        return Lists.tabulate(owners.size(), i -> CommittedShare.zip(sharesFrom(owners.get(i)), points.get(i)));
    }

    private List<Opening> sharesFrom(int owner) {
        return owner == party.index()
                ? remainder
                : Opening.random(seeds.collect(List.of(owner), Codecs.SEED).get(0), count);
    }
}
