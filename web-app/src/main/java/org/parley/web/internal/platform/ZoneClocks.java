package org.parley.web.internal.platform;

import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSBody;
import org.teavm.jso.JSObject;

/** The clocks of a time zone, as the browser shows them. */
public final class ZoneClocks {
    private ZoneClocks() {}

    /** Null for a zone that it does not know. */
    @JSBody(
            params = "id",
            script =
                    "try { return new Intl.DateTimeFormat('en-US', {timeZone: id, timeZoneName: 'longOffset'}); } catch (e) { return null; }")
    public static native @Nullable JSObject in(String id);

    /** Such as {@code 3/1/2027, GMT+01:00}. */
    @JSBody(
            params = {"clocks", "second"},
            script = "return clocks.format(1000 * second);")
    public static native String format(JSObject clocks, double second);
}
