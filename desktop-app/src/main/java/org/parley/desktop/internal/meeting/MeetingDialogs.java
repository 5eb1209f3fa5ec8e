package org.parley.desktop.internal.meeting;

import static java.util.stream.Collectors.toSet;
import static org.parley.app.spi.Words.tr;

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
import org.parley.app.spi.AppModel;
import org.parley.app.spi.CopyShifts;
import org.parley.app.spi.MeetingPresenter;
import org.parley.app.spi.MeetingStep;
import org.parley.app.spi.SavedFiles;
import org.parley.app.spi.UiJob;
import org.parley.app.spi.Words;
import org.parley.client.meeting.Invitee;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.MeetingMessage;
import org.parley.client.meeting.Meetings;
import org.parley.client.meeting.Participant;
import org.parley.client.meeting.SeatClaim;
import org.parley.client.meeting.Slot;
import org.parley.desktop.internal.kit.Choice;
import org.parley.desktop.internal.kit.Controls;
import org.parley.desktop.internal.kit.Feedback;
import org.parley.desktop.internal.kit.Flow;
import org.parley.desktop.internal.kit.Jobs;
import org.parley.desktop.internal.kit.LabelledField;
import org.parley.desktop.internal.kit.ModalSheet;
import org.parley.desktop.internal.kit.Region;
import org.parley.desktop.internal.kit.WindowContent;
import org.parley.desktop.internal.people.PeopleChooser;
import org.parley.desktop.internal.proposal.DeadlinePicker;
import org.parley.desktop.internal.proposal.ProposalSheet;

/** What can be done with a meeting, each with the question that comes before it. */
final class MeetingDialogs {
    private final WindowContent stage;
    private final AppModel model;
    private final Meeting meeting;
    private final Consumer<Meeting> made;

    /** {@code made} hears of a new meeting that was started from this one. */
    MeetingDialogs(WindowContent stage, AppModel model, Meeting meeting, Consumer<Meeting> made) {
        this.made = made;
        this.stage = stage;
        this.model = model;
        this.meeting = meeting;
    }

    <T> UiJob<T> job(BiFunction<Meetings, String, T> action) {
        return model.change(client -> action.apply(client.meetings(), meeting.id()));
    }

    JComponent organiserTools() {
        Feedback feedback = new Feedback();
        Flow buttons = new Flow();
        for (MeetingStep step : MeetingStep.toolsIn(meeting)) {
            buttons.add(Controls.button(step.key(), () -> take(step, feedback)));
        }
        return Controls.column(8, Controls.heading("organise"), buttons, feedback);
    }

    /** Takes any step but those that stay within the meeting's page. */
    void take(MeetingStep step, Feedback feedback) {
        switch (step) {
            case AGREE -> feedback.run(job(Meetings::agree), done -> {});
            case REFUSE -> feedback.run(job(Meetings::decline), done -> {});
            case RERUN_FOR_MOST, RERUN -> feedback.run(job(Meetings::rerun), done -> {});
            case PROPOSE -> ProposalSheet.fresh(stage, model, made).open();
            case COPY -> copy();
            case TELL -> show(MeetingMessage.Kind.RESULT);
            case REMIND -> feedback.run(job(Meetings::remind), done -> show(MeetingMessage.Kind.REMINDER));
            case CLOSE -> confirm(step, Meetings::close);
            case NEXT -> confirm(step, Meetings::next);
            case MOVE -> move();
            case EDIT -> ProposalSheet.editing(stage, model, latest()).open();
            case EXTEND -> extend();
            case INVITE -> invite();
            case DROP -> drop();
            case CHOOSE -> choose();
            case REVOKE -> confirm(step, Meetings::revokeLink);
            case CANCEL -> confirm(step, Meetings::cancel);
            case CHANGE_ANSWER, ANSWER_AFTER_ALL ->
                throw new IllegalArgumentException("Answering is the page's own job.");
        }
    }

    void showInvitation() {
        show(MeetingMessage.Kind.INVITATION);
    }

    private void show(MeetingMessage.Kind kind) {
        MessageSheet.open(stage, model, latest(), kind);
    }

    private void copy() {
        CopyShifts shifts = new CopyShifts(latest(), Instant.now());
        LabelledField<Choice<Integer>> shift =
                new LabelledField<>("copy.shift", new Choice<>(shifts.weeks(), shifts::label));
        ModalSheet sheet = new ModalSheet(stage, tr("copy")).with(Controls.text(tr("copy.text")), shift);
        sheet.dismissal("cancel");
        sheet.action("next", () -> {
            int weeks = shift.control().value();
            sheet.feedback()
                    .run(
                            model.read(client -> client.meetings().copy(meeting.id(), weeks)),
                            copy -> {
                                sheet.close();
                                ProposalSheet.startingFrom(stage, model, copy, made)
                                        .open();
                            },
                            shift::refuse);
        });
        sheet.open();
    }

    void decline(Runnable declined) {
        UiJob<Meeting> job = (done, failed) -> job(Meetings::decline)
                .start(
                        result -> {
                            declined.run();
                            done.accept(result);
                        },
                        failed);
        ModalSheet.confirm(stage, "decline", latest().details().title(), job);
    }

    private void extend() {
        ZoneId here = ZoneId.systemDefault();
        Instant from = latest().deadline().filter(Instant.now()::isBefore).orElseGet(Instant::now);
        DeadlinePicker picker =
                new DeadlinePicker(Optional.of(from.atZone(here).toLocalDate().plusDays(2)));
        ModalSheet sheet = new ModalSheet(stage, tr("extend")).with(picker);
        sheet.dismissal("cancel");
        sheet.action("save", () -> {
            Optional<Instant> deadline = picker.deadline();
            sheet.feedback()
                    .run(job((meetings, id) -> meetings.extend(id, deadline)), done -> sheet.close(), picker::refuse);
        });
        sheet.open();
    }

    /** Saves the event, or its cancellation, as a file that calendar programs import. */
    void export(String key, Feedback feedback, Consumer<Path> saved) {
        stage.fileToWrite(tr(key), SavedFiles.calendarName(latest()))
                .ifPresent(file -> feedback.run(
                        model.read(client -> client.meetings().export(meeting.id())),
                        ics -> feedback.run(Jobs.of(() -> Files.writeString(file, ics)), saved)));
    }

    private void invite() {
        Set<String> present = latest().participants().stream()
                .filter(person -> person.status() != Participant.Status.DROPPED)
                .map(Participant::email)
                .collect(toSet());
        PeopleChooser people = new PeopleChooser(model, true, present);
        ModalSheet sheet = new ModalSheet(stage, tr("invite")).with(people);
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
        LabelledField<Choice<SeatClaim>> who =
                new LabelledField<>("people.person", new Choice<>(meeting.claims(), MeetingPresenter::label));
        ModalSheet sheet = new ModalSheet(stage, tr("choose")).with(Controls.text(tr("choose.text")), who);
        sheet.dismissal("cancel");
        sheet.action("choose.do", () -> {
            String code = who.control().value().code();
            sheet.feedback().run(job((meetings, id) -> meetings.choose(id, code)), done -> sheet.close(), who::refuse);
        });
        sheet.open();
    }

    private void drop() {
        LabelledField<Choice<Participant>> who =
                new LabelledField<>("people.person", new Choice<>(latest().droppable(), MeetingPresenter::label));
        MeetingPresenter.likelyToDrop(latest()).ifPresent(who.control()::choose);
        Region warning = new Region();
        Runnable warn = () -> latest().dropWarning(who.control().value().email())
                .ifPresentOrElse(
                        text -> warning.show(text, () -> Controls.card("warning", Controls.text(text))),
                        warning::clear);
        who.control().addActionListener(event -> warn.run());
        warn.run();
        ModalSheet sheet = new ModalSheet(stage, tr("drop")).with(Controls.text(tr("drop.text")), who, warning);
        sheet.dismissal("cancel");
        sheet.action("drop.do", () -> {
            String email = who.control().value().email();
            sheet.feedback().run(job((meetings, id) -> meetings.drop(id, email)), done -> sheet.close(), who::refuse);
        });
        sheet.open();
    }

    private void move() {
        MeetingPresenter presenter = presenter();
        LabelledField<Choice<Slot>> time =
                new LabelledField<>("move.to", new Choice<>(presenter.alternatives(), presenter::labelOfAlternative));
        ModalSheet sheet = new ModalSheet(stage, tr("move")).with(Controls.text(tr("move.text")), time);
        sheet.dismissal("cancel");
        sheet.action("move.do", () -> {
            Slot slot = time.control().value();
            sheet.feedback().run(job((meetings, id) -> meetings.pick(id, slot)), done -> sheet.close(), time::refuse);
        });
        sheet.open();
    }

    private void confirm(MeetingStep step, BiFunction<Meetings, String, Meeting> action) {
        ModalSheet.confirm(
                stage, step.key(), latest().details().title(), presenter().question(step), job(action));
    }

    private MeetingPresenter presenter() {
        return new MeetingPresenter(latest(), model.me());
    }

    /** A button may be older than the meeting's last change. */
    private Meeting latest() {
        return model.meetings().stream()
                .filter(each -> each.id().equals(meeting.id()))
                .findFirst()
                .orElse(meeting);
    }
}
