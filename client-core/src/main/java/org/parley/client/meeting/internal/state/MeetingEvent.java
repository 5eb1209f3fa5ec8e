package org.parley.client.meeting.internal.state;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.parley.client.meeting.Details;
import org.parley.client.meeting.Invitee;
import org.parley.client.meeting.MeetingAction;
import org.parley.client.meeting.Slot;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.pki.Succession;

/** What one entry of a meeting's log says. Its {@link EventOrigin} tells who said it, and where. */
public sealed interface MeetingEvent {
    /** An event that a person causes, and that counts only if {@link AllowedActions} lets them. */
    sealed interface Act extends MeetingEvent {
        MeetingAction action();
    }

    /** An entry that says no more than its change of members. */
    record MembersChanged() implements MeetingEvent {}

    /** The sender has deleted their account. */
    record Left() implements MeetingEvent {}

    /** A step of the deciding protocol, which its entry's key names. */
    record ProtocolStep() implements MeetingEvent {}

    /** The deadline has passed. */
    record Expired(Optional<Instant> deadline) implements MeetingEvent {}

    /** Tells the outcome of a run to those who were not in it. */
    record ResultReported(Fields result) implements MeetingEvent {}

    record FailureReported(String reason) implements MeetingEvent {}

    /** An answer that a restore had lost, under its old key. */
    record AnswerRepeated(List<Slot> slots, Set<UserId> guards) implements MeetingEvent {}

    /** What a member remembers of a branch that a restore has lost. */
    record BranchLost(LostBranchReport report) implements MeetingEvent {}

    /** The certificate authority's word that an account has ended, and which one has its address now. */
    record AccountEnded(Succession succession) implements MeetingEvent {}

    /** The sender says that the seat under their address, which another account holds, is theirs. */
    record SeatClaimed() implements MeetingEvent {}

    /** An unfinished tally of format 1 starts again with proofs. */
    record Upgraded() implements MeetingEvent {}

    /** The public part of the key that the sender's share is of. */
    record KeyAnnounced(Bytes key, Bytes roster) implements MeetingEvent {}

    /** The sender says that the tally's step in that entry is bad. It has its effect as an {@link ObjectionJudged}. */
    record Objected(long step) implements MeetingEvent {}

    /** What every reader finds an objection to show: which link of the chain is bad, if any. No entry says this. */
    record ObjectionJudged(OptionalInt badLink) implements MeetingEvent {}

    /** The sender's device has helped to reveal another closing, and finishes this one only if those people agree. */
    record ConsentAsked(Set<Email> people) implements MeetingEvent {}

    /** Changes that stand or fall together. */
    record Several(List<Act> acts) implements MeetingEvent {}

    /** The answer itself is in the entry's note, which only its sender can read. A guest names the keyholders whom they were shown. */
    record Answered(Set<UserId> guards) implements Act {
        @Override
        public MeetingAction action() {
            return MeetingAction.ANSWER;
        }
    }

    /** The standing answer once more, perhaps under other guards. It costs nobody a visit, but overtakes what another device has kept offline. */
    record AnswerConfirmed(Set<UserId> guards) implements Act {
        @Override
        public MeetingAction action() {
            return MeetingAction.ANSWER;
        }
    }

    record Declined() implements Act {
        @Override
        public MeetingAction action() {
            return MeetingAction.DECLINE;
        }
    }

    record Agreed() implements Act {
        @Override
        public MeetingAction action() {
            return MeetingAction.AGREE;
        }
    }

    record Linked(MeetingLink link) implements Act {
        @Override
        public MeetingAction action() {
            return MeetingAction.SHARE;
        }
    }

    record LinkRevoked() implements Act {
        @Override
        public MeetingAction action() {
            return MeetingAction.REVOKE_LINK;
        }
    }

    record Edited(Details details, List<Slot> slots) implements Act {
        @Override
        public MeetingAction action() {
            return MeetingAction.EDIT;
        }
    }

    record Invited(List<Invitee> invitees) implements Act {
        @Override
        public MeetingAction action() {
            return MeetingAction.INVITE;
        }
    }

    record Extended(Optional<Instant> deadline) implements Act {
        @Override
        public MeetingAction action() {
            return MeetingAction.EXTEND;
        }
    }

    record Reminded() implements Act {
        @Override
        public MeetingAction action() {
            return MeetingAction.REMIND;
        }
    }

    record Dropped(Email email) implements Act {
        @Override
        public MeetingAction action() {
            return MeetingAction.DROP;
        }
    }

    /** Of the accounts that claim one seat, this one gets it. */
    record ClaimChosen(UserId account) implements Act {
        @Override
        public MeetingAction action() {
            return MeetingAction.CHOOSE;
        }
    }

    record Closed() implements Act {
        @Override
        public MeetingAction action() {
            return MeetingAction.CLOSE;
        }
    }

    record Picked(Slot slot) implements Act {
        @Override
        public MeetingAction action() {
            return MeetingAction.PICK;
        }
    }

    /** A fallback. {@code won} tells for each slot whether it has won so far, so that its size says nothing of the result. */
    record NextAsked(List<Boolean> won) implements Act {
        @Override
        public MeetingAction action() {
            return MeetingAction.NEXT;
        }
    }

    record RerunOffered(boolean mostPeople) implements Act {
        @Override
        public MeetingAction action() {
            return MeetingAction.RERUN;
        }
    }

    record Cancelled() implements Act {
        @Override
        public MeetingAction action() {
            return MeetingAction.CANCEL;
        }
    }
}
