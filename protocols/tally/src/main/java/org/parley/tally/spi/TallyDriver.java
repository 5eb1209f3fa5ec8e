package org.parley.tally.spi;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;
import org.parley.api.Draft;
import org.parley.tally.internal.StateHeader;

/**
 * Takes one party's steps in a run of format 1, which have no proofs. It throws as {@link Tally} does.
 */
public final class TallyDriver {
    private final Tally tally;
    private final OptionalInt quorum;

    /** How far a log has got, and the state that its last step holds. */
    public record Position(int answered, int finished, Optional<byte[]> latest) {}

    /** Fetches this party's share of a dealt key. */
    public interface ShareSource {
        byte[] keyShare(String cryptosystem, int keyBits, int threshold);
    }

    public TallyDriver(TallyRule rule, int levels, int slots, OptionalInt quorum, byte[] context) {
        this.tally = new Tally(rule, levels, slots, quorum, context);
        this.quorum = quorum;
    }

    /** Only a quorum's key is dealt. */
    public Optional<byte[]> keyShare(ShareSource source) {
        return quorum.isPresent() ? Optional.of(source.keyShare("elgamal", 256, quorum.getAsInt())) : Optional.empty();
    }

    /** The next state, and the note that this party needs to finish. */
    public Draft<byte[], byte[]> answer(
            Position at, List<Integer> ranks, boolean required, Optional<byte[]> keyShare, Tally.Parallel parallel) {
        Tally.Answered answered = tally.answer(at.latest(), at.answered(), ranks, required, keyShare, parallel);
        return new Draft<>(answered.state(), answered.secret());
    }

    /** {@code note} gives that of this party's answer, which a holder of a key share need not have. */
    public Draft<byte[], byte[]> finish(
            Position at, Optional<byte[]> keyShare, Supplier<byte[]> note, Tally.Parallel parallel) {
        return new Draft<>(
                tally.finish(at.latest().get(), at.answered(), at.finished(), keyShare.orElseGet(note), parallel),
                new byte[0]);
    }

    public Tally.Verdict read(Position end) {
        return tally.read(end.latest().get(), end.answered());
    }

    /** For a log that knows no more than its latest state. */
    public Position positionOf(Optional<byte[]> latest) {
        Optional<StateHeader> header = latest.map(tally::header);
        return new Position(
                header.map(StateHeader::answered).orElse(0),
                header.map(StateHeader::finished).orElse(0),
                latest);
    }

    public StateHeader inspect(byte[] state) {
        return tally.inspect(state);
    }
}
