package org.parley.client.run.internal;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.parley.api.BadInputException;
import org.parley.api.Result;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Fields;

/** Stores a {@link Result}. Each value is encoded on its own, so nesting meets no limit of {@link Fields}. */
public final class Results {
    private record Stored(Map<String, @Nullable Object> fields) implements Result {
        @Override
        public String toString() {
            return "Result[redacted]";
        }
    }

    private Results() {}

    public static Bytes encode(Result result) {
        return encodeValue(result.fields());
    }

    public static Result decode(Bytes encoded) {
        return new Stored(decodeMap(Fields.decode(encoded)));
    }

    private static Bytes encodeValue(@Nullable Object value) {
        Fields fields = new Fields();
        if (value instanceof String text) {
            fields.put("text", text);
        } else if (value instanceof Boolean flag) {
            fields.put("flag", flag);
        } else if (value instanceof Integer number) {
            fields.put("int", number);
        } else if (value instanceof Long number) {
            fields.put("long", number);
        } else if (value instanceof BigInteger number) {
            fields.put("integer", number.toString());
        } else if (value instanceof BigDecimal number) {
            fields.put("decimal", number.toString());
        } else if (value instanceof Collection<?> list) {
            fields.putAll("list", list, Results::encodeValue);
        } else if (value instanceof Map<?, ?> map) {
            fields.put(
                            "names",
                            new Fields()
                                    .putAll("list", map.keySet(), String::valueOf)
                                    .encode())
                    .putAll("values", map.values(), Results::encodeValue);
        } else if (value != null) {
            throw new BadInputException(
                    "A protocol's result cannot hold a " + value.getClass().getName() + ".");
        }
        return fields.encode();
    }

    private static @Nullable Object decodeValue(Bytes encoded) {
        Fields fields = Fields.decode(encoded);
        return switch (fields.names().stream().findFirst().orElse("null")) {
            case "null" -> null;
            case "text" -> fields.text("text");
            case "flag" -> fields.flag("flag");
            case "int" -> fields.integer("int", Integer.MIN_VALUE, Integer.MAX_VALUE);
            case "long" -> fields.number("long");
            case "integer" -> new BigInteger(fields.text("integer"));
            case "decimal" -> new BigDecimal(fields.text("decimal"));
            case "list" -> decodeAll(fields, "list");
            default -> decodeMap(fields);
        };
    }

    private static Map<String, @Nullable Object> decodeMap(Fields fields) {
        List<String> names = Fields.decode(fields.bytes("names")).list("list", String.class, name -> name);
        List<@Nullable Object> values = decodeAll(fields, "values");
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        for (int i = 0; i < names.size(); i++) {
            map.put(names.get(i), values.get(i));
        }
        return Collections.unmodifiableMap(map);
    }

    private static List<@Nullable Object> decodeAll(Fields fields, String name) {
        List<@Nullable Object> values = new ArrayList<>();
        fields.list(name, Bytes.class, encoded -> encoded).forEach(encoded -> values.add(decodeValue(encoded)));
        return Collections.unmodifiableList(values);
    }
}
