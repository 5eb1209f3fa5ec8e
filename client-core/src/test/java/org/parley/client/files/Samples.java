package org.parley.client.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.parley.api.WrittenNumbers.DecimalMark;

/** Small files, written with ¶ for a line break and → for a tab, and flags written as words. */
final class Samples {
    private Samples() {}

    static UserFile file(String name, String text) {
        return new UserFile(name, text.replace("¶", "\r\n").replace('→', '\t').getBytes(UTF_8));
    }

    /** One of header, no-header, point and comma, or else a column. */
    static FileOptions options(@Nullable String flag) {
        String word = Objects.toString(flag, "");
        return new FileOptions(
                Optional.of(word).filter(it -> !it.matches("|(no-)?header|point|comma")),
                Optional.of(word).filter(it -> it.endsWith("header")).map("header"::equals),
                Optional.of(word)
                        .filter(it -> it.matches("point|comma"))
                        .map(it -> it.equals("point") ? DecimalMark.POINT : DecimalMark.COMMA),
                Optional.empty());
    }
}
