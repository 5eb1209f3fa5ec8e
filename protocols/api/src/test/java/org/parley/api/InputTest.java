package org.parley.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.text.Normalizer;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class InputTest {
    private static final List<String> CLEAN = List.of("Müller", "李", "a b");

    static Stream<String> savedForms() {
        String text = "Müller\n李\na b\n";
        return Stream.of(
                text,
                text.strip(),
                "\uFEFF" + text,
                text.replace("\n", "\r\n"),
                text.replace("\n", "\r"),
                "\n\n  Müller\t\n \n\u00A0李\u200B\na b \n\u001A",
                Normalizer.normalize(text, Normalizer.Form.NFD));
    }

    @ParameterizedTest
    @MethodSource("savedForms")
    void textAsPeopleSaveItReadsLikeCleanText(String text) {
        assertThat(Input.parse("f", text).lines()).isEqualTo(CLEAN);
    }

    @Test
    void errorsCountBlankLinesAndQuoteNothing() {
        Input input = Input.parse("f.txt", "\r\nsecret\r\n\r\nother\r\n");

        assertThat(input.errorAt(1, "wrong")).hasMessage("f.txt, line 4: wrong.");
        assertThat(input.toString()).doesNotContain("secret");
    }

    @Test
    void controlCharactersAndTooManyLinesAreRefused() {
        assertThatThrownBy(() -> Input.of("a\u001B[2Jb")).hasMessageContaining("control character");
        assertThatThrownBy(() -> Input.parse("f", "a\n".repeat(Input.MAX_LINES + 1)))
                .hasMessageContaining("100000 lines");
    }
}
