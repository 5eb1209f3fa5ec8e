package org.parley.web.internal.screens;

import static org.parley.app.spi.Words.tr;

import java.time.Instant;
import org.parley.app.spi.CopyShifts;
import org.parley.app.spi.MeetingPresenter;
import org.parley.app.spi.MeetingStep;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.Participant;
import org.parley.client.meeting.Slot;
import org.parley.wire.spi.Fields;

/** What the page asks before a step is taken. */
public record StepDialog(Meeting meeting, MeetingPresenter presenter) {
    /** How the page names a slot. */
    public static String valueOf(Slot slot) {
        return slot.start() + "/" + slot.end()
                + slot.day().map(day -> "/" + day).orElse("");
    }

    /** Empty for a step that needs no question. */
    Fields before(MeetingStep step) {
        return switch (step) {
            case CLOSE, NEXT, REVOKE, CANCEL ->
                new Fields()
                        .put(
                                "title",
                                tr(step.key() + ".title", meeting.details().title()))
                        .put("text", presenter.question(step))
                        .put("confirm", tr(step.key()));
            case EXTEND ->
                dialog(step, "deadline.hint", "save")
                        .put("input", "deadline")
                        .put(
                                "chosen",
                                meeting.deadline().map(ProposalForm::local).orElse(""));
            case INVITE -> dialog(step, "people.emails.hint", "invite.do").put("input", "people");
            case DROP ->
                dialog(step, "drop.text", "drop.do")
                        .put("label", tr("people.person"))
                        .putIfPresent("chosen", MeetingPresenter.likelyToDrop(meeting), Participant::email)
                        .putAll(
                                "options",
                                meeting.droppable(),
                                person -> option(person.email(), MeetingPresenter.label(person))
                                        .putIfPresent("warning", meeting.dropWarning(person.email()), text -> text));
            case CHOOSE ->
                dialog(step, "choose.text", "choose.do")
                        .put("label", tr("people.person"))
                        .putAll(
                                "options",
                                meeting.claims(),
                                claim -> option(claim.code(), MeetingPresenter.label(claim)));
            case MOVE ->
                dialog(step, "move.text", "move.do")
                        .put("label", tr("move.to"))
                        .putAll(
                                "options",
                                presenter.alternatives(),
                                slot -> option(valueOf(slot), presenter.labelOfAlternative(slot)));
            case COPY -> {
                CopyShifts shifts = new CopyShifts(meeting, Instant.now());
                yield dialog(step, "copy.text", "next")
                        .put("label", tr("copy.shift"))
                        .putAll("options", shifts.weeks(), weeks -> option(weeks, shifts.label(weeks)));
            }
            default -> new Fields();
        };
    }

    static Fields option(Object value, String label) {
        return new Fields().put("value", String.valueOf(value)).put("label", label);
    }

    private static Fields dialog(MeetingStep step, String text, String confirm) {
        return new Fields().put("title", tr(step.key())).put("text", tr(text)).put("confirm", tr(confirm));
    }
}
