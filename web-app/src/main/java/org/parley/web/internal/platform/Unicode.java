package org.parley.web.internal.platform;

import org.teavm.jso.JSBody;

/** The browser's own tables. */
public final class Unicode {
    private Unicode() {}

    @JSBody(params = "text", script = "return text.toLowerCase();")
    public static native String lowerCase(String text);

    /** Firefox would turn half a surrogate pair, which is refused elsewhere, into a proper character. */
    @JSBody(
            params = {"text", "form"},
            script = "return text.isWellFormed() ? text.normalize(form) : text;")
    public static native String normalize(String text, String form);

    @JSBody(
            params = {"one", "other"},
            script = "return one.localeCompare(other);")
    public static native int compare(String one, String other);
}
