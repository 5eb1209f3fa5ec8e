package org.parley.cli.internal.terminal;

import java.util.LinkedHashMap;
import java.util.Map;
import org.parley.client.meeting.MeetingMessage;

/** A text for the organiser to send, as text and as JSON. */
public final class MessageText {
    private MessageText() {}

    /** Only the body goes to standard output, so that it can be piped into a mail program. */
    public static void print(String id, MeetingMessage message, boolean asMailto, Terminal terminal, JsonOption json) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("id", id);
        fields.put("to", message.recipients());
        fields.put("subject", message.subject());
        fields.put("message", message.body());
        fields.put("mailto", message.mailto().toString());
        json.print(terminal, fields, () -> {
            if (asMailto) {
                terminal.print(message.mailto().toString());
                return;
            }
            terminal.say("To: " + String.join(", ", message.recipients()));
            terminal.say("Subject: " + message.subject());
            message.body().lines().forEach(terminal::print);
        });
    }
}
