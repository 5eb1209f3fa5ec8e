package org.parley.desktop.internal.kit;

import static org.parley.desktop.internal.kit.Words.tr;

import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.ResourceBundle;
import org.parley.api.BadInputException;
import org.parley.wire.Refusal;

/** The app's sentences in the user's language. */
public final class Words {
    private static final String BUNDLE = "org.parley.desktop.internal.kit.words";

    private Words() {}

    public static String tr(String key, Object... arguments) {
        return ResourceBundle.getBundle(BUNDLE).getString(key).formatted(arguments);
    }

    /** The sentence whose key is the prefix and the constant's name. */
    public static String of(String prefix, Enum<?> constant) {
        return tr(prefix + "." + constant.name().toLowerCase(Locale.ROOT));
    }

    /** A few names in a row, and how many more there are. */
    public static String few(List<String> names) {
        return names.size() <= 5
                ? String.join(", ", names)
                : tr("and.more", String.join(", ", names.subList(0, 4)), names.size() - 4);
    }

    public static String explain(RuntimeException failure) {
        if (failure instanceof Refusal refusal) {
            return refusal.isTemporary() ? tr("error.offline") : refusal.getMessage();
        } else if (failure instanceof BadInputException) {
            return String.valueOf(failure.getMessage());
        } else if (failure instanceof UncheckedIOException) {
            return tr("error.file", String.valueOf(failure.getMessage()));
        }
        return tr("error.unexpected", failure);
    }
}
