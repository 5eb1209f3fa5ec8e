package org.parley.it;

import java.util.List;
import org.parley.client.meeting.Meeting;

/**
 * What {@link MeetingsRecorder} notes of a meeting.
 *
 * @param state as its organiser saw it last
 * @param score what its second slot wins with, once those who are asked for an answer have given theirs of {@link #RANKINGS}
 */
record RecordedMeeting(String id, Meeting.State state, List<String> participants, int score) {
    static final List<String> RANKINGS = List.of("1 2 3", "2 1 3", "2 3 1", "3 2 1");
}
