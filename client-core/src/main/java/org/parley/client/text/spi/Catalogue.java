package org.parley.client.text.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;

/** Sentences from UTF-8 property files, one for each language. It reads them itself, so that every platform agrees. */
public final class Catalogue {
    private final String path;
    private final Map<String, Properties> bySuffix = new ConcurrentHashMap<>();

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
        return Optional.ofNullable(file("_" + locale.getLanguage()).getProperty(key, file("").getProperty(key)))
                .map(sentence -> String.format(locale, sentence, arguments));
    }

    private Properties file(String suffix) {
        return bySuffix.computeIfAbsent(suffix, this::read);
    }

    private Properties read(String suffix) {
        Properties sentences = new Properties();
        try (InputStream in = Catalogue.class.getResourceAsStream(path + suffix + ".properties")) {
            if (in != null) {
                sentences.load(new InputStreamReader(in, UTF_8));
            }
            return sentences;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
