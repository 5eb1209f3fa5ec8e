package org.parley.client.text.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Sentences from UTF-8 files of {@code key=sentence} lines, one for each language. A browser's {@code Properties} would keep only Latin-1. */
public final class Catalogue {
    private final String path;
    private final Map<String, Map<String, String>> bySuffix = new ConcurrentHashMap<>();

    /** {@code path} names the English resource, without its ending. Others add {@code _de} and the like. */
    public Catalogue(String path) {
        this.path = path;
    }

    /** The sentence in the locale's language, or else in English. Arguments fill its {@code %s} places. */
    public String get(Locale locale, String key, Object... arguments) {
        return find(locale, key, arguments).orElseThrow(() -> new IllegalArgumentException("No sentence for " + key));
    }

    /** Like {@link #get}, for a key that need not be there. */
    public Optional<String> find(Locale locale, String key, Object... arguments) {
        return Optional.ofNullable(file("_" + locale.getLanguage()).getOrDefault(key, file("").get(key)))
                .map(sentence -> String.format(locale, sentence, arguments));
    }

    private Map<String, String> file(String suffix) {
        return bySuffix.computeIfAbsent(suffix, this::read);
    }

    private Map<String, String> read(String suffix) {
        Map<String, String> sentences = new HashMap<>();
        try (InputStream in = Catalogue.class.getResourceAsStream(path + suffix + ".properties")) {
            if (in != null) {
                BufferedReader lines = new BufferedReader(new InputStreamReader(in, UTF_8));
                for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                    int sign = line.indexOf('=');
                    if (sign > 0 && !line.startsWith("#")) {
                        sentences.put(line.substring(0, sign), line.substring(sign + 1));
                    }
                }
            }
            return sentences;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
