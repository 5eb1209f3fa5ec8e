package org.parley.client.text.spi;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.PropertyResourceBundle;
import java.util.ResourceBundle;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TextsTest {
    private static Map<String, Long> placesByKey(String file) throws IOException {
        try (InputStream in = Texts.class.getResourceAsStream("/org/parley/client/text/" + file)) {
            ResourceBundle bundle = new PropertyResourceBundle(in);
            return bundle.keySet().stream()
                    .collect(Collectors.toMap(
                            key -> key,
                            key -> bundle.getString(key)
                                    .chars()
                                    .filter(c -> c == '%')
                                    .count()));
        }
    }

    @Test
    void germanHasEverySentenceWithTheSamePlaces() throws IOException {
        assertThat(placesByKey("texts_de.properties")).isEqualTo(placesByKey("texts.properties"));
    }

    @Test
    void everyKeyInTheSourcesHasASentence() throws IOException {
        Pattern key = Pattern.compile("\"([a-z]+\\.[a-z.-]*[a-z])\"");
        Set<String> used = new TreeSet<>();
        try (Stream<Path> files = Files.walk(Path.of("src/main/java"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                String source = Files.readString(file);
                if (source.contains("Texts.") || source.contains("Checks.require")) {
                    key.matcher(source).results().forEach(match -> used.add(match.group(1)));
                }
            }
        }

        assertThat(placesByKey("texts.properties").keySet()).containsAll(used);
        assertThat(used).hasSizeGreaterThan(80);
    }
}
