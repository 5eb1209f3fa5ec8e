package org.parley.android;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import android.graphics.Bitmap;
import android.graphics.Canvas;
import android.os.Build;
import android.view.View;
import android.widget.EditText;
import android.widget.TextView;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Looks at a screen in every style: targets are large and labelled, and no text is cut off. It can save a picture of each. */
final class Inspector {
    private static final String USUAL = "en-rGB-w360dp-h740dp-port-notnight-xhdpi";

    private record Style(String name, String qualifiers, float fontScale) {}

    private static final List<Style> STYLES = List.of(
            new Style("dark", USUAL.replace("notnight", "night"), 1),
            new Style("german", USUAL.replace("en-rGB", "de-rDE"), 1),
            new Style("large", USUAL.replace("en-rGB", "de-rDE"), 1.6f),
            new Style("turned", USUAL.replace("w360dp-h740dp-port", "w740dp-h360dp-land"), 1),
            new Style("light", USUAL, 1));

    private Inspector() {}

    /** Each style makes the activity anew, so whatever the test does next also shows that a rotation loses nothing. */
    static void inspect(Phone phone, String screen) {
        for (Style style : STYLES) {
            phone.configure(style.qualifiers(), style.fontScale());
            String name = screen + "-" + style.name();
            portray(phone.top().getWindow().getDecorView(), name);
            assertThat(phone.views().flatMap(Inspector::faults)).as(name).isEmpty();
        }
    }

    /** Saves a picture, if the run was given a folder for them. */
    static void portray(View window, String name) {
        String folder = System.getProperty("parley.screenshots");
        if (folder == null) {
            return;
        }
        Path file = Path.of(folder, name + "-" + Build.VERSION.SDK_INT + ".png");
        Bitmap picture = Bitmap.createBitmap(window.getWidth(), window.getHeight(), Bitmap.Config.ARGB_8888);
        window.draw(new Canvas(picture));
        try (OutputStream out = Files.newOutputStream(file)) {
            picture.compress(Bitmap.CompressFormat.PNG, 100, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Stream<String> faults(View view) {
        List<String> faults = new ArrayList<>();
        String words = Phone.within(view).map(Phone::wordsOf).collect(joining());
        float least = 48 * view.getResources().getDisplayMetrics().density;
        if ((view.hasOnClickListeners() || view instanceof EditText)
                && Math.min(view.getWidth(), view.getHeight()) < least) {
            faults.add("too small: " + words);
        }
        if (view.hasOnClickListeners() && words.isBlank()) {
            faults.add("unlabelled: " + view);
        }
        if (view instanceof TextView text
                && !(view instanceof EditText)
                && !words.isEmpty()
                && (text.getLayout() == null
                        || text.getLayout().getHeight()
                                > text.getHeight() - text.getCompoundPaddingTop() - text.getCompoundPaddingBottom())) {
            faults.add("cut off: " + words);
        }
        return faults.stream();
    }
}
