package org.parley.client.meeting;

/** Something that a person can do in a meeting. {@link Meeting#actions} says which would work now. More may be added. */
public enum MeetingAction {
    ANSWER,
    DECLINE,
    AGREE,
    EDIT,
    INVITE,
    EXTEND,
    REMIND,
    CLOSE,
    DROP,
    /** Choose among the accounts that claim one seat. */
    CHOOSE,
    /** Settle a tie, or move to another slot that tied. */
    PICK,
    /** Ask for the best of the slots that have not won yet. */
    NEXT,
    RERUN,
    SHARE,
    REVOKE_LINK,
    CANCEL,
    EXPORT
}
