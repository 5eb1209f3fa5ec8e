package org.parley.client.meeting.internal;

import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.parley.client.meeting.MeetingAction;
import org.parley.client.meeting.internal.state.MeetingEvent;
import org.parley.client.meeting.internal.state.MeetingLink;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Email;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.UserId;
import org.parley.wire.spi.pki.Certificate;
import org.parley.wire.spi.pki.Succession;
import org.parley.wire.spi.rpc.Token;

/**
 * How a meeting's events are written in its entries.
 *
 * @param zone the name of the meeting's time zone, which this device may not know
 * @param authority whose word on ended accounts counts
 */
public record MeetingEventCodec(String zone, Certificate authority) {
    private static final String DO = "do";

    /** The events that are no more than their name. */
    private static final Map<String, MeetingEvent> PLAIN = Map.of(
            "upgrade", new MeetingEvent.Upgraded(),
            "decline", new MeetingEvent.Declined(),
            "agree", new MeetingEvent.Agreed(),
            "claim", new MeetingEvent.SeatClaimed(),
            "revoke-link", new MeetingEvent.LinkRevoked(),
            "remind", new MeetingEvent.Reminded(),
            "close", new MeetingEvent.Closed(),
            "cancel", new MeetingEvent.Cancelled(),
            "leave", new MeetingEvent.Left());

    public MeetingEvent decode(Fields in) {
        return switch (in.text(DO)) {
            case "answer" ->
                in.has("slots")
                        ? new MeetingEvent.AnswerRepeated(MeetingFormats.slots(in), MeetingFormats.guards(in))
                        : new MeetingEvent.Answered(MeetingFormats.guards(in));
            case "confirm" -> new MeetingEvent.AnswerConfirmed(MeetingFormats.guards(in));
            case "key" -> new MeetingEvent.KeyAnnounced(in.bytes("key"), in.bytes("roster"));
            case "object" -> new MeetingEvent.Objected(in.number("step"));
            case "ask" -> new MeetingEvent.ConsentAsked(Set.copyOf(in.list("people", String.class, Email::new)));
            case "next" -> new MeetingEvent.NextAsked(in.list("won", Long.class, flag -> flag != 0));
            case "expire" -> new MeetingEvent.Expired(MeetingFormats.deadline(in));
            case "result" -> new MeetingEvent.ResultReported(in.fields("finding"));
            case "fail" -> new MeetingEvent.FailureReported(in.text("reason"));
            case "parted" -> new MeetingEvent.BranchLost(MeetingFormats.report(in));
            case "ended" ->
                new MeetingEvent.AccountEnded(
                        Succession.from(in.fields("succession")).signedBy(authority));
            case "link" -> new MeetingEvent.Linked(new MeetingLink(in.bytes("seed"), Token.from(in.fields("token"))));
            case "edit" ->
                new MeetingEvent.Edited(MeetingFormats.details(in.fields("details")), MeetingFormats.slots(in));
            case "invite" -> new MeetingEvent.Invited(MeetingFormats.invitees(in));
            case "extend" -> new MeetingEvent.Extended(MeetingFormats.deadline(in));
            case "drop" -> new MeetingEvent.Dropped(new Email(in.text("email")));
            case "choose" -> new MeetingEvent.ClaimChosen(new UserId(in.bytes("account")));
            case "pick" -> new MeetingEvent.Picked(MeetingFormats.slot(in.fields("slot")));
            case "rerun" -> new MeetingEvent.RerunOffered(in.flag("mostPeople"));
            case "several" -> new MeetingEvent.Several(in.list("acts", Fields.class, this::decodeAct));
            default -> Optional.ofNullable(PLAIN.get(in.text(DO))).orElseThrow(MeetingFormats::unknown);
        };
    }

    Fields encode(MeetingEvent event) {
        if (event instanceof MeetingEvent.Answered answered) {
            return MeetingFormats.putGuards(named("answer"), answered.guards());
        } else if (event instanceof MeetingEvent.AnswerRepeated repeated) {
            return MeetingFormats.putGuards(named("answer"), repeated.guards())
                    .putAll("slots", repeated.slots(), MeetingFormats::slot);
        } else if (event instanceof MeetingEvent.AnswerConfirmed confirmed) {
            return MeetingFormats.putGuards(named("confirm"), confirmed.guards());
        } else if (event instanceof MeetingEvent.KeyAnnounced announced) {
            return named("key").put("key", announced.key()).put("roster", announced.roster());
        } else if (event instanceof MeetingEvent.Objected objection) {
            return named("object").put("step", objection.step());
        } else if (event instanceof MeetingEvent.ConsentAsked asked) {
            return named("ask").putAll("people", asked.people(), Email::address);
        } else if (event instanceof MeetingEvent.NextAsked next) {
            return named("next").putAll("won", next.won(), won -> won ? 1L : 0L);
        } else if (event instanceof MeetingEvent.Expired expired) {
            return named("expire").putIfPresent("deadline", expired.deadline(), Instant::toEpochMilli);
        } else if (event instanceof MeetingEvent.ResultReported reported) {
            return named("result").put("finding", reported.result());
        } else if (event instanceof MeetingEvent.FailureReported reported) {
            return named("fail").put("reason", reported.reason());
        } else if (event instanceof MeetingEvent.BranchLost lost) {
            return MeetingFormats.putReport(named("parted"), lost.report());
        } else if (event instanceof MeetingEvent.AccountEnded ended) {
            return named("ended").put("succession", ended.succession().toFields());
        } else if (event instanceof MeetingEvent.Linked linked) {
            return named("link")
                    .put("seed", linked.link().seed())
                    .put("token", linked.link().token().toFields());
        } else if (event instanceof MeetingEvent.Edited edited) {
            return named("edit")
                    .put("details", MeetingFormats.details(edited.details()).put("zone", zone))
                    .putAll("slots", edited.slots(), MeetingFormats::slot);
        } else if (event instanceof MeetingEvent.Invited invited) {
            return named("invite").putAll("invitees", invited.invitees(), MeetingFormats::invitee);
        } else if (event instanceof MeetingEvent.Extended extended) {
            return named("extend").putIfPresent("deadline", extended.deadline(), Instant::toEpochMilli);
        } else if (event instanceof MeetingEvent.Dropped dropped) {
            return named("drop").put("email", dropped.email().address());
        } else if (event instanceof MeetingEvent.ClaimChosen chosen) {
            return named("choose").put("account", chosen.account().bytes());
        } else if (event instanceof MeetingEvent.Picked picked) {
            return named("pick").put("slot", MeetingFormats.slot(picked.slot()));
        } else if (event instanceof MeetingEvent.RerunOffered rerun) {
            return named("rerun").put("mostPeople", rerun.mostPeople());
        } else if (event instanceof MeetingEvent.Several several) {
            return named("several").putAll("acts", several.acts(), this::encode);
        }
        return PLAIN.entrySet().stream()
                .filter(plain -> plain.getValue().equals(event))
                .map(plain -> named(plain.getKey()))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("An entry's header says this, not its payload."));
    }

    private MeetingEvent.Act decodeAct(Fields in) {
        if (decode(in) instanceof MeetingEvent.Act act && act.action() != MeetingAction.ANSWER) {
            return act;
        }
        throw Refusal.malformed("that action needs an entry of its own");
    }

    private static Fields named(String name) {
        return new Fields().put(DO, name);
    }
}
