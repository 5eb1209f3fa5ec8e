package org.parley.client.meeting;

import java.util.List;
import org.parley.client.account.Contact;

/**
 * The choice between holding a key and being a guest. Show both sentences, and preselect neither.
 *
 * @param keyholders those who would guard a guest's answer, to be passed to {@link Meetings#answerAsGuest}
 */
public record KeyChoice(List<Contact> keyholders, String asKeyholder, String asGuest) {
    public KeyChoice {
        keyholders = List.copyOf(keyholders);
    }
}
