package org.parley.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class InputTest {
    private static final List<String> CLEAN = List.of("Müller", "李", "a b");

    static Stream<byte[]> savedForms() {
        String text = "Müller\n李\na b\n";
        return Stream.of(
                text.getBytes(UTF_8),
                text.strip().getBytes(UTF_8),
                ("\uFEFF" + text).getBytes(UTF_8),
                text.replace("\n", "\r\n").getBytes(UTF_8),
                text.replace("\n", "\r").getBytes(UTF_8),
                ("\uFEFF" + text).getBytes(StandardCharsets.UTF_16LE),
                ("\uFEFF" + text).getBytes(StandardCharsets.UTF_16BE),
                text.getBytes(StandardCharsets.UTF_16LE),
                text.getBytes(StandardCharsets.UTF_16BE),
                "\n\n  Müller\t\n \n\u00A0李\u200B\na b \n\u001A".getBytes(UTF_8),
                Normalizer.normalize(text, Normalizer.Form.NFD).getBytes(UTF_8));
    }

    @ParameterizedTest
    @MethodSource("savedForms")
    void aFileAsPeopleSaveItReadsLikeACleanOne(byte[] file) {
        assertThat(Input.parse("f", file).lines()).isEqualTo(CLEAN);
    }

    @Test
    void aLegacyCodePageIsRefusedByLineRatherThanGuessed() {
        assertThatThrownBy(() -> Input.parse("f.txt", "a\nMüller\n".getBytes(StandardCharsets.ISO_8859_1)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("f.txt, line 2")
                .hasMessageContaining("UTF-8");
    }

    @Test
    void errorsCountBlankLinesAndQuoteNothing() {
        Input input = Input.parse("f.txt", "\r\nsecret\r\n\r\nother\r\n".getBytes(UTF_8));

        assertThat(input.errorAt(1, "wrong")).hasMessage("f.txt, line 4: wrong.");
        assertThat(input.toString()).doesNotContain("secret");
    }

    @Test
    void controlCharactersAndTooManyLinesAreRefused() {
        assertThatThrownBy(() -> Input.of("a\u001B[2Jb")).hasMessageContaining("control character");
        assertThatThrownBy(
                        () -> Input.parse("f", "a\n".repeat(Input.MAX_LINES + 1).getBytes(UTF_8)))
                .hasMessageContaining("100000 lines");
    }
}
