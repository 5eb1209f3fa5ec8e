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
    PICK,
    RERUN,
    SHARE,
    REVOKE_LINK,
    CANCEL,
    EXPORT
}
