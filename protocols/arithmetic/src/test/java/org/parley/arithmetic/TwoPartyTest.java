package org.parley.arithmetic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.parley.arithmetic.Programs.numbers;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.parley.api.ProtocolFault;
import org.parley.api.Simulator;
import org.parley.crypto.spi.Lists;

class TwoPartyTest {
    @ParameterizedTest
    @CsvSource({"32,2048,1", "32,2048,907", "64,2048,37", "64,3072,27"})
    void packedProductsAreRightAcrossPacksAndBatchesEvenForTheLargestShares(int bits, int keyBits, int count) {
        LongFunction<long[]> shares = seed -> {
            long[] words = new Random(seed).longs(count).toArray();
            Arrays.fill(words, 0, count / 3, -1);
            return words;
        };
        List<List<BigInteger>> results = Programs.run(2, party -> {
            TwoPartyArithmetic engine =
                    TwoParty.ofBits(bits).withKeyBits(keyBits).start(party, "test");
            return engine.open(engine.multiplyDirectly(
                    engine.fromShares(shares.apply(party.index())), engine.fromShares(shares.apply(-party.index()))));
        });

        List<long[]> all = Stream.of(1, 2, -1, -2).map(shares::apply).toList();
        assertThat(results).containsOnly(Lists.tabulate(count, i -> {
            long product = (all.get(0)[i] + all.get(1)[i]) * (all.get(2)[i] + all.get(3)[i]);
            return BigInteger.valueOf(bits == 32 ? (int) product : product);
        }));
    }

    @Test
    void resharingKeepsTheValueAndChangesBothShares() {
        List<long[]> shares = Programs.run(3, party -> {
            TwoPartyArithmetic engine = TwoParty.ofBits(64).start(party, "test");
            Secrets x = engine.input(3, 1, numbers(42));
            return engine.shares(x.concat(engine.reshare(x)));
        });

        for (int i = 0; i < 2; i++) {
            assertThat(shares.get(0)[i] + shares.get(1)[i]).isEqualTo(42);
            assertThat(shares.get(i)).doesNotHaveDuplicates().doesNotContain(42, 0);
        }
        assertThat(shares.get(2)).containsOnly(0);
    }

    @Test
    void aResultPartyDoesNotSeeTheComputingPartiesShares() {
        List<Long> sent = new CopyOnWriteArrayList<>();
        Simulator watching = Programs.simulator().intercepting((sender, step, message) -> {
            if (step.endsWith("/open")) {
                sent.add(ByteBuffer.wrap(message).getLong());
            }
            return message;
        });
        Programs.run(watching, 3, party -> {
            TwoPartyArithmetic engine = TwoParty.ofBits(64).start(party, "test");
            return engine.openTo(List.of(3), engine.fromShares(new long[] {party.index()}));
        });

        assertThat(sent).hasSize(2).doesNotContain(1L, 2L);
        assertThat(sent.get(0) + sent.get(1)).isEqualTo(3);
    }

    @Test
    void eachProductIsMaskedByATripleOfItsOwn() {
        List<Long> masked = new CopyOnWriteArrayList<>();
        Simulator watching = Programs.simulator().intercepting((sender, step, message) -> {
            for (ByteBuffer in = ByteBuffer.wrap(message); step.endsWith("/multiply") && in.hasRemaining(); ) {
                masked.add(in.getLong());
            }
            return message;
        });
        Programs.run(watching, 2, party -> {
            Arithmetic engine = TwoParty.ofBits(64).start(party, "test");
            Secrets zeros = engine.constant(numbers(0, 0));
            engine.prepare(5);
            return Lists.tabulate(3, i -> engine.multiply(zeros, zeros));
        });

        assertThat(masked).hasSize(2 * 3 * 2 * 2).doesNotHaveDuplicates();
    }

    @Test
    void aShortModulusIsRefusedAndItsSenderNamed() {
        Simulator spoiling = Programs.simulator().intercepting((sender, step, message) -> {
            if (sender == 2 && step.equals("test/key")) {
                message[0] = 0;
            }
            return message;
        });

        assertThatThrownBy(() -> Programs.run(spoiling, 2, party -> {
                    TwoParty.ofBits(32).start(party, "test").prepare(2);
                    return true;
                }))
                .isInstanceOf(ProtocolFault.class)
                .hasMessageContainingAll("Party 2", "2048 bits");
    }
}
