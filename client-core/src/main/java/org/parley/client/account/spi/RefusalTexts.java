package org.parley.client.account.spi;

import java.util.Optional;
import org.parley.client.text.spi.Catalogue;
import org.parley.client.text.spi.Texts;
import org.parley.wire.Refusal;

/** Servers refuse in English. This says it in the user's language, from {@code refusals_LANGUAGE.properties}. */
public final class RefusalTexts {
    private static final Catalogue SENTENCES = new Catalogue("/org/parley/client/text/refusals");

    private RefusalTexts() {}

    /** A refusal without a known reason is explained by its code, and quotes the server, whose words name the cause. */
    public static String of(Refusal refusal) {
        return refusal.reason()
                .flatMap(reason -> find("reason." + reason.name(), reason.detail()))
                .orElseGet(() -> find("code." + refusal.code().wireName(), refusal.getMessage())
                        .orElse(refusal.getMessage()));
    }

    private static Optional<String> find(String key, String argument) {
        return SENTENCES.find(Texts.language(), key, argument);
    }
}
