package org.parley.crypto.spi.paillier;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.parley.crypto.Term;

/** Apache Milagro's vectors, where they lie beside the checkout. */
class MilagroVectorsTest {
    private static List<Map<String, BigInteger>> vectors(String name) throws IOException {
        Path file = Path.of(System.getProperty("parley.root"), "..", "shared", "data", "paillier", name + ".txt");
        assumeTrue(Files.exists(file), "../shared/data/paillier is missing");
        List<Map<String, BigInteger>> vectors = new ArrayList<>();
        Matcher field = Pattern.compile("(\\w+) = (\\p{XDigit}+)").matcher(Files.readString(file));
        while (field.find()) {
            if (field.group(1).equals("TEST")) {
                vectors.add(new HashMap<>());
            }
            vectors.get(vectors.size() - 1).put(field.group(1), new BigInteger(field.group(2), 16));
        }
        assertThat(vectors).isNotEmpty();
        return vectors;
    }

    @Test
    void primesGiveTheModulusGeneratorAndDecryptionConstants() throws IOException {
        for (Map<String, BigInteger> vector : vectors("keygen")) {
            PaillierPrimes key = PaillierPrimes.of(vector.get("P"), vector.get("Q"), false);

            assertThat(key.publicKey().modulus()).isEqualTo(vector.get("N"));
            assertThat(key.encrypt(ONE, ZERO)).isEqualTo(vector.get("G"));
            assertThat(List.of(key.p.order, key.q.order)).containsExactly(vector.get("LP"), vector.get("LQ"));
        }
    }

    @Test
    void encrypts() throws IOException {
        for (Map<String, BigInteger> vector : vectors("encrypt")) {
            PaillierModulus key = new PaillierModulus(vector.get("N"));

            assertThat(key.addPlain(key.lift(vector.get("R")), vector.get("PLAINTEXT")))
                    .isEqualTo(vector.get("CIPHERTEXT"));
        }
    }

    @Test
    void decrypts() throws IOException {
        for (Map<String, BigInteger> vector : vectors("decrypt")) {
            assertThat(PaillierPrimes.of(vector.get("P"), vector.get("Q"), false)
                            .decrypt(vector.get("CIPHERTEXT")))
                    .isEqualTo(vector.get("PLAINTEXT"));
        }
    }

    @Test
    void multiplies() throws IOException {
        for (Map<String, BigInteger> vector : vectors("mult")) {
            assertThat(new PaillierModulus(vector.get("N"))
                            .combine(List.of(new Term<>(vector.get("PLAINTEXT2"), vector.get("CIPHERTEXT1")))))
                    .isEqualTo(vector.get("CIPHERTEXT"));
        }
    }
}
