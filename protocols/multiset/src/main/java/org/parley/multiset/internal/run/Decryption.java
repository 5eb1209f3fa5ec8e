package org.parley.multiset.internal.run;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Function;
import org.parley.api.Codec;
import org.parley.api.ProtocolFault;
import org.parley.crypto.Ciphertext;
import org.parley.crypto.Plaintext;
import org.parley.crypto.WrongShareException;
import org.parley.crypto.spi.Lists;
import org.parley.multiset.internal.plan.Parts;

/**
 * One threshold decryption of ciphertexts that all parties derive alike from the log. Those whose shares it takes post their
 * {@link #shares}; those who need the plaintexts then read them. Each task's worth of ciphertexts has a proof of its own.
 */
final class Decryption {
    private final PlanContext session;
    private final String step;
    private final Parts parts;
    private final List<Integer> senders;

    /** The one party to whom shares are sent, and who adds its own; without one they are posted. */
    private final OptionalInt reader;

    private final Cipher.Slice<Ciphertext> source;
    private final int proofSize;

    private Decryption(
            PlanContext session,
            String step,
            Parts parts,
            List<Integer> senders,
            OptionalInt reader,
            Cipher.Slice<Ciphertext> source) {
        this.session = session;
        this.step = step;
        this.parts = parts;
        this.senders = senders;
        this.reader = reader;
        this.source = source;
        this.proofSize =
                session.cipher.taskSize(1) * (session.schedule.settings().version() > 1 ? 4 : 1);
    }

    /** By the committee, for anyone to read. */
    static Decryption forAll(PlanContext session, String step, Parts parts, Cipher.Slice<Ciphertext> ciphertexts) {
        return new Decryption(session, step, parts, session.committee, OptionalInt.empty(), ciphertexts);
    }

    /** By one reader's helpers, for that reader alone. */
    static Decryption forReader(
            PlanContext session, String step, Parts parts, int reader, Cipher.Slice<Ciphertext> ciphertexts) {
        return new Decryption(
                session,
                step,
                parts,
                session.schedule.settings().helpersOf(reader),
                OptionalInt.of(reader),
                ciphertexts);
    }

    /** The steps in which this party gives its shares, if they are needed. */
    List<Runnable> shares() {
        return !session.isAmong(senders)
                ? List.of()
                : Lists.tabulate(parts.number(), part -> () -> {
                    if (reader.isPresent()) {
                        session.party.send(reader.getAsInt(), parts.step(step, part), codec(part), () -> share(part));
                    } else {
                        session.party.post(parts.step(step, part), codec(part), () -> share(part));
                    }
                });
    }

    /** For each plaintext, 1 if it is zero and else 0. */
    List<Integer> zeros(Effort.Budget budget) {
        return read(budget, Codec.integer(0, 1), value -> value.isZero() ? 1 : 0);
    }

    /** Keeps what {@code meaning} makes of each plaintext, part by part. */
    <T> List<T> read(Effort.Budget budget, Codec<T> codec, Function<Plaintext, T> meaning) {
        List<T> values = new ArrayList<>();
        budget.spend(Lists.tabulate(
                parts.number(),
                part -> () -> values.addAll(session.party.checkpoint(
                        parts.step(step + "/read", part),
                        codec.times(parts.size(part)),
                        () -> Lists.map(plaintexts(part), meaning)))));
        return values;
    }

    /** Waits for a part's shares, checks them, and decrypts. */
    List<Plaintext> plaintexts(int part) {
        List<List<byte[]>> sent = session.party.gather(senders, parts.step(step, part), codec(part));
        List<Ciphertext> all = source.compute(parts.from(part), parts.to(part));
        try {
            return session.cipher.sliced(all.size(), proofSize, (from, to) -> {
                Map<Integer, byte[]> shares = new HashMap<>();
                for (int i = 0; i < sent.size(); i++) {
                    shares.put(senders.get(i), sent.get(i).get(from / proofSize));
                }
                return reader.isPresent()
                        ? session.share.decryptWithOwnShare(reader.getAsInt(), all.subList(from, to), shares)
                        : session.share.decrypt(all.subList(from, to), shares);
            });
        } catch (WrongShareException e) {
            throw new ProtocolFault(
                    e.sender(), "sent a wrong decryption share in step " + parts.step(step, part) + ".");
        }
    }

    private List<byte[]> share(int part) {
        List<Ciphertext> all = source.compute(parts.from(part), parts.to(part));
        return session.cipher.sliced(
                all.size(), proofSize, (from, to) -> List.of(session.share.decryptionShare(all.subList(from, to))));
    }

    private Codec<List<byte[]>> codec(int part) {
        int count = parts.size(part);
        return Codec.of((proven, out) -> proven.forEach(bytes -> out.write(bytes, 0, bytes.length)), in -> {
            List<byte[]> proven = new ArrayList<>();
            for (int from = 0; from < count; from += proofSize) {
                proven.add(Codec.bytes(session.share.decryptionShareBytes(Math.min(proofSize, count - from)))
                        .read(in));
            }
            return proven;
        });
    }
}
