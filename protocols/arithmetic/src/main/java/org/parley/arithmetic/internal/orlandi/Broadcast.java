package org.parley.arithmetic.internal.orlandi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.parley.api.Codec;
import org.parley.api.Draft;
import org.parley.api.Party;
import org.parley.api.ProtocolFault;
import org.parley.arithmetic.internal.Codecs;
import org.parley.crypto.spi.Hash;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.Seed;

/**
 * The checked broadcast. Every message starts with a hash of all the broadcasts that its sender has heard, and is refused
 * unless the receiver has heard the same.
 *
 * <p>The paper's round of echoes thus rides on the next message. That is early enough: nothing leaves the engine except
 * through an Open, whose messages echo all that came before and are themselves bound by the commitments.
 */
final class Broadcast {
    record Echoed<M>(Seed echo, M body) {
        static <M> Codec<Echoed<M>> codec(Codec<M> body) {
            return Codecs.both(Codecs.SEED, Echoed::echo, body, Echoed::body, Echoed::new);
        }
    }

    private final Party party;
    private Seed heard;

    Broadcast(Party party) {
        this.party = party;
        this.heard = Seed.of(new Hash("orlandi/start").add(party.salt()));
    }

    /** What binds a proof or a coin to its run, step and sender. */
    static Seed context(Party party, String step, int sender) {
        return Seed.of(new Hash("orlandi/context")
                .add(party.salt())
                .add(step.getBytes(UTF_8))
                .add(sender));
    }

    /** Begins a step. Several may be under way at once; each echoes what had been heard when it began. */
    Round round(String step) {
        return new Round(step, heard);
    }

    final class Round {
        private final String step;
        private final Seed echo;

        private Round(String step, Seed echo) {
            this.step = step;
            this.echo = echo;
        }

        Party party() {
            return party;
        }

        Seed context(int sender) {
            return Broadcast.context(party, step, sender);
        }

        <M> void post(Codec<M> message, Supplier<M> compute) {
            party.post(step, Echoed.codec(message), () -> new Echoed<>(echo, compute.get()));
        }

        <M, N> N post(Codec<M> message, Codec<N> note, Supplier<Draft<M, N>> compute) {
            return party.post(step, Echoed.codec(message), note, () -> {
                Draft<M, N> draft = compute.get();
                return new Draft<>(new Echoed<>(echo, draft.message()), draft.note());
            });
        }

        <M> void send(int to, Codec<M> message, Supplier<M> compute) {
            party.send(to, step, Echoed.codec(message), () -> new Echoed<>(echo, compute.get()));
        }

        /** What {@code check} makes of the senders' broadcasts. It is checkpointed, so they are checked only once. */
        <M, T> T receive(List<Integer> senders, Codec<M> message, Codec<T> result, Function<List<M>, T> check) {
            Echoed<T> checked = party.checkpoint(step, Echoed.codec(result), () -> {
                List<M> messages = collect(senders, message);
                Hash hash = new Hash("orlandi/heard").add(heard.bytes());
                messages.forEach(each -> hash.add(message.encode(each)));
                return new Echoed<>(Seed.of(hash), check.apply(messages));
            });
            heard = checked.echo();
            return checked.body();
        }

        <M, T> T receive(Codec<M> message, Codec<T> result, Function<List<M>, T> check) {
            return receive(party.setup().everyone(), message, result, check);
        }

        /** The senders' messages for this party, which others need not have seen. */
        <M> List<M> collect(List<Integer> senders, Codec<M> message) {
            List<Echoed<M>> messages = party.gather(senders, step, Echoed.codec(message));
            for (Echoed<M> each : messages) {
                if (!Arrays.equals(each.echo().bytes(), echo.bytes())) {
                    throw new ProtocolFault("The parties did not all hear the same before step " + step
                            + ". Someone has sent different broadcasts to different parties.");
                }
            }
            return Lists.map(messages, Echoed::body);
        }
    }
}
