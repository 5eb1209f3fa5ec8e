package org.parley.web.internal.requests;

import static org.parley.app.spi.Words.tr;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.parley.api.BadInputException;
import org.parley.app.spi.Dates;
import org.parley.app.spi.MeetingPresenter;
import org.parley.app.spi.MeetingStep;
import org.parley.app.spi.OutgoingText;
import org.parley.app.spi.SavedFiles;
import org.parley.client.account.Contact;
import org.parley.client.chat.ChatLine;
import org.parley.client.chat.Chats;
import org.parley.client.meeting.Invitee;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.MeetingMessage;
import org.parley.client.meeting.Meetings;
import org.parley.client.meeting.Slot;
import org.parley.web.internal.platform.Operation;
import org.parley.web.internal.screens.ProposalForm;
import org.parley.web.internal.screens.QrPath;
import org.parley.web.internal.screens.Screens;
import org.parley.web.internal.screens.StepDialog;
import org.parley.wire.spi.Fields;

/** What the page asks for in meetings and their chats. */
public record MeetingRequests(BrowserAccount account, Screens screens) {
    private static final int LINES_AT_FIRST = 50;

    public Map<String, Operation> operations() {
        return Map.of(
                "answer.send",
                Operation.of(this::answer),
                "decline",
                Operation.of(arguments -> {
                    meetings().decline(arguments.text("id"));
                    screens.discardAnswer(arguments.text("id"));
                }),
                "step.take",
                this::take,
                "invitation",
                arguments -> message(arguments.text("id"), MeetingMessage.Kind.INVITATION),
                "export",
                arguments -> new Fields()
                        .put("name", SavedFiles.calendarName(meetings().get(arguments.text("id"))))
                        .put("content", meetings().export(arguments.text("id"))),
                "form.submit",
                this::submit,
                "chat.lines",
                this::lines,
                "chat.send",
                Operation.of(arguments -> account.client().chats().send(arguments.text("id"), arguments.text("text"))));
    }

    private Meetings meetings() {
        return account.client().meetings();
    }

    private void answer(Fields arguments) {
        String id = arguments.text("id");
        if (arguments.has("guards")) {
            meetings()
                    .answerAsGuest(
                            id,
                            screens.answerFor(arguments),
                            arguments.list(
                                    "guards",
                                    Fields.class,
                                    person -> new Contact(
                                            person.text("name"), person.text("email"), person.flag("confirmed"))));
        } else {
            meetings().answer(id, screens.answerFor(arguments));
        }
        screens.discardAnswer(id);
    }

    /** Answers with a {@code message} for the organiser to send or a {@code form} to fill in, if the step leads to one. */
    private Fields take(Fields arguments) {
        Meetings meetings = meetings();
        String id = arguments.text("id");
        String value = arguments.optional("value", Fields::text).orElse("");
        MeetingStep step = MeetingStep.valueOf(arguments.text("step"));
        Fields sequel = new Fields();
        switch (step) {
            case AGREE -> meetings.agree(id);
            case REFUSE -> meetings.decline(id);
            case RERUN, RERUN_FOR_MOST -> meetings.rerun(id);
            case CHOOSE -> meetings.choose(id, value);
            case MOVE ->
                meetings.pick(
                        id,
                        meetings.get(id).slots().stream()
                                .filter(slot -> StepDialog.valueOf(slot).equals(value))
                                .findFirst()
                                .orElseThrow(() -> new BadInputException(tr("web.changed"))));
            case NEXT -> meetings.next(id);
            case CLOSE -> meetings.close(id);
            case EXTEND -> meetings.extend(id, ProposalForm.deadline(value));
            case DROP -> meetings.drop(id, value);
            case REVOKE -> meetings.revokeLink(id);
            case CANCEL -> meetings.cancel(id);
            case COPY -> sequel.put("form", ProposalForm.of(meetings.copy(id, Integer.parseInt(value))));
            case TELL -> sequel.put("message", message(id, MeetingMessage.Kind.RESULT));
            case REMIND -> {
                meetings.remind(id);
                sequel.put("message", message(id, MeetingMessage.Kind.REMINDER));
            }
            case INVITE -> {
                List<Invitee> invitees = new ProposalForm(arguments).invitees();
                if (invitees.isEmpty()) {
                    throw new BadInputException(tr("error.empty"));
                }
                meetings.invite(id, invitees);
                sequel.put("message", message(id, MeetingMessage.Kind.INVITATION));
            }
            case CHANGE_ANSWER, ANSWER_AFTER_ALL, PROPOSE, EDIT ->
                throw new IllegalArgumentException("This step only opens a form.");
        }
        return sequel;
    }

    private Fields message(String id, MeetingMessage.Kind kind) {
        OutgoingText text = OutgoingText.of(meetings(), id, kind);
        return new Fields()
                .put("title", text.title())
                .put("explanation", text.explanation())
                .put("recipients", text.recipients())
                .put("subject", text.message().subject())
                .put("body", text.message().body())
                .put("mailto", text.message().mailto().toString())
                .putIfPresent("code", text.link(), QrPath::of);
    }

    /** Makes or edits a meeting and answers with its {@code id}, unless there is {@code advice} that the user has not {@code seen}. */
    private Fields submit(Fields arguments) {
        ProposalForm form = new ProposalForm(arguments.fields("form"));
        Meetings meetings = meetings();
        Optional<Meeting> edited = arguments.optional("id", Fields::text).map(meetings::get);
        List<Slot> slots = edited.filter(meeting -> !MeetingPresenter.isBeforeClosing(meeting))
                .map(Meeting::slots)
                .orElseGet(form::slots);
        List<String> advice = edited.isPresent()
                ? edited.get().editWarning(form.details(), slots).map(List::of).orElse(List.of())
                : meetings.check(form.proposal());
        if (!advice.isEmpty() && !advice.equals(arguments.list("seen", String.class, line -> line))) {
            return new Fields().putAll("advice", advice, line -> line);
        }
        Meeting done = edited.isPresent()
                ? meetings.edit(edited.get().id(), form.details(), slots)
                : meetings.create(form.proposal());
        return new Fields().put("id", done.id());
    }

    private Fields lines(Fields arguments) {
        Chats chats = account.client().chats();
        String id = arguments.text("id");
        List<ChatLine> lines = chats.history(id);
        chats.markRead(id);
        int first = arguments.flag("all") ? 0 : Math.max(0, lines.size() - LINES_AT_FIRST);
        return new Fields()
                .put("earlier", first > 0)
                .putAll(
                        "lines",
                        lines.subList(first, lines.size()),
                        line -> new Fields()
                                .put("sender", line.sender().name())
                                .put("mine", line.mine())
                                .put("time", line.sent() ? Dates.moment(line.time()) : tr("chat.unsent"))
                                .put("text", line.text()));
    }
}
