package org.example;

import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.parley.api.Codec;
import org.parley.api.Input;
import org.parley.api.InputKind;
import org.parley.api.Party;
import org.parley.api.Protocol;
import org.parley.api.Result;
import org.parley.api.Setup;

/** The sum of the parties' numbers. Each splits its number into random shares, so that only sums of shares are ever shown. */
public final class Total implements Protocol<Result> {
    private static final Codec<Long> NUMBER = Codec.bytes(Long.BYTES)
            .map(
                    bytes -> ByteBuffer.wrap(bytes).getLong(),
                    number -> ByteBuffer.allocate(Long.BYTES).putLong(number).array());

    @Override
    public String name() {
        return "total";
    }

    @Override
    public String reveals(Setup setup) {
        return "Everyone learns the sum of all numbers. All parties but one can work out the last number from it.";
    }

    @Override
    public InputKind inputKind() {
        return InputKind.NUMBERS;
    }

    @Override
    public void checkInput(Setup setup, Input input) {
        if (input.lines().size() != 1 || !input.lines().get(0).matches("-?[0-9]{1,15}")) {
            throw input.error("it must hold one whole number of up to 15 digits");
        }
    }

    @Override
    public Result run(Party party, Input input) {
        List<Integer> everyone = party.setup().everyone();
        // Kept in the log, since after a restart the shares still to send must fit those that were sent.
        List<Long> shares = party.keep(
                "shares",
                NUMBER.times(everyone.size()),
                () -> split(Long.parseLong(input.lines().get(0)), everyone.size()));
        List<Integer> others =
                everyone.stream().filter(other -> other != party.index()).toList();
        for (int to : others) {
            party.send(to, "share", NUMBER, () -> shares.get(to - 1));
        }
        party.post(
                "subtotal", NUMBER, () -> shares.get(party.index() - 1) + sum(party.gather(others, "share", NUMBER)));
        long total = sum(party.gather("subtotal", NUMBER));
        return () -> Map.of("total", total);
    }

    /** Uniform shares that add up to the number modulo 2^64. */
    private static List<Long> split(long number, int count) {
        List<Long> shares =
                new ArrayList<>(new SecureRandom().longs(count - 1).boxed().toList());
        shares.add(number - sum(shares));
        return shares;
    }

    private static long sum(List<Long> numbers) {
        return numbers.stream().mapToLong(Long::longValue).sum();
    }
}
