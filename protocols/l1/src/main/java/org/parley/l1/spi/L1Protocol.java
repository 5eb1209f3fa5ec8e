package org.parley.l1.spi;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.parley.api.BadInputException;
import org.parley.api.Input;
import org.parley.api.Parameter;
import org.parley.api.Party;
import org.parley.api.Protocol;
import org.parley.api.ProtocolFault;
import org.parley.api.Setup;
import org.parley.api.spi.NeedsTools;
import org.parley.l1.spi.host.Jdk;
import org.parley.l1.spi.host.SystemHost;

/** {@code l1}: a program that travels with the invitation. Nothing is compiled before a player has accepted it. */
public final class L1Protocol implements Protocol<Executable.Output>, NeedsTools {
    public static final String NAME = "l1";
    public static final Parameter<String> SOURCE =
            Parameter.of("source", "the program with what it includes; `parley l1 start` sets it", text -> text);

    private static final int MAX_CACHED = 16;

    private final ClassLoader loader = Objects.requireNonNullElse(
            Thread.currentThread().getContextClassLoader(), L1Protocol.class.getClassLoader());

    /** A run is replayed at each visit, and javac takes far longer than that. */
    private final Map<List<Object>, Executable> compiled = new ConcurrentHashMap<>();

    /** The bundle as it was sent. {@link Setup#get} would trim it. */
    public static String bundleOf(Setup setup) {
        setup.get(SOURCE);
        return requireNonNull(setup.parameters().get(SOURCE.name()));
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Optional<String> obstacle() {
        return Jdk.obstacle();
    }

    @Override
    public List<Parameter<?>> parameters() {
        return List.of(SOURCE);
    }

    @Override
    public String reveals(Setup setup) {
        return "Whatever the program " + Source.digest(bundleOf(setup))
                + " sends, which can be all of your files. Nothing checks that it is secure, so read it first with `parley l1 show`.";
    }

    @Override
    public int lineBytes(Setup setup) {
        return Consent.LINE_BYTES;
    }

    @Override
    public Input normalize(Input input) {
        Consent.from(input);
        return input;
    }

    @Override
    public void checkSetup(Setup setup) {
        Translation.of(Source.fromBundle(bundleOf(setup)), setup.parties(), Builtins.installed(loader));
    }

    @Override
    public void checkInput(Setup setup, Input input) {
        if (!Consent.from(input).digest().equals(Source.digest(bundleOf(setup)))) {
            throw new BadInputException(
                    "This run's program is not the one that you accepted. Read it with `parley l1 show`.");
        }
    }

    @Override
    public Executable.Output run(Party party, Input input) {
        checkInput(party.setup(), input);
        try {
            return executable(party.setup(), party.index())
                    .play(party, new SystemHost(), Consent.from(input).files());
        } catch (SourceException e) {
            // It compiled where this player joined. So the lack is this device's, and the run can go on elsewhere.
            throw new BadInputException(
                    "This device cannot compile the program; if a library is missing, use `parley protocol add` and the run goes on. "
                            + e.getMessage(),
                    e);
        } catch (RunFailure e) {
            // Only a fault is passed on to the other players, who would otherwise wait for ever.
            throw new ProtocolFault(String.valueOf(e.getMessage()));
        }
    }

    private Executable executable(Setup setup, int player) {
        if (compiled.size() > MAX_CACHED) {
            compiled.clear();
        }
        return compiled.computeIfAbsent(List.of(setup, player), absent -> {
            Builtins builtins = Builtins.installed(loader);
            List<Translation> all = Translation.of(Source.fromBundle(bundleOf(setup)), setup.parties(), builtins);
            return new Executable(List.of(all.get(player - 1)), builtins, loader);
        });
    }
}
