package org.parley.api;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A public setting of a run, given as {@code --param NAME=VALUE}. Read it with {@link Setup#get}. */
public final class Parameter<T> {
    private final String name;
    private final String help;
    private final Function<String, T> parser;
    private final @Nullable Function<Setup, T> fallback;
    private final @Nullable ChangedDefault changedDefault;

    private final List<String> choices;

    record ChangedDefault(String now, String before) {}

    private Parameter(
            String name,
            String help,
            Function<String, T> parser,
            @Nullable Function<Setup, T> fallback,
            @Nullable ChangedDefault changedDefault,
            List<String> choices) {
        this.choices = List.copyOf(choices);
        this.changedDefault = changedDefault;
        this.name = name;
        this.help = help;
        this.parser = parser;
        this.fallback = fallback;
    }

    /** A required parameter. The parser refuses a value with an {@link IllegalArgumentException} that says why. */
    public static <T> Parameter<T> of(String name, String help, Function<String, T> parser) {
        return new Parameter<>(name, help, parser, null, null, List.of());
    }

    /** A required whole number from {@code min} to {@code max}. */
    public static Parameter<Integer> integer(String name, String help, int min, int max) {
        return of(name, help, text -> {
            if (!text.matches("-?[0-9]{1,10}") || Long.parseLong(text) < min || Long.parseLong(text) > max) {
                throw new IllegalArgumentException("it must be a whole number from " + min + " to " + max);
            }
            return Integer.parseInt(text);
        });
    }

    /** A required choice among fixed words. */
    public static Parameter<String> choice(String name, String help, List<String> words) {
        Function<String, String> parser = text -> {
            if (!words.contains(text)) {
                throw new IllegalArgumentException("it must be one of " + String.join(", ", words));
            }
            return text;
        };
        return new Parameter<>(name, help, parser, null, null, words);
    }

    /** {@code true} or {@code false}, and false unless given. */
    public static Parameter<Boolean> flag(String name, String help) {
        Parameter<String> word = choice(name, help, List.of("true", "false"));
        return new Parameter<>(name, help, word.parser.andThen(Boolean::parseBoolean), null, null, word.choices)
                .orElse(false);
    }

    /** The same parameter, made optional. */
    public Parameter<T> orElse(T value) {
        return orElseGet(setup -> value);
    }

    /** The same parameter, made optional with a default that depends on the run. */
    public Parameter<T> orElseGet(Function<Setup, T> value) {
        return new Parameter<>(name, help, parser, value, null, choices);
    }

    /**
     * The same parameter, made optional with a default that is new. Runs that start now record {@code now}, and runs
     * that were started without the parameter go on with {@code before}.
     */
    public Parameter<T> withChangedDefault(String now, String before) {
        return new Parameter<>(
                name, help, parser, setup -> parser.apply(now), new ChangedDefault(now, before), choices);
    }

    Optional<ChangedDefault> changedDefault() {
        return Optional.ofNullable(changedDefault);
    }

    public String name() {
        return name;
    }

    public String help() {
        return help;
    }

    /** Whether a run must give it. */
    public boolean isRequired() {
        return fallback == null;
    }

    /** The words among which a choice or a flag chooses. Empty for any other parameter. */
    public List<String> choices() {
        return choices;
    }

    T valueIn(Setup setup) {
        String text = setup.parameters().get(name);
        if (text == null) {
            if (fallback == null) {
                throw new BadInputException("The parameter " + name + " is missing: " + help);
            }
            return fallback.apply(setup);
        }
        try {
            return parser.apply(text.trim());
        } catch (IllegalArgumentException e) {
            throw new BadInputException("Bad value for " + name + ": " + e.getMessage(), e);
        }
    }
}
