package org.parley.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * The public facts of a run, fixed when it starts.
 *
 * @param parties how many take part
 * @param size the most lines that an input may have; protocols pad shorter inputs to it
 * @param parameters the values given for the protocol's {@link Parameter}s
 */
public record Setup(int parties, int size, Map<String, String> parameters) {
    private static final int MAX_PARTIES = 1000;
    private static final long MAX_PADDED_INPUT_BYTES = 32L << 20;

    public Setup {
        if (parties < 2 || parties > MAX_PARTIES) {
            throw new BadInputException("A run needs 2 to " + MAX_PARTIES + " parties, not " + parties + ".");
        }
        if (size < 1 || size > Input.MAX_LINES) {
            throw new BadInputException("A run's size must be 1 to " + Input.MAX_LINES + " lines, not " + size + ".");
        }
        parameters = Collections.unmodifiableMap(new TreeMap<>(parameters));
    }

    /**
     * The terms on which a starter with this input opens a run.
     *
     * @param size by default the input's length, or a round number if the protocol {@linkplain Protocol#roundsSizeUp
     *     allows that}
     */
    public static Setup toStart(
            Protocol<?> protocol, int parties, OptionalInt size, Map<String, String> parameters, Input input) {
        Setup least = new Setup(parties, size.orElse(Math.max(1, input.lines().size())), parameters)
                .filledIn(protocol, Parameter.ChangedDefault::now);
        return size.isPresent() || !protocol.roundsSizeUp(least) ? least : RoundSize.above(least, protocol);
    }

    /** The terms by which a run that recorded these goes on; see {@link Parameter#withChangedDefault}. */
    public Setup toResume(Protocol<?> protocol) {
        return filledIn(protocol, Parameter.ChangedDefault::before);
    }

    private Setup filledIn(Protocol<?> protocol, Function<Parameter.ChangedDefault, String> value) {
        Map<String, String> all = new TreeMap<>(parameters);
        for (Parameter<?> parameter : protocol.parameters()) {
            parameter.changedDefault().map(value).ifPresent(text -> all.putIfAbsent(parameter.name(), text));
        }
        return new Setup(parties, size, all);
    }

    /** The parameter's given or default value. */
    public <T> T get(Parameter<T> parameter) {
        return parameter.valueIn(this);
    }

    /** The numbers of all parties: 1 to {@link #parties}. */
    public List<Integer> everyone() {
        return IntStream.rangeClosed(1, parties).boxed().collect(toList());
    }

    /**
     * Checks that the protocol can be run like this.
     *
     * @throws BadInputException if a parameter is unknown, missing or wrong, or the protocol refuses the job
     */
    public void check(Protocol<?> protocol) {
        List<String> known = protocol.parameters().stream().map(Parameter::name).collect(toList());
        for (String name : parameters.keySet()) {
            if (!known.contains(name)) {
                throw new BadInputException(protocol.name() + " has no parameter " + name + ". It takes "
                        + (known.isEmpty() ? "none" : String.join(", ", known)) + ".");
            }
        }
        protocol.parameters().forEach(this::get);
        protocol.checkSetup(this);
        if ((long) size * protocol.lineBytes(this) > MAX_PADDED_INPUT_BYTES) {
            throw new BadInputException(size + " lines of " + protocol.lineBytes(this) + " bytes exceed the limit of "
                    + (MAX_PADDED_INPUT_BYTES >> 20) + " MiB for one input. Choose a smaller size.");
        }
    }

    /**
     * Checks that a party can join with this input.
     *
     * @throws BadInputException if it has too many or too long lines, or the protocol refuses it
     */
    public void check(Protocol<?> protocol, Input input) {
        List<String> lines = input.lines();
        if (lines.size() > size) {
            throw input.errorAt(size, "the input has " + lines.size() + " entries, but this run's size is " + size);
        }
        int limit = protocol.lineBytes(this);
        for (int i = 0; i < lines.size(); i++) {
            if (lines.get(i).getBytes(UTF_8).length > limit) {
                throw input.errorAt(i, "longer than the limit of " + limit + " bytes");
            }
        }
        protocol.checkInput(this, input);
    }
}
