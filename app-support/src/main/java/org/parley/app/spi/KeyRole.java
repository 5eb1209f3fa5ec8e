package org.parley.app.spi;

import java.util.Locale;
import org.parley.client.meeting.Answer;
import org.parley.client.meeting.KeyChoice;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.Meetings;

/** The two sides of a {@link KeyChoice}. */
public enum KeyRole {
    KEYHOLDER,
    GUEST;

    /** Its name among the {@link Words}. */
    public String key() {
        return "role." + name().toLowerCase(Locale.ROOT);
    }

    public String consequenceIn(KeyChoice choice) {
        return this == GUEST ? choice.asGuest() : choice.asKeyholder();
    }

    /** Answers in this role. {@code shown} is the choice as the user saw it. */
    public Meeting answer(Meetings meetings, String id, Answer answer, KeyChoice shown) {
        return this == GUEST ? meetings.answerAsGuest(id, answer, shown.keyholders()) : meetings.answer(id, answer);
    }
}
