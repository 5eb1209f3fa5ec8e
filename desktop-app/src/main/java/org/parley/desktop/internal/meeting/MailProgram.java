package org.parley.desktop.internal.meeting;

import java.awt.Desktop;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.parley.client.meeting.MeetingMessage;

/** Hands a message to the user's mail program, where they send it themselves. */
final class MailProgram {
    /** The opener may live as long as the mail program does, but it fails at once. */
    private static final int SECONDS_TO_FAIL = 3;

    private MailProgram() {}

    /** Tells whether one was found. No cause is passed on, since it would quote the message. This blocks. */
    static boolean open(MeetingMessage message) throws InterruptedException {
        try {
            if (Desktop.isDesktopSupported() && Desktop.getDesktop().isSupported(Desktop.Action.MAIL)) {
                Desktop.getDesktop().mail(message.mailto());
                return true;
            }
            // On Linux, Java knows the mail program only under GNOME.
            Process opener = new ProcessBuilder("xdg-open", message.mailto().toString())
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            return !opener.waitFor(SECONDS_TO_FAIL, TimeUnit.SECONDS) || opener.exitValue() == 0;
        } catch (IOException e) {
            return false;
        }
    }
}
