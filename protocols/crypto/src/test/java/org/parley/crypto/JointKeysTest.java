package org.parley.crypto;

import static java.math.BigInteger.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.curve.Curve;

class JointKeysTest {
    private static final byte[] RUN = {1};
    private static final JointKeys KEYS =
            Cryptosystems.named("elgamal").jointKeys(256).orElseThrow();

    private final List<byte[]> secrets =
            Stream.generate(KEYS::newSecret).limit(3).toList();
    private final List<byte[]> contributions = Lists.tabulate(3, i -> KEYS.contribution(secrets.get(i), RUN, i + 1));

    private KeyShare share(int party) {
        return KEYS.share(secrets.get(party - 1), RUN, party, contributions);
    }

    @Test
    void itTakesEveryShareToDecrypt() {
        EncryptionKey key = share(1).key();
        List<BigInteger> numbers = List.of(ZERO, BigInteger.TEN);
        List<Ciphertext> sealed = key.encrypt(numbers);
        Map<Integer, byte[]> shares =
                new HashMap<>(Map.of(2, share(2).decryptionShare(sealed), 3, share(3).decryptionShare(sealed)));

        assertThat(share(1).decryptWithOwnShare(1, sealed, shares)).isEqualTo(key.plaintexts(numbers));
        assertThatThrownBy(() -> share(2).decrypt(sealed, shares)).hasMessage("Decrypting takes 3 shares, not 2.");
        shares.put(1, share(1).decryptionShare(sealed));
        assertThat(share(2).decrypt(sealed, shares)).isEqualTo(key.plaintexts(numbers));
    }

    @Test
    void aContributionCountsOnlyForItsSenderItsRunAndItsKey() {
        Curve curve = Curve.SECP256K1;
        byte[] cancelling = contributions.get(2).clone();
        System.arraycopy(
                curve.encode(curve.negate(curve.decode(contributions.get(0), 0))),
                0,
                cancelling,
                0,
                curve.elementBytes());

        for (byte[] forged : List.of(
                contributions.get(0),
                KEYS.contribution(secrets.get(2), new byte[] {2}, 3),
                cancelling,
                new byte[KEYS.contributionBytes()],
                new byte[3])) {
            contributions.set(2, forged);
            assertThatThrownBy(() -> share(1))
                    .isInstanceOfSatisfying(
                            WrongShareException.class,
                            e -> assertThat(e.sender()).isEqualTo(3));
        }
    }
}
