package org.parley.multiset.internal.formula;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.parley.api.Parameter;
import org.parley.api.Setup;

/** When two texts are the same element. */
public enum Matching {
    /** Whatever their letter case and their kind and number of spaces. */
    LOOSE,
    /** Only as written. */
    EXACT;

    public static final Parameter<String> PARAMETER = Parameter.choice(
                    "match",
                    "loose (the default): elements match whatever their letter case and spacing; exact: only as written",
                    List.of("loose", "exact"))
            .withChangedDefault("loose", "exact");

    /** Soft hyphens, zero-width spaces and marks of direction. Joiners stay: they change a word in Persian, or an emoji. */
    private static final Pattern INVISIBLE =
            Pattern.compile("[\\u00AD\\u200B\\u200E\\u200F\\u202A-\\u202E\\u2060\\u2066-\\u2069\\uFEFF]");

    private static final Pattern SPACES = Pattern.compile("[\\t\\p{Z}]+");

    public static Matching of(Setup setup) {
        return setup.get(PARAMETER).equals("exact") ? EXACT : LOOSE;
    }

    /** The form that all spellings of an element share. Only this is hashed or published, so it points to no holder. */
    public String key(String element) {
        if (this == EXACT) {
            return element;
        }
        String spaced = SPACES.matcher(INVISIBLE.matcher(element).replaceAll(""))
                .replaceAll(" ")
                .trim();
        // The way through upper case unites ß with ss, the two sigmas, and the Turkish i's.
        String folded = spaced.toLowerCase(Locale.ROOT)
                .toUpperCase(Locale.ROOT)
                .toLowerCase(Locale.ROOT)
                .replace("i\u0307", "i");
        return folded.isEmpty() ? element : Normalizer.normalize(folded, Normalizer.Form.NFC);
    }
}
