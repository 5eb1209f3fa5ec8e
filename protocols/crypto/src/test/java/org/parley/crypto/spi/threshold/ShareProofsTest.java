package org.parley.crypto.spi.threshold;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.parley.crypto.Cryptosystems;
import org.parley.crypto.Term;
import org.parley.crypto.spi.Hash;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.threshold.ShareProofs.Claim;
import org.parley.crypto.spi.threshold.ShareProofs.Digest;

/** The sender knows its secret and makes a well-formed proof, but for shares that are wrong. */
class ShareProofsTest {
    @ParameterizedTest
    @CsvSource({"elgamal, 256", "paillier, 1024"})
    void noProofHoldsForSharesThatWouldShiftAPlaintext(String name, int bits) {
        check((ThresholdShare<?>) Cryptosystems.named(name)
                .readShare(Cryptosystems.deal(name, bits, 2, 2).get(0)));
    }

    @SuppressWarnings("unchecked") // The offset is made for the scheme at hand.
    private static <E> void check(ThresholdShare<E> share) {
        ThresholdKey<E> key = share.key();
        E offset = (E) (key.generator() instanceof BigInteger ? key.modulus().add(ONE) : key.generator());

        assertThat(holds(share, offset, 0, 0)).isTrue();
        assertThat(holds(share, offset, 0, 1)).isFalse();
        assertThat(holds(share, offset, 1, -1))
                .as("errors that cancel in a plain sum")
                .isFalse();
        int[] many = new int[70];
        assertThat(holds(share, offset, many)).isTrue();
        many[3] = 1;
        many[69] = -1;
        assertThat(holds(share, offset, many))
                .as("the same in a batch that is folded first")
                .isFalse();
    }

    private static <E> boolean holds(ThresholdShare<E> share, E offset, int... errors) {
        ThresholdKey<E> key = share.key();
        List<E> bases = Lists.map(key.encrypt(Collections.nCopies(errors.length, ZERO)), key::base);
        List<E> right = key.lift(key.baseGroup().multiply(bases, share.secret()));
        List<E> sent = key.group()
                .combine(Lists.tabulate(
                        errors.length,
                        j -> List.of(Term.of(right.get(j)), new Term<>(BigInteger.valueOf(errors[j]), offset))));
        Digest digest = new Digest(new Hash("test"));
        ShareProofs<E> proofs = new ShareProofs<>(key);
        E verificationKey = key.timesGenerator(List.of(share.secret())).get(0);
        return proofs.allHold(
                List.of(new Claim<>(digest, verificationKey, sent, proofs.prove(digest, bases, share.secret()))),
                bases);
    }
}
