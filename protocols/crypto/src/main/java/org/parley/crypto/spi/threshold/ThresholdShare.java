package org.parley.crypto.spi.threshold;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.bouncycastle.util.BigIntegers;
import org.parley.crypto.Ciphertext;
import org.parley.crypto.KeyShare;
import org.parley.crypto.Plaintext;
import org.parley.crypto.Term;
import org.parley.crypto.WrongShareException;
import org.parley.crypto.spi.Group;
import org.parley.crypto.spi.Hash;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.threshold.ShareProofs.Claim;
import org.parley.crypto.spi.threshold.ShareProofs.Digest;
import org.parley.crypto.spi.threshold.ShareProofs.Proof;

/**
 * A key share of either scheme. Its decryption shares are laid out as verification key, path in the {@link Roster}, one
 * element for each ciphertext, the proof's two commitments, and its response.
 */
public final class ThresholdShare<E> implements KeyShare {
    /** A party's place in a sharing. */
    public record Seat(int party, int parties, int threshold) {}

    private final ThresholdKey<E> key;
    private final Group<E> group;
    private final ShareProofs<E> proofs;
    private final Seat seat;
    private final BigInteger secret;
    private final byte[] verificationKey;
    private final byte[] path;
    private final byte[] root;
    private final Map<List<Integer>, List<BigInteger>> weights = new ConcurrentHashMap<>();

    ThresholdShare(ThresholdKey<E> key, Seat seat, BigInteger secret, byte[] verificationKey, byte[] path) {
        this.key = key;
        this.group = key.group();
        this.proofs = new ShareProofs<>(key);
        this.seat = seat;
        this.secret = secret;
        this.verificationKey = verificationKey;
        this.path = path;
        this.root = Roster.rootOf(seat.party(), verificationKey, path);
    }

    @Override
    public ThresholdKey<E> key() {
        return key;
    }

    public Seat seat() {
        return seat;
    }

    /** The root of the dealer's {@link Roster}. */
    public byte[] rosterRoot() {
        return root.clone();
    }

    /** What leads from this party's verification key to that root. */
    public byte[] rosterPath() {
        return path.clone();
    }

    /** For protocols that apply their share in a way of their own. */
    public BigInteger secret() {
        return secret;
    }

    @Override
    public int decryptionShareBytes(int ciphertexts) {
        return (ciphertexts + 3) * group.elementBytes() + path.length + proofs.responseBytes();
    }

    @Override
    public byte[] decryptionShare(List<Ciphertext> ciphertexts) {
        List<E> bases = Lists.map(ciphertexts, key::base);
        ByteBuffer shares = ByteBuffer.allocate(bases.size() * group.elementBytes());
        key.lift(key.baseGroup().multiply(bases, secret)).forEach(share -> shares.put(group.encode(share)));
        Proof<E> proof = proofs.prove(digest(seat.party(), hashOf(bases), shares.array()), bases, secret);
        return ByteBuffer.allocate(decryptionShareBytes(bases.size()))
                .put(verificationKey)
                .put(path)
                .put(shares.array())
                .put(group.encode(proof.onGenerator()))
                .put(group.encode(proof.onBases()))
                .put(BigIntegers.asUnsignedByteArray(proofs.responseBytes(), proof.response()))
                .array();
    }

    @Override
    public List<Plaintext> decrypt(List<Ciphertext> ciphertexts, Map<Integer, byte[]> shares) {
        if (shares.size() < seat.threshold()) {
            throw new IllegalArgumentException(
                    "Decrypting takes " + seat.threshold() + " shares, not " + shares.size() + ".");
        }
        List<E> bases = Lists.map(ciphertexts, key::base);
        byte[] basesHash = hashOf(bases);
        List<Integer> senders = new ArrayList<>(new TreeSet<>(shares.keySet()));
        List<Claim<E>> claims =
                Lists.map(senders, sender -> read(sender, requireNonNull(shares.get(sender)), bases.size(), basesHash));
        if (!proofs.allHold(claims, bases)) {
            for (int i = 0; i < claims.size(); i++) {
                if (i == claims.size() - 1 || !proofs.allHold(List.of(claims.get(i)), bases)) {
                    throw new WrongShareException(senders.get(i));
                }
            }
        }
        List<BigInteger> lagrange = weights.computeIfAbsent(
                senders.subList(0, seat.threshold()), quorum -> Shamir.lagrange(quorum, key::weight));
        List<List<Term<E>>> sums = Lists.tabulate(
                bases.size(),
                j -> Lists.tabulate(
                        lagrange.size(),
                        i -> new Term<>(lagrange.get(i), claims.get(i).shares().get(j))));
        return key.open(ciphertexts, group.combine(sums));
    }

    private Claim<E> read(int sender, byte[] encoded, int count, byte[] basesHash) {
        if (sender < 1 || sender > seat.parties() || encoded.length != decryptionShareBytes(count)) {
            throw new WrongShareException(sender);
        }
        int size = group.elementBytes();
        ByteBuffer in = ByteBuffer.wrap(encoded);
        byte[] senderKey = take(in, size);
        if (!Arrays.equals(root, Roster.rootOf(sender, senderKey, take(in, path.length)))) {
            throw new WrongShareException(sender);
        }
        byte[] shares = take(in, count * size);
        try {
            return new Claim<>(
                    digest(sender, basesHash, shares),
                    group.decode(senderKey),
                    Lists.tabulate(count, j -> group.decode(Arrays.copyOfRange(shares, j * size, (j + 1) * size))),
                    new Proof<>(
                            group.decode(take(in, size)),
                            group.decode(take(in, size)),
                            new BigInteger(1, take(in, in.remaining()))));
        } catch (IllegalArgumentException e) {
            throw new WrongShareException(sender);
        }
    }

    private byte[] hashOf(List<E> bases) {
        Hash hash = new Hash("share-bases").add(key.encoded());
        bases.forEach(base -> hash.add(key.baseGroup().encode(base)));
        return hash.finish();
    }

    private Digest digest(int sender, byte[] basesHash, byte[] shares) {
        return new Digest(
                new Hash("share-claim").add(root).add(sender).add(basesHash).add(shares));
    }

    static byte[] take(ByteBuffer in, int length) {
        byte[] bytes = new byte[length];
        in.get(bytes);
        return bytes;
    }

    @Override
    public String toString() {
        return "KeyShare[redacted]";
    }
}
