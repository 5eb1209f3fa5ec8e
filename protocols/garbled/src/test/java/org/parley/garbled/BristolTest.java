package org.parley.garbled;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;
import org.bouncycastle.util.BigIntegers;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.parley.api.BadInputException;
import org.parley.crypto.spi.Lists;
import org.parley.garbled.spi.Bristol;

class BristolTest {
    private static final Path ROOT = Path.of(System.getProperty("parley.root"));

    private static Circuit published(String name) throws IOException {
        Path file = ROOT.resolveSibling("shared/data/bristol").resolve(name);
        Assumptions.assumeTrue(Files.exists(file), "The published circuits are not in ../shared");
        return Circuit.fromBristol(name, Files.readString(file));
    }

    @Test
    void thePublishedAdderAndMultiplierAgreeWithJava() throws IOException {
        List<List<BigInteger>> pairs = Pair.samples(64, 64);

        assertThat(Lists.map(Pair.compute(published("adder64.txt"), pairs), BigInteger::longValue))
                .isEqualTo(Lists.map(
                        pairs, pair -> pair.get(0).longValue() + pair.get(1).longValue()));
        assertThat(Lists.map(Pair.compute(published("mult64.txt"), pairs), BigInteger::longValue))
                .isEqualTo(Lists.map(
                        pairs, pair -> pair.get(0).longValue() * pair.get(1).longValue()));
    }

    @Test
    @SuppressWarnings("InsecureCryptoUsage")
    void thePublishedAesAgreesWithJava() throws IOException, GeneralSecurityException {
        List<List<BigInteger>> pairs = Pair.samples(128, 128);
        List<BigInteger> expected = new ArrayList<>();
        Cipher aes = Cipher.getInstance("AES/ECB/NoPadding");
        for (List<BigInteger> pair : pairs) {
            aes.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(BigIntegers.asUnsignedByteArray(16, pair.get(0)), "AES"));
            expected.add(new BigInteger(1, aes.doFinal(BigIntegers.asUnsignedByteArray(16, pair.get(1)))));
        }

        assertThat(Pair.compute(published("aes_128.txt"), pairs)).isEqualTo(expected);
    }

    @Test
    void theExampleAddsHoweverItIsSaved() throws IOException {
        String clean = Files.readString(ROOT.resolve("examples/circuits/add4.txt"));
        String messy = "\n" + clean.toLowerCase(Locale.ROOT).replace(" ", " \t").replace("\n", "\u00A0\r\n\r\n");
        List<List<BigInteger>> pairs = Pair.samples(4, 4);

        assertThat(Pair.compute(Circuit.fromBristol("f", messy), pairs))
                .isEqualTo(Lists.map(pairs, pair -> pair.get(0).add(pair.get(1)).mod(BigInteger.valueOf(16))));
        assertThat(Bristol.tidy(messy)).isEqualTo(Bristol.tidy(clean));
    }

    @Test
    void everyKindOfGateIsRead() {
        Circuit circuit = Circuit.fromBristol(
                "f", "5 10\n2 2 2\n2 2 4\n4 2 0 1 2 3 4 5 MAND\n1 1 1 6 EQ\n1 1 0 7 EQ\n1 1 0 8 INV\n1 1 3 9 EQW");
        List<List<BigInteger>> pairs = Pair.samples(2, 2);

        assertThat(Lists.map(Pair.compute(circuit, pairs), BigInteger::intValue))
                .isEqualTo(pairs.stream()
                        .flatMap(pair -> {
                            int a = pair.get(0).intValue();
                            int b = pair.get(1).intValue();
                            return Stream.of(a & b, 1 + 4 * (1 - a % 2) + 8 * (b / 2));
                        })
                        .toList());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                       | line 1: expected the number of gates
            1 999999999/2 1 1/1 1                    | line 1: more than the limit
            1 3/1 1 1/2 1 0 1 2 AND                  | line 2: expected the number of inputs
            1 3/2 2 2/1 1                            | line 2: the inputs need
            2 3/2 1 1/1 1/2 1 0 1 2 AND              | line 4: the file ends after 1 of its 2
            0 3/2 1 1/1 1/2 1 0 1 2 AND              | line 4: more gates than
            1 3/2 1 1/1 1//2 1 0 1 2 NAND            | line 5: unknown kind
            1 3/2 1 1/1 1/2 1 0 2 2 AND              | line 4: wire 2 is read before
            1 3/2 1 1/1 1/2 1 0 1 3 AND              | line 4: there is no wire 3
            1 3/2 1 1/1 1/2 1 0 -1 2 AND             | line 4: word 4 is not a number
            1 3/2 1 1/1 1/1 1 0 2 AND                | line 4: AND cannot have 1 inputs
            1 3/2 1 1/1 1/1 1 2 2 EQ                 | line 4: EQ takes
            1 4/2 1 1/1 1/2 1 0 1 2 AND              | line 4: no gate sets the output wire 3
            """)
    void aBadFileIsRefusedWithItsLine(String text, String complaint) {
        assertThatThrownBy(() -> Circuit.fromBristol("f.txt", text.replace('/', '\n')))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith("f.txt, " + complaint);
    }
}
