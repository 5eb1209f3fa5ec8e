package org.parley.keyserver.internal;

import java.util.Locale;
import java.util.Optional;
import java.util.ResourceBundle;

/** The sentences of mails and of the page for unsubscribing, in one language. */
record MailTexts(ResourceBundle sentences) {
    /** English stands in for a language that is missing, whatever the server's own. */
    static MailTexts in(Optional<String> language) {
        return new MailTexts(ResourceBundle.getBundle(
                "org.parley.keyserver.internal.mail",
                language.map(Locale::forLanguageTag).orElse(Locale.ROOT),
                ResourceBundle.Control.getNoFallbackControl(ResourceBundle.Control.FORMAT_PROPERTIES)));
    }

    String language() {
        return get("language");
    }

    String get(String key, Object... arguments) {
        return String.format(Locale.ROOT, sentences.getString(key), arguments);
    }
}
