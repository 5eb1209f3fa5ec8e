package org.parley.client.account.spi;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Locale;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.parley.client.text.spi.Texts;
import org.parley.wire.Refusal;
import org.parley.wire.spi.RefusalReason;

class RefusalTextsTest {
    private final Refusal refusal = new Refusal(Refusal.Code.FORBIDDEN, "In English.");

    @BeforeEach
    void speakGerman() {
        Texts.speak(Locale.GERMAN);
    }

    @AfterEach
    void speakAsBefore() {
        Texts.speak(null);
    }

    @Test
    void germanHasEveryReasonAndEveryCode() {
        assertThat(RefusalReason.values())
                .allSatisfy(reason ->
                        assertThat(RefusalTexts.of(reason.of(refusal))).doesNotContain("English"));
        assertThat(Refusal.Code.values())
                .allSatisfy(code -> assertThat(RefusalTexts.of(new Refusal(code, "English.")))
                        .doesNotStartWith("English"));
        assertThat(RefusalTexts.of(RefusalReason.RATE.of(refusal, 42))).contains("in 42 s");
    }

    @Test
    void aLaterServersReasonIsExplainedByItsCodeAndItsOwnWords() {
        assertThat(RefusalTexts.of(refusal.because(new Refusal.Reason("new", ""))))
                .isEqualTo("Der Server lässt das nicht zu. (In English.)");
    }

    @Test
    void aLanguageWithoutTranslationsGetsTheServersWords() {
        Texts.speak(Locale.FRENCH);
        assertThat(RefusalTexts.of(RefusalReason.RATE.of(refusal, 42))).isEqualTo("In English.");
    }
}
