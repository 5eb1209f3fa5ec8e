package org.parley.web.internal.platform;

import static java.util.stream.Collectors.toList;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Fields;
import org.teavm.jso.JSBody;
import org.teavm.jso.JSObject;
import org.teavm.jso.core.JSArray;
import org.teavm.jso.core.JSBoolean;
import org.teavm.jso.core.JSMapLike;
import org.teavm.jso.core.JSNumber;
import org.teavm.jso.core.JSObjects;
import org.teavm.jso.core.JSString;
import org.teavm.jso.typedarrays.Int8Array;

/** Turns the values that {@link Fields} can hold into JavaScript's, and back. */
public final class JsValues {
    private JsValues() {}

    public static JSObject toJs(Object value) {
        if (value instanceof String text) {
            return JSString.valueOf(text);
        } else if (value instanceof Boolean flag) {
            return JSBoolean.valueOf(flag);
        } else if (value instanceof Long number) {
            return JSNumber.valueOf(number.doubleValue());
        } else if (value instanceof Bytes bytes) {
            return Int8Array.copyFromJavaArray(bytes.toArray());
        } else if (value instanceof List<?> list) {
            JSArray<JSObject> array = new JSArray<>();
            list.forEach(element -> array.push(toJs(element)));
            return array;
        }
        JSMapLike<JSObject> object = JSObjects.create();
        ((Fields) value).values().forEach((name, field) -> object.set(name, toJs(field)));
        return object;
    }

    /** A property that is null or undefined is left out. */
    public static Object fromJs(JSObject value) {
        return switch (kindOf(value)) {
            case "string" -> ((JSString) value).stringValue();
            case "boolean" -> ((JSBoolean) value).booleanValue();
            case "number" -> (long) ((JSNumber) value).doubleValue();
            case "bytes" -> Bytes.of(((Int8Array) value).copyToJavaArray());
            case "array" ->
                IntStream.range(0, length(value))
                        .mapToObj(index -> fromJs(member(value, String.valueOf(index))))
                        .collect(toList());
            default -> fields(value);
        };
    }

    private static Fields fields(JSObject object) {
        Fields fields = new Fields();
        for (String name : JSObjects.getOwnPropertyNames(object)) {
            JSObject field = member(object, name);
            if (!kindOf(field).equals("absent")) {
                fields.putIfPresent(name, Optional.of(field), JsValues::fromJs);
            }
        }
        return fields;
    }

    @JSBody(
            params = "value",
            script =
                    "return value == null ? 'absent' : Array.isArray(value) ? 'array' : value instanceof Int8Array ? 'bytes' : typeof value;")
    private static native String kindOf(JSObject value);

    @JSBody(
            params = {"object", "name"},
            script = "return object[name];")
    private static native JSObject member(JSObject object, String name);

    @JSBody(params = "array", script = "return array.length;")
    private static native int length(JSObject array);
}
