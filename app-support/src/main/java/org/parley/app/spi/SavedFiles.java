package org.parley.app.spi;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.parley.client.meeting.Meeting;
import org.parley.client.run.RunStatus;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.PrivateFiles;

/** Files that the user saves from an app. */
public final class SavedFiles {
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{Nd}]+");

    private SavedFiles() {}

    /** The name to suggest for a meeting's calendar file. */
    public static String calendarName(Meeting meeting) {
        return nameFrom(meeting.details().title(), "meeting") + ".ics";
    }

    /** The name to suggest for a run's result. */
    public static String resultName(RunStatus run) {
        return nameFrom(run.title(), "result") + ".csv";
    }

    private static String nameFrom(String title, String otherwise) {
        List<String> words = new ArrayList<>();
        for (Matcher word = WORD.matcher(title); word.find(); ) {
            words.add(word.group());
        }
        String name = String.join("-", words);
        return name.isEmpty() || name.length() > 60 ? otherwise : name;
    }

    /** Writes an owner-only file. If that fails, the file that was there before is as it was. */
    public static Path replace(Path file, byte[] content) throws IOException {
        PrivateFiles.replace(file, Bytes.of(content), true);
        return file;
    }
}
