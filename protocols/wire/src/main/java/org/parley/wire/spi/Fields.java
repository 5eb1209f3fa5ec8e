package org.parley.wire.spi;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.parley.wire.Refusal;

/**
 * A MessagePack map with named fields, the shape of every wire message and stored record. Readers ignore fields that
 * they do not know, so formats can grow. A missing or mistyped field is a {@link Refusal} that names the field.
 */
public final class Fields {
    private static final String VERSION = "v";

    private final Map<String, Object> values;

    public Fields() {
        this(new LinkedHashMap<>());
    }

    Fields(Map<String, Object> values) {
        this.values = values;
    }

    /** The start of a format that carries its version. */
    public static Fields version(int version) {
        return new Fields().put(VERSION, version);
    }

    public static Fields decode(Bytes encoded) {
        return decode(encoded, Limits.VALUES);
    }

    /** A value can take seventy times more room decoded than encoded, so their number is bounded. */
    public static Fields decode(Bytes encoded, int maxValues) {
        return MessagePackCodec.decode(encoded.toArray(), maxValues);
    }

    public Bytes encode() {
        return Bytes.of(MessagePackCodec.encode(this));
    }

    /** These fields, unless they are of another version of {@code format}. */
    public Fields requireVersion(String format, int supported) {
        Refusal.requireVersion(format, number(VERSION), supported);
        return this;
    }

    /** The version, unless it is outside that range of {@code format}'s. */
    public int versionWithin(String format, int oldest, int newest) {
        Refusal.requireVersion(format, number(VERSION), oldest, newest);
        return (int) number(VERSION);
    }

    public Fields put(String name, long value) {
        return set(name, value);
    }

    public Fields put(String name, boolean value) {
        return set(name, value);
    }

    public Fields put(String name, String value) {
        return set(name, value);
    }

    public Fields put(String name, Bytes value) {
        return set(name, value);
    }

    public Fields put(String name, Fields value) {
        return set(name, value);
    }

    /** Puts a list. {@code element} gives a {@link Long}, {@link String}, {@link Bytes} or {@link Fields}. */
    public <T> Fields putAll(String name, Collection<T> list, Function<T, Object> element) {
        return set(name, list.stream().map(element).collect(toList()));
    }

    /** Puts a value if there is one. {@code form} gives one of the types that {@link #putAll} takes. */
    public <T> Fields putIfPresent(String name, Optional<T> value, Function<T, Object> form) {
        value.ifPresent(present -> set(name, form.apply(present)));
        return this;
    }

    public Set<String> names() {
        return Collections.unmodifiableSet(values.keySet());
    }

    public boolean has(String name) {
        return values.containsKey(name);
    }

    /** A field that may be missing, read with one of the getters: {@code optional("head", Fields::number)}. */
    public <T> Optional<T> optional(String name, BiFunction<Fields, String, T> getter) {
        return has(name) ? Optional.of(getter.apply(this, name)) : Optional.empty();
    }

    public long number(String name) {
        return as(Long.class, name, values.get(name));
    }

    /** A number from {@code min} to {@code max}, both included. */
    public int integer(String name, int min, int max) {
        long value = number(name);
        if (value < min || value > max) {
            throw Refusal.malformed("field " + name + " is outside " + min + " to " + max);
        }
        return (int) value;
    }

    /** A truth value, false if missing. */
    public boolean flag(String name) {
        return has(name) && as(Boolean.class, name, values.get(name));
    }

    public String text(String name) {
        return as(String.class, name, values.get(name));
    }

    public Bytes bytes(String name) {
        return as(Bytes.class, name, values.get(name));
    }

    public Fields fields(String name) {
        return as(Fields.class, name, values.get(name));
    }

    /** A list whose elements are stored as {@code type}; empty if missing. */
    public <E, T> List<T> list(String name, Class<E> type, Function<E, T> element) {
        List<T> list = new ArrayList<>();
        if (has(name)) {
            for (Object value : as(List.class, name, values.get(name))) {
                list.add(element.apply(as(type, name, value)));
            }
        }
        return Collections.unmodifiableList(list);
    }

    /** Each is a Long, Boolean, String, Bytes, Fields, or a List of those. */
    public Map<String, Object> values() {
        return Collections.unmodifiableMap(values);
    }

    private Fields set(String name, Object value) {
        values.put(name, value);
        return this;
    }

    private static <T> T as(Class<T> type, String name, @Nullable Object value) {
        if (!type.isInstance(value)) {
            throw Refusal.malformed("field " + name + (value == null ? " is missing" : " has the wrong type"));
        }
        return type.cast(value);
    }

    @Override
    public String toString() {
        return "Fields[" + values.size() + "]";
    }
}
