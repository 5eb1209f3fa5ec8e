package org.parley.web.internal.substitutes.java.text;

import org.parley.web.internal.platform.Unicode;

/** The browser's normalisation. */
public final class WebNormalizer {
    /** Named as the browser names them. */
    public enum Form {
        NFC,
        NFD,
        NFKC,
        NFKD
    }

    private WebNormalizer() {}

    public static String normalize(CharSequence text, Form form) {
        return Unicode.normalize(text.toString(), form.name());
    }
}
