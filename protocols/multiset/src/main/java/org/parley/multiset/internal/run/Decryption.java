package org.parley.multiset.internal.run;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.parley.api.Codec;
import org.parley.api.ProtocolFault;
import org.parley.crypto.Ciphertext;
import org.parley.crypto.Plaintext;
import org.parley.crypto.WrongShareException;

/**
 * One threshold decryption. Making it posts this party's decryption share if it is on the committee; those who need the
 * plaintexts then {@link #read} them. Each task's worth of ciphertexts has a proof of its own.
 */
final class Decryption {
    private final PlanContext session;
    private final String step;
    private final int count;
    private final int partSize;
    private final Supplier<List<Ciphertext>> source;
    private @Nullable List<Ciphertext> ciphertexts;

    private Decryption(PlanContext session, String step, int count, Supplier<List<Ciphertext>> source) {
        this.session = session;
        this.step = step;
        this.count = count;
        this.partSize = session.cipher.taskSize(1);
        this.source = source;
    }

    /** Starts to decrypt {@code count} ciphertexts that all parties derive alike from the log. */
    static Decryption start(PlanContext session, String step, long count, Supplier<List<Ciphertext>> ciphertexts) {
        Decryption decryption = new Decryption(session, step, Math.toIntExact(count), ciphertexts);
        if (session.isAmong(session.committee)) {
            session.party.post(step, decryption.codec(), decryption::share);
        }
        return decryption;
    }

    /** Waits for the committee's shares, checks them, and keeps what {@code meaning} makes of the plaintexts. */
    <T> T read(Codec<T> codec, Function<List<Plaintext>, T> meaning) {
        T value = session.party.checkpoint(step, codec, () -> meaning.apply(recover()));
        ciphertexts = null;
        return value;
    }

    private List<byte[]> share() {
        List<Ciphertext> all = ciphertexts();
        return session.cipher.sliced(
                count, partSize, (from, to) -> List.of(session.share.decryptionShare(all.subList(from, to))));
    }

    private List<Plaintext> recover() {
        List<List<byte[]>> sent = session.party.gather(session.committee, step, codec());
        List<Ciphertext> all = ciphertexts();
        try {
            return session.cipher.sliced(count, partSize, (from, to) -> {
                Map<Integer, byte[]> shares = new HashMap<>();
                for (int i = 0; i < sent.size(); i++) {
                    shares.put(session.committee.get(i), sent.get(i).get(from / partSize));
                }
                return session.share.decrypt(all.subList(from, to), shares);
            });
        } catch (WrongShareException e) {
            throw new ProtocolFault(e.sender(), "sent a wrong decryption share in step " + step + ".");
        }
    }

    private List<Ciphertext> ciphertexts() {
        if (ciphertexts == null) {
            ciphertexts = source.get();
        }
        return ciphertexts;
    }

    private Codec<List<byte[]>> codec() {
        return Codec.of((parts, out) -> parts.forEach(part -> out.write(part, 0, part.length)), in -> {
            List<byte[]> parts = new ArrayList<>();
            for (int from = 0; from < count; from += partSize) {
                parts.add(Codec.bytes(session.share.decryptionShareBytes(Math.min(partSize, count - from)))
                        .read(in));
            }
            return parts;
        });
    }
}
