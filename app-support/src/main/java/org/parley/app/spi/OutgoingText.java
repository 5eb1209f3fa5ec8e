package org.parley.app.spi;

import static org.parley.app.spi.Words.tr;

import java.util.Locale;
import java.util.Optional;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.MeetingMessage;
import org.parley.client.meeting.Meetings;

/**
 * A message that the organiser sends by their own means, with the words of the screen that offers it.
 *
 * @param link for an invitation, its link alone
 */
public record OutgoingText(String title, String explanation, MeetingMessage message, Optional<String> link) {
    /** An invitation may need the server, for a new link. */
    public static UiJob<OutgoingText> fetch(AppModel model, String id, MeetingMessage.Kind kind) {
        return model.change(client -> of(client.meetings(), id, kind));
    }

    public static OutgoingText of(Meetings meetings, String id, MeetingMessage.Kind kind) {
        Meeting meeting = meetings.get(id);
        boolean invites = kind == MeetingMessage.Kind.INVITATION;
        return new OutgoingText(
                titleOf(meeting, kind),
                tr(invites && meeting.openToAnyone() ? "invitation.open" : keyOf(kind) + ".text"),
                meetings.message(id, kind),
                invites ? Optional.of(meetings.invitation(id).preferredLink()) : Optional.empty());
    }

    public static String titleOf(Meeting meeting, MeetingMessage.Kind kind) {
        return tr(keyOf(kind) + ".title", meeting.details().title());
    }

    /** The name of that kind among the {@link Words}. */
    public static String keyOf(MeetingMessage.Kind kind) {
        return kind.name().toLowerCase(Locale.ROOT);
    }

    /** As a mail program's address field takes them. It may be empty. */
    public String recipients() {
        return String.join(", ", message.recipients());
    }

    @Override
    public String toString() {
        return "OutgoingText[redacted]";
    }
}
