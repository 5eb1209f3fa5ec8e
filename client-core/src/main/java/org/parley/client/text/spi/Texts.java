package org.parley.client.text.spi;

import java.text.Normalizer;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.parley.api.BadInputException;

/** Looks up a sentence in {@code texts.properties} for the default locale. Arguments fill its {@code %s} places. */
public final class Texts {
    private static final Catalogue SENTENCES = new Catalogue("/org/parley/client/text/texts");

    private static volatile @Nullable Locale chosen;

    private Texts() {}

    /** Sets the language for the whole process; null goes back to the default locale's. */
    public static void speak(@Nullable Locale language) {
        chosen = language;
    }

    public static String get(String key, Object... arguments) {
        return SENTENCES.get(language(), key, arguments);
    }

    public static Locale language() {
        return Optional.ofNullable(chosen).orElseGet(Locale::getDefault);
    }

    public static BadInputException refusal(String key, Object... arguments) {
        return new BadInputException(get(key, arguments));
    }

    /** Throws the {@link #refusal} unless the condition holds. */
    public static void require(boolean holds, String key, Object... arguments) {
        if (!holds) {
            throw refusal(key, arguments);
        }
    }

    /** Someone's words without surrounding space, in Unicode NFC and with one kind of line break. */
    public static String tidy(String typed) {
        return Normalizer.normalize(
                typed.replace("\r\n", "\n").replace('\r', '\n').trim(), Normalizer.Form.NFC);
    }
}
