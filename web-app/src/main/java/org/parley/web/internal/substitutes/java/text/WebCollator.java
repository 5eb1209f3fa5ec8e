package org.parley.web.internal.substitutes.java.text;

import java.util.Comparator;
import org.parley.web.internal.platform.Unicode;

/** The browser's order of words. */
public final class WebCollator implements Comparator<Object> {
    public static WebCollator getInstance() {
        return new WebCollator();
    }

    @Override
    public int compare(Object one, Object other) {
        return Unicode.compare((String) one, (String) other);
    }
}
