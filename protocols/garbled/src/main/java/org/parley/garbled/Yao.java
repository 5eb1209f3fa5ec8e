package org.parley.garbled;

import java.math.BigInteger;
import java.util.List;
import org.parley.api.Codec;
import org.parley.api.Party;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.Seed;
import org.parley.garbled.spi.Labels;
import org.parley.garbled.spi.PeerLink;
import org.parley.garbled.spi.YaoSide;

/**
 * Yao's protocol between two parties of a run. Both make the same calls in the same order; other parties make none.
 *
 * <p>Neither learns more than what is opened to it, as long as both follow the protocol. A cheater goes unnoticed, and
 * can learn the other's inputs. The engine names its own steps and keeps its randomness in a note, so a protocol that
 * uses it resumes like any other.
 */
public final class Yao {
    private record Steps(Party party, String name, int partner) implements PeerLink {
        @Override
        public void send(String step, byte[] message) {
            party.send(partner, name + "/" + step, Codec.bytes(message.length), () -> message);
        }

        @Override
        public <M> M receive(String step, Codec<M> message) {
            return party.receive(partner, name + "/" + step, message);
        }
    }

    /** Labels mean nothing under another engine's offset, and would open to a wrong number there. */
    private record Held(YaoSide side, Labels labels) implements Garbled {
        @Override
        public int bits() {
            return labels.bits();
        }

        @Override
        public String toString() {
            return labels.toString();
        }
    }

    private final YaoSide side;
    private final int garbler;
    private final int evaluator;
    private int steps;

    private Yao(YaoSide side, int garbler, int evaluator) {
        this.side = side;
        this.garbler = garbler;
        this.evaluator = evaluator;
    }

    /** Starts an engine whose steps are named {@code name/…}. Each engine of a run needs its own name. */
    public static Yao start(Party party, String name, int garbler, int evaluator) {
        boolean garbling = party.index() == garbler;
        if (garbling == (party.index() == evaluator)) {
            throw new IllegalArgumentException("This party must be either the garbler or the evaluator.");
        }
        Seed secret = party.keep(name + "/seed", Codec.bytes(Seed.BYTES).map(Seed::new, Seed::bytes), Seed::random);
        PeerLink link = new Steps(party, name, garbling ? evaluator : garbler);
        return new Yao(
                new YaoSide(link, garbling, new Seed(party.salt()).derive("yao/" + name, 0), secret),
                garbler,
                evaluator);
    }

    /** The owner's private number, from 0 to 2^bits − 1. The other party's {@code value} is ignored. */
    public Garbled input(int owner, int bits, BigInteger value) {
        return hold(side.input(nextStep(), isGarbler(owner), bits, value));
    }

    /** The circuit's outputs, which stay garbled and can go into further circuits. */
    public List<Garbled> apply(Circuit circuit, List<Garbled> inputs) {
        return List.copyOf(Lists.map(side.apply(nextStep(), circuit, labels(inputs)), this::hold));
    }

    /** Shows the numbers to both parties. */
    public List<BigInteger> open(List<Garbled> values) {
        return side.open(nextStep(), labels(values), true, true);
    }

    /** Shows the numbers to one party. The other gets an empty list. */
    public List<BigInteger> openTo(int receiver, List<Garbled> values) {
        return side.open(nextStep(), labels(values), isGarbler(receiver), !isGarbler(receiver));
    }

    /** The sum of the two parties' additive shares, modulo 2^bits. */
    public Garbled fromShare(int bits, BigInteger share) {
        return hold(side.fromShare(nextStep(), bits, share));
    }

    /** This party's share of the number, modulo 2 to the power of its width. Alone, it is uniformly random. */
    public BigInteger toShare(Garbled value) {
        return side.toShare(nextStep(), labelsOf(value));
    }

    private boolean isGarbler(int party) {
        if (party != garbler && party != evaluator) {
            throw new IllegalArgumentException("Party " + party + " is neither the garbler nor the evaluator.");
        }
        return party == garbler;
    }

    private String nextStep() {
        return String.valueOf(++steps);
    }

    private Garbled hold(Labels labels) {
        return new Held(side, labels);
    }

    private List<Labels> labels(List<Garbled> values) {
        return Lists.map(values, this::labelsOf);
    }

    private Labels labelsOf(Garbled value) {
        if (value instanceof Held held && held.side().equals(side)) {
            return held.labels();
        }
        throw new IllegalArgumentException("This garbled number belongs to another engine.");
    }
}
