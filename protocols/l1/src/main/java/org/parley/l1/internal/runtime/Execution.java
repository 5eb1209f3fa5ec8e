package org.parley.l1.internal.runtime;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.parley.api.BadInputException;
import org.parley.api.Party;
import org.parley.api.ProtocolFault;
import org.parley.api.spi.OpenEnded;
import org.parley.l1.Library;
import org.parley.l1.internal.syntax.Position;
import org.parley.l1.spi.RunFailure;

/** Plays one player's program from start to end. */
public final class Execution {
    private static final int MAX_WAITS_REPORTED = 3;

    private final OpenEnded party;
    private final Context me;
    private final Function<StackTraceElement, Optional<Position>> origins;

    /** {@code origins} tells where in the source a frame of the generated class comes from. */
    public Execution(
            Party party,
            Host host,
            Map<String, String> files,
            List<Library> libraries,
            Function<StackTraceElement, Optional<Position>> origins) {
        this.party = (OpenEnded) party;
        this.me = new Context(party, host, files, libraries);
        this.origins = origins;
    }

    /**
     * Returns the program's output.
     *
     * @throws RunFailure if the program fails, or waits for what will never come
     */
    public List<String> play(Function<Context, Program> program) {
        me.scheduler.start(() -> {
            program.apply(me).run();
            me.flush();
        });
        try {
            while (true) {
                me.scheduler.advance(me.clock.now(), party::stillComputing).ifPresent(this::fail);
                if (me.scheduler.finished()) {
                    me.rounds.finish();
                    return List.copyOf(me.output);
                }
                exchange();
            }
        } catch (Notes.Interrupted e) {
            throw e.reason;
        } finally {
            me.scheduler.abandon();
        }
    }

    private void exchange() {
        long deadline = me.scheduler.waits().stream()
                .mapToLong(StrandScheduler.Wait::deadline)
                .min()
                .orElse(StrandScheduler.NEVER);
        boolean timed = deadline != StrandScheduler.NEVER;
        Rounds.Outcome round = timed ? me.rounds.exchangeUntil(deadline, me.clock) : me.rounds.exchange(Packet.FOREVER);
        me.agreements.firstBroken().ifPresent(this::fail);
        if (timed) {
            me.clock.read();
        }
        if (round.busy()) {
            return;
        } else if (round.patience() == Packet.FOREVER) {
            throw stuck();
        }
        me.clock.skip(round.patience());
    }

    private RunFailure stuck() {
        String mine = me.scheduler.waits().stream()
                .filter(wait -> !wait.what().isEmpty())
                .limit(MAX_WAITS_REPORTED)
                .flatMap(wait -> report(
                        wait.strand().thread.getStackTrace(),
                        "player " + me.id() + " waits for " + wait.what() + me.hints())
                        .stream())
                .collect(joining("\n"));
        return new RunFailure(
                Stream.concat(
                                Stream.of("The run is stuck: nobody will ever answer."),
                                me.rounds.compareReports(mine).stream().flatMap(String::lines))
                        .toList(),
                null);
    }

    private void fail(Throwable failure) {
        if (failure instanceof Error error
                && !(error instanceof StackOverflowError || error instanceof OutOfMemoryError)) {
            throw error;
        }
        if (failure instanceof ProtocolFault || failure instanceof Notes.Interrupted) {
            throw (RuntimeException) failure;
        }
        throw new RunFailure(
                report(failure.getStackTrace(), "player " + me.id() + " failed: " + explain(failure)), failure);
    }

    /** Only messages that are known to quote no value are passed on. */
    private static String explain(Throwable failure) {
        if (failure instanceof IndexOutOfBoundsException) {
            return "an index is out of bounds";
        } else if (failure instanceof StackOverflowError) {
            return "calls are nested too deep";
        } else if (failure instanceof OutOfMemoryError) {
            return "out of memory";
        } else if (failure instanceof NullPointerException) {
            return "a key is used before it is set";
        } else if (failure instanceof ArithmeticException) {
            return String.valueOf(failure.getMessage()).contains("by zero")
                    ? "division by zero"
                    : "a number is too large, or has no inverse";
        }
        boolean ours = failure.getClass() == IllegalArgumentException.class || failure instanceof BadInputException;
        return ours ? String.valueOf(failure.getMessage()) : failure.getClass().getName() + " in a built-in function";
    }

    private List<String> report(StackTraceElement[] stack, String complaint) {
        return Stream.of(stack)
                .flatMap(frame -> origins.apply(frame).stream())
                .findFirst()
                .map(at -> at.report(complaint))
                .orElse(List.of(complaint));
    }
}
