package org.parley.desktop.internal.meeting;

import static java.util.stream.Collectors.toSet;
import static org.parley.client.app.internal.Words.tr;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import javax.swing.JComponent;
import org.parley.client.app.internal.Briefing;
import org.parley.client.app.internal.Job;
import org.parley.client.app.internal.Model;
import org.parley.client.app.internal.Step;
import org.parley.client.app.internal.Words;
import org.parley.client.meeting.Invitee;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.Meetings;
import org.parley.client.meeting.Participant;
import org.parley.client.meeting.SeatClaim;
import org.parley.desktop.internal.kit.Choice;
import org.parley.desktop.internal.kit.Feedback;
import org.parley.desktop.internal.kit.Field;
import org.parley.desktop.internal.kit.Flow;
import org.parley.desktop.internal.kit.Jobs;
import org.parley.desktop.internal.kit.Sheet;
import org.parley.desktop.internal.kit.Stage;
import org.parley.desktop.internal.kit.Ui;
import org.parley.desktop.internal.people.PeoplePicker;
import org.parley.desktop.internal.proposal.DeadlinePicker;
import org.parley.desktop.internal.proposal.ProposalSheet;

/** What can be done with a meeting, each with the question that comes before it. */
final class Actions {
    private final Stage stage;
    private final Model model;
    private final Meeting meeting;

    Actions(Stage stage, Model model, Meeting meeting) {
        this.stage = stage;
        this.model = model;
        this.meeting = meeting;
    }

    <T> Job<T> job(BiFunction<Meetings, String, T> action) {
        return model.change(client -> action.apply(client.meetings(), meeting.id()));
    }

    JComponent organiserTools() {
        Feedback feedback = new Feedback();
        Flow buttons = new Flow();
        for (Step step : Step.toolsIn(meeting)) {
            buttons.add(Ui.button(step.key(), () -> take(step, feedback)));
        }
        return Ui.column(8, Ui.heading("organise"), buttons, feedback);
    }

    /** Takes any step but those that stay within the meeting's page. */
    void take(Step step, Feedback feedback) {
        switch (step) {
            case AGREE -> feedback.run(job(Meetings::agree), done -> {});
            case REFUSE -> feedback.run(job(Meetings::decline), done -> {});
            case RERUN_FOR_MOST, RERUN -> feedback.run(job(Meetings::rerun), done -> {});
            case PROPOSE -> propose();
            case REMIND -> feedback.run(job(Meetings::remind), done -> feedback.good(tr("remind.done")));
            case CLOSE -> confirm("close", Meetings::close);
            case EDIT -> new ProposalSheet(stage, model, Optional.of(latest()), edited -> {}).open();
            case EXTEND -> extend();
            case INVITE -> invite();
            case DROP -> drop();
case CHOOSE -> choose();
            case REVOKE -> confirm("revoke", Meetings::revokeLink);
            case CANCEL -> confirm("meeting.cancel", Meetings::cancel);
            case CHANGE_ANSWER, ANSWER_AFTER_ALL ->
                throw new IllegalArgumentException("Answering is the page's own job.");
        }
    }

    void showInvitation() {
        InvitationSheet.open(stage, model, latest());
    }

    private void propose() {
        new ProposalSheet(stage, model, Optional.empty(), made -> InvitationSheet.open(stage, model, made)).open();
    }

    void decline(Runnable declined) {
        Job<Meeting> job = (done, failed) -> job(Meetings::decline)
                .start(
                        result -> {
                            declined.run();
                            done.accept(result);
                        },
                        failed);
        Sheet.confirm(stage, "decline", latest().details().title(), job);
    }

    private void extend() {
        ZoneId here = ZoneId.systemDefault();
        Instant from = latest().deadline().filter(Instant.now()::isBefore).orElseGet(Instant::now);
        DeadlinePicker picker =
                new DeadlinePicker(Optional.of(from.atZone(here).toLocalDate().plusDays(2)));
        Sheet sheet = new Sheet(stage, tr("extend")).with(picker);
        sheet.dismissal("cancel");
        sheet.action("save", () -> {
            Optional<Instant> deadline = picker.deadline();
            sheet.feedback()
                    .run(job((meetings, id) -> meetings.extend(id, deadline)), done -> sheet.close(), picker::refuse);
        });
        sheet.open();
    }

    /** Saves the event as a file that calendar programs import. */
    void export(Feedback feedback, Consumer<Path> saved) {
        String name =
                latest().details().title().replaceAll("[^\\p{L}\\p{N}]+", "-").replaceAll("^-|-$", "");
        stage.fileToWrite(tr("export"), (name.isEmpty() || name.length() > 60 ? "meeting" : name) + ".ics")
                .ifPresent(file -> feedback.run(
                        model.read(client -> client.meetings().export(meeting.id())),
                        ics -> feedback.run(Jobs.of(() -> Files.writeString(file, ics)), saved)));
    }

    private void invite() {
        Set<String> present = latest().participants().stream()
                .filter(person -> person.status() != Participant.Status.DROPPED)
                .map(Participant::email)
                .collect(toSet());
        PeoplePicker people = new PeoplePicker(
                model.friends().stream()
                        .filter(friend -> !present.contains(friend.contact().email()))
                        .toList(),
                true);
        Sheet sheet = new Sheet(stage, tr("invite")).with(people);
        sheet.dismissal("cancel");
        sheet.action("invite.do", () -> {
            if (!people.takeTyped()) {
                return;
            }
            List<Invitee> invitees = people.invitees();
            if (invitees.isEmpty()) {
                people.refuse(tr("error.empty"));
                return;
            }
            sheet.feedback()
                    .run(
                            job((meetings, id) -> meetings.invite(id, invitees)),
                            done -> {
                                sheet.close();
                                showInvitation();
                            },
                            failure -> people.refuse(Words.explain(failure)));
        });
        sheet.open();
    }

    private void choose() {
        Field<Choice<SeatClaim>> who = new Field<>("people.person", new Choice<>(meeting.claims(), Briefing::label));
        Sheet sheet = new Sheet(stage, tr("choose")).with(Ui.text(tr("choose.text")), who);
        sheet.dismissal("cancel");
        sheet.action("choose.do", () -> {
            String code = who.control().value().code();
            sheet.feedback().run(job((meetings, id) -> meetings.choose(id, code)), done -> sheet.close(), who::refuse);
        });
        sheet.open();
    }

    private void drop() {
        Field<Choice<Participant>> who = new Field<>(
                "people.person",
                new Choice<>(
                        meeting.droppable(), person -> person.name().map(name -> name + " · ").orElse("") + person.email()));
        Sheet sheet = new Sheet(stage, tr("drop")).with(Ui.text(tr("drop.text")), who);
        sheet.dismissal("cancel");
        sheet.action("drop.do", () -> {
            String email = who.control().value().email();
            sheet.feedback().run(job((meetings, id) -> meetings.drop(id, email)), done -> sheet.close(), who::refuse);
        });
        sheet.open();
    }

    private void confirm(String key, BiFunction<Meetings, String, Meeting> action) {
        Sheet.confirm(stage, key, latest().details().title(), job(action));
    }

    /** A button may be older than the meeting's last change. */
    private Meeting latest() {
        return model.meetings().stream()
                .filter(each -> each.id().equals(meeting.id()))
                .findFirst()
                .orElse(meeting);
    }
}
