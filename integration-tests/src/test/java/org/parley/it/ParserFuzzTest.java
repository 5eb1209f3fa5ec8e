package org.parley.it;

import static java.math.BigInteger.ONE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.parley.api.BadInputException;
import org.parley.garbled.Circuit;
import org.parley.garbled.spi.Bristol;
import org.parley.l1.spi.Builtins;
import org.parley.l1.spi.Source;
import org.parley.l1.spi.Translation;

/** Whatever a file or a proof holds, its parser gives a sound result or a message for the user. */
class ParserFuzzTest {
    /** A circuit that is read can be evaluated, and reads the same once tidied. */
    public static final class Circuits {
        public static void fuzzerTestOneInput(byte[] bytes) {
            String text = new String(bytes, UTF_8);
            Circuit circuit;
            try {
                circuit = Circuit.fromBristol("fuzz", text);
            } catch (BadInputException e) {
                return;
            }
            List<BigInteger> ones = Collections.nCopies(circuit.inputBits().size(), ONE);
            assertThat(Circuit.fromBristol("tidy", Bristol.tidy(text)).evaluate(ones))
                    .isEqualTo(circuit.evaluate(ones));
        }

        private Circuits() {}
    }

    /** A program that is read survives being sent, and its translation is plain ASCII. */
    public static final class Programs {
        private static final Builtins BUILTINS = new Builtins(List.of());

        public static void fuzzerTestOneInput(byte[] bytes) {
            String text = new String(bytes, UTF_8);
            try {
                Source source = text.startsWith("l1 ")
                        ? Source.fromBundle(text)
                        : Source.read("fuzz", text, name -> "int included;");
                String bundle = source.bundle();
                org.assertj.core.api.Assertions.assertThatCode(() -> Source.fromBundle(bundle))
                        .doesNotThrowAnyException();
                for (Translation translation : Translation.of(source, 3, BUILTINS)) {
                    assertThat(translation.java().chars().allMatch(c -> c == '\n' || (' ' <= c && c <= '~')))
                            .isTrue();
                }
            } catch (BadInputException e) {
                assertThat(e.getMessage()).isNotEmpty();
            }
        }

        private Programs() {}
    }

    @Test
    void bristol(@TempDir Path folder) throws Exception {
        byte[] adder = Files.readAllBytes(Cli.ROOT.resolve("examples/circuits/add4.txt"));
        byte[] rare = "3 8\n2 2 2\n1 4\n4 2 0 1 2 3 4 5 MAND\n1 1 1 6 EQ\n1 1 0 7 INV".getBytes(UTF_8);

        Fuzzer.findsNothing(Circuits.class, List.of(adder, rare), folder);
    }

    @Test
    void l1(@TempDir Path folder) throws Exception {
        List<byte[]> seeds = Stream.of(
                        "include \"a/b\"; int32 s[2][3], t[] = {1, 0x2}; 1: output(\"\\u00e9\\n\" + s[0][1]); /* c */",
                        "int f(int x, bool b) { while (true) { if (b) return -x; else x >>= 1; } } f(1, !false);",
                        "void g(int32 n) { for (int32 i = 0, j; i < n; i++) << n += i > 2 ? j : ~i; >> } 2: g(readInt32(\"n\", 5));",
                        "prvk k = generatePaillier(2048); send(0, \"k\", getPublicKey(k)); // c",
                        "l1 1\n12 m\ninclude \"x\";6 x\nint y;")
                .map(text -> text.getBytes(UTF_8))
                .toList();

        Fuzzer.findsNothing(Programs.class, seeds, folder);
    }

    @Test
    @Timeout(value = 1, unit = TimeUnit.HOURS)
    void theTallysProofs(@TempDir Path folder) throws Exception {
        List<byte[]> seeds = new ArrayList<>();
        for (int step = 0; step < 8; step++) {
            // A body is a byte and then points and scalars, so these copies leave each point on the curve.
            for (int place = 1; place < 2000; place += 96) {
                seeds.add(ByteBuffer.allocate(1 + AlteredSteps.EDIT_BYTES)
                        .put((byte) step)
                        .put((byte) 0)
                        .putChar((char) place)
                        .put((byte) 64)
                        .put((byte) 0)
                        .putChar((char) 1)
                        .array());
            }
        }
        Fuzzer.findsNothing(AlteredSteps.class, seeds, folder);
    }
}
