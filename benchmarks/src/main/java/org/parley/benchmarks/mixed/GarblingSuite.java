package org.parley.benchmarks.mixed;

import java.io.IOException;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.stream.DoubleStream;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;
import org.parley.benchmarks.PerformancePage;
import org.parley.benchmarks.Suite;
import org.parley.benchmarks.Table;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.Seed;
import org.parley.garbled.CircuitBuilder;
import org.parley.garbled.internal.Gates;
import org.parley.garbled.internal.HalfGates;
import org.parley.garbled.spi.Labels;

/** Half-gates on one core, beside the AES that it is made of. */
public final class GarblingSuite implements Suite {
    private static final double TARGET = 2;
    private static final int AES_BLOCKS_FOR_EACH_AND = 8;

    @Override
    public boolean run(PerformancePage page) throws IOException, GeneralSecurityException {
        CircuitBuilder builder = new CircuitBuilder();
        Gates circuit = (Gates) builder.build(builder.multiply(builder.input(128), builder.input(128)));
        Seed seed = Seed.random();
        byte[] offset = seed.derive("delta", 0).expand(16);
        offset[7] |= 1;
        Labels delta = Labels.of(offset);
        List<Labels> inputs =
                Lists.tabulate(2, i -> Labels.of(seed.derive("input", i).expand(128 * 16)));
        byte[] tables = new byte[HalfGates.tableBytes(circuit)];

        double garbled =
                millionsEachSecond(circuit.andGates(), () -> HalfGates.garble(circuit, seed, delta, inputs, tables));
        double evaluated =
                millionsEachSecond(circuit.andGates(), () -> HalfGates.evaluate(circuit, seed, inputs, tables));
        double aes = rawAes(seed);

        Table table = new Table("On one core", "Million each second", "Target", "Met");
        table.row("AND gates garbled", garbled, "≥ 2", garbled >= TARGET ? "yes" : "**no**");
        table.row("AND gates evaluated", evaluated, "", "");
        table.row("Raw AES blocks", aes, "", "");
        page.write(
                "garbling",
                table + "\n\nGarbling an AND gate takes as long as " + Table.format(aes / garbled)
                        + " raw AES blocks, and contains " + AES_BLOCKS_FOR_EACH_AND + ". "
                        + PerformancePage.machine());
        return garbled >= TARGET;
    }

    @SuppressWarnings("InsecureCryptoUsage") // The bare permutation is what is measured.
    private static double rawAes(Seed key) throws GeneralSecurityException {
        Cipher aes = Cipher.getInstance("AES/ECB/NoPadding");
        aes.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(key.expand(16), "AES"));
        byte[] in = new byte[16 << 10];
        byte[] out = new byte[in.length];
        return millionsEachSecond(in.length / 16, () -> {
            try {
                aes.update(in, 0, in.length, out, 0);
            } catch (GeneralSecurityException e) {
                throw new IllegalStateException(e);
            }
        });
    }

    /** The median of five half seconds, after four to warm up. */
    private static double millionsEachSecond(int items, Runnable work) {
        return DoubleStream.generate(() -> {
                    long start = System.nanoTime();
                    long done = 0;
                    while (System.nanoTime() - start < 500_000_000) {
                        work.run();
                        done += items;
                    }
                    return done * 1e3 / (System.nanoTime() - start);
                })
                .limit(9)
                .skip(4)
                .sorted()
                .toArray()[2];
    }
}
