package org.parley.crypto.spi.threshold;

import static java.math.BigInteger.ONE;
import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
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
    /** Whether the key is the sum of all parties' secrets, rather than interpolated from them. */
    private final boolean summand;

    private final Map<List<Integer>, List<BigInteger>> weights = new ConcurrentHashMap<>();

    ThresholdShare(ThresholdKey<E> key, Seat seat, BigInteger secret, byte[] verificationKey, byte[] path) {
        this(key, seat, secret, verificationKey, path, false);
    }

    private ThresholdShare(
            ThresholdKey<E> key, Seat seat, BigInteger secret, byte[] verificationKey, byte[] path, boolean summand) {
        this.summand = summand;
        this.key = key;
        this.group = key.group();
        this.proofs = new ShareProofs<>(key);
        this.seat = seat;
        this.secret = secret;
        this.verificationKey = verificationKey;
        this.path = path;
        this.root = Roster.rootOf(seat.party(), verificationKey, path);
    }

    /** A share of a key whose secret is the sum of those behind the verification keys. It takes all of them to decrypt. */
    public static <E> ThresholdShare<E> ofSummand(
            ThresholdKey<E> key, int party, BigInteger secret, List<E> verificationKeys) {
        List<byte[]> encoded = Lists.map(verificationKeys, key.group()::encode);
        Seat seat = new Seat(party, encoded.size(), encoded.size());
        return new ThresholdShare<>(key, seat, secret, encoded.get(party - 1), new Roster(encoded).path(party), true);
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
        return open(ciphertexts, checked(Lists.map(ciphertexts, key::base), shares));
    }

    @Override
    public List<Plaintext> decryptWithOwnShare(int party, List<Ciphertext> ciphertexts, Map<Integer, byte[]> others) {
        List<E> bases = Lists.map(ciphertexts, key::base);
        Map<Integer, List<E>> shares = checked(bases, others);
        shares.put(seat.party(), key.lift(key.baseGroup().multiply(bases, secret)));
        return open(ciphertexts, shares);
    }

    /** Each sender's shares, in the order of the senders, once their proofs hold. */
    private Map<Integer, List<E>> checked(List<E> bases, Map<Integer, byte[]> shares) {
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
        Map<Integer, List<E>> bySender = new TreeMap<>();
        for (int i = 0; i < senders.size(); i++) {
            bySender.put(senders.get(i), claims.get(i).shares());
        }
        return bySender;
    }

    private List<Plaintext> open(List<Ciphertext> ciphertexts, Map<Integer, List<E>> bySender) {
        if (bySender.size() < seat.threshold()) {
            throw new IllegalArgumentException(
                    "Decrypting takes " + seat.threshold() + " shares, not " + bySender.size() + ".");
        }
        List<Integer> senders = new ArrayList<>(bySender.keySet());
        List<List<E>> shares = new ArrayList<>(bySender.values());
        List<BigInteger> lagrange = weights.computeIfAbsent(
                senders.subList(0, seat.threshold()),
                quorum -> summand ? Collections.nCopies(quorum.size(), ONE) : Shamir.lagrange(quorum, key::weight));
        List<List<Term<E>>> sums = Lists.tabulate(
                ciphertexts.size(),
                j -> Lists.tabulate(
                        lagrange.size(),
                        i -> new Term<>(lagrange.get(i), shares.get(i).get(j))));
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
