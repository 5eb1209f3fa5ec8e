package org.parley.it;

import java.security.SecureRandom;
import java.util.Map;
import org.parley.api.Codec;
import org.parley.api.Draft;
import org.parley.api.Input;
import org.parley.api.Party;
import org.parley.api.Protocol;
import org.parley.api.Result;
import org.parley.api.Setup;

/** A protocol that uses every way of posting: a kept note, direct messages, turns, a large body and "first q". */
class RelayRace implements Protocol<Result> {
    private static final Codec<Integer> NUMBER = Codec.integer(Integer.MIN_VALUE, Integer.MAX_VALUE);
    private static final int LARGE = 1_200_000;

    @Override
    public String name() {
        return "relay-race";
    }

    @Override
    public String reveals(Setup setup) {
        return "The sum.";
    }

    @Override
    public Result run(Party party, Input input) {
        int parties = party.setup().parties();
        int mask = party.keep("mask", NUMBER, () -> new SecureRandom().nextInt());
        party.send(party.index() % parties + 1, "pass", NUMBER, () -> mask);
        int received = party.receive((party.index() + parties - 2) % parties + 1, "pass", NUMBER);
        int own = Integer.parseInt(input.lines().get(0)) + mask - received;
        party.takeTurn("add", NUMBER, NUMBER, before -> new Draft<>(before.orElse(0) + own, 0));
        int sum = party.stateAfter(parties, "add", NUMBER);
        party.post("large", Codec.bytes(LARGE), () -> {
            byte[] large = new byte[LARGE];
            large[LARGE - 1] = (byte) party.index();
            return large;
        });
        int first = party.gatherFirst(1, "large", Codec.bytes(LARGE))
                .values()
                .iterator()
                .next()[LARGE - 1];
        return () -> Map.of("sum", sum, "first", first);
    }
}
