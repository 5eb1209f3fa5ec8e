package org.parley.api;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.parley.api.internal.MemoryLog;
import org.parley.api.internal.SimulatedParty;
import org.parley.api.spi.CpuMeter;
import org.parley.api.spi.LoggedParty;
import org.parley.api.spi.Pace;
import org.parley.api.spi.Workers;

/** Runs all parties of a protocol in one process, with real cryptography and real encoding but no servers. */
public final class Simulator {
    /** Sees, and may replace, each message on its way into the log. */
    @FunctionalInterface
    public interface Interceptor {
        byte[] intercept(int sender, String step, byte[] message);
    }

    private final Dealer dealer;
    private Interceptor interceptor = (sender, step, message) -> message;
    private Consumer<Progress> progress = ignored -> {};
    private LongSupplier threadCpuNanos = () -> 0;
    private LongSupplier clockNanos = () -> 0;
    private boolean restarting;

    /** A simulator whose keys come from {@code dealer}, usually {@code Cryptosystems::deal}. */
    public Simulator(Dealer dealer) {
        this.dealer = dealer;
    }

    /** Passes every message through {@code interceptor}, to test what is sent or how a bad message is met. */
    public Simulator intercepting(Interceptor interceptor) {
        this.interceptor = interceptor;
        return this;
    }

    /** Stops each party after every step and starts it again from the log alone, to test that a protocol resumes. */
    public Simulator restartingAfterEveryStep() {
        this.restarting = true;
        return this;
    }

    /** Passes on party 1's progress. */
    public Simulator reportingTo(Consumer<Progress> progress) {
        this.progress = progress;
        return this;
    }

    /** Passes on party 1's progress, with the time that all parties together may still need by a clock in nanoseconds. */
    public Simulator reportingTo(Consumer<Progress> progress, LongSupplier clockNanos) {
        this.clockNanos = clockNanos;
        return reportingTo(progress);
    }

    /** Measures each party's work with a clock that tells the calling thread's CPU time in nanoseconds. */
    public Simulator timedBy(LongSupplier threadCpuNanos) {
        this.threadCpuNanos = threadCpuNanos;
        return this;
    }

    /** Runs the protocol with one party for each input, and the longest input as the run's size. */
    public <R extends Result> Simulation<R> run(
            Protocol<R> protocol, Map<String, String> parameters, List<Input> inputs) {
        int size = inputs.stream()
                .mapToInt(input -> protocol.normalize(input).lines().size())
                .max()
                .orElse(0);
        return run(protocol, new Setup(inputs.size(), Math.max(1, size), parameters), inputs);
    }

    /**
     * Runs the protocol with one party for each input.
     *
     * @throws BadInputException if the setup or an input is refused
     * @throws ProtocolFault if a party meets a bad message, or all wait for messages that nobody will send
     */
    public <R extends Result> Simulation<R> run(Protocol<R> protocol, Setup setup, List<Input> given) {
        List<Input> inputs = given.stream().map(protocol::normalize).collect(toList());
        if (inputs.size() != setup.parties()) {
            throw new BadInputException(setup.parties() + " parties need as many inputs, not " + inputs.size() + ".");
        }
        setup.check(protocol);
        inputs.forEach(input -> setup.check(protocol, input));

        MemoryLog log = new MemoryLog(inputs, dealer, interceptor, restarting);
        Pace pace = new Pace(clockNanos);
        List<SimulatedParty<R>> parties = new ArrayList<>();
        try (Workers workers = new Workers()) {
            for (int index : setup.everyone()) {
                Consumer<Progress> listener = index == 1 ? progress : ignored -> {};
                CpuMeter meter = new CpuMeter(threadCpuNanos);
                parties.add(new SimulatedParty<>(
                        log,
                        index,
                        meter,
                        board -> protocol.run(
                                new LoggedParty(setup, index, board, workers, meter, pace, listener),
                                inputs.get(index - 1)),
                        workers));
            }
            parties.forEach(SimulatedParty::start);
            parties.forEach(SimulatedParty::join);
        }
        log.rethrowFailure();
        return new Simulation<>(
                parties.stream().map(SimulatedParty::result).collect(toList()),
                log.transcript(),
                parties.stream().map(SimulatedParty::cpu).collect(toList()));
    }
}
