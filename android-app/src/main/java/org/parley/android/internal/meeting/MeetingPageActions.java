package org.parley.android.internal.meeting;

import static org.parley.app.spi.Words.tr;

import android.content.Intent;
import android.net.Uri;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.function.BiFunction;
import org.parley.android.internal.page.PageContext;
import org.parley.android.internal.platform.Route;
import org.parley.android.internal.proposal.Deadlines;
import org.parley.android.internal.proposal.ProposalPage;
import org.parley.app.spi.AnswerDraft;
import org.parley.app.spi.CopyShifts;
import org.parley.app.spi.Dates;
import org.parley.app.spi.MeetingPresenter;
import org.parley.app.spi.MeetingStep;
import org.parley.app.spi.SavedFiles;
import org.parley.app.spi.UiJob;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.Meetings;
import org.parley.client.meeting.Slot;

/** What can be done with a meeting, each with the question that comes before it. */
record MeetingPageActions(PageContext stage, MeetingPresenter presenter) {
    void take(MeetingStep step) {
        Meeting meeting = presenter.meeting();
        switch (step) {
            case CHANGE_ANSWER, ANSWER_AFTER_ALL -> stage.open(Route.ANSWER, meeting.id());
            case AGREE -> stage.run(job(Meetings::agree));
            case REFUSE -> stage.run(job(Meetings::decline));
            case RERUN_FOR_MOST, RERUN -> stage.run(job(Meetings::rerun));
            case PROPOSE -> stage.open(Route.PROPOSAL, "");
            case REMIND -> stage.run(job(Meetings::remind), done -> stage.open(Route.REMINDER, meeting.id()));
            case TELL -> stage.open(Route.RESULT, meeting.id());
            case COPY -> copy();
            case CLOSE -> confirm(step, Meetings::close);
            case NEXT -> confirm(step, Meetings::next);
            case MOVE -> move();
            case EDIT -> stage.open(Route.PROPOSAL, meeting.id());
            case EXTEND ->
                Deadlines.ask(
                        stage,
                        meeting.deadline(),
                        deadline -> stage.run(job((meetings, id) -> meetings.extend(id, deadline))));
            case INVITE -> stage.open(Route.INVITE, meeting.id());
            case DROP -> drop();
            case CHOOSE -> choose();
            case REVOKE -> confirm(step, Meetings::revokeLink);
            case CANCEL -> confirm(step, Meetings::cancel);
        }
    }

    void pick(Slot slot) {
        stage.run(job((meetings, id) -> meetings.pick(id, slot)));
    }

    void decline() {
        stage.confirm(
                "decline",
                title(),
                () -> stage.run(
                        job(Meetings::decline),
                        declined -> AnswerDraft.forget(declined, stage.model().unsent())));
    }

    private void choose() {
        stage.choose(
                tr("choose"),
                presenter.meeting().claims(),
                null,
                MeetingPresenter::label,
                claim -> stage.confirm(
                        "choose",
                        claim.code(),
                        tr("choose.do"),
                        () -> stage.run(job((meetings, id) -> meetings.choose(id, claim.code())))));
    }

    /** Asks where to save the event or its cancellation. The place goes to {@link #export}. */
    void chooseFile() {
        stage.launch(new Intent(Intent.ACTION_CREATE_DOCUMENT)
                .addCategory(Intent.CATEGORY_OPENABLE)
                .setType("text/calendar")
                .putExtra(Intent.EXTRA_TITLE, SavedFiles.calendarName(presenter.meeting())));
    }

    void export(Uri document) {
        stage.run(
                stage.model()
                        .read(client ->
                                client.meetings().export(presenter.meeting().id())),
                ics -> stage.run(
                        stage.app().job(() -> {
                            try (OutputStream out =
                                    stage.app().getContentResolver().openOutputStream(document, "wt")) {
                                out.write(ics.getBytes(StandardCharsets.UTF_8));
                            }
                            return true;
                        }),
                        done -> stage.toast(tr("phone.exported"))));
    }

    private void move() {
        stage.choose(
                tr("move.to"),
                presenter.alternatives(),
                null,
                presenter::labelOfAlternative,
                slot -> stage.confirm("move", Dates.start(slot), tr("move.do"), () -> pick(slot)));
    }

    private void copy() {
        CopyShifts shifts = new CopyShifts(presenter.meeting(), Instant.now());
        stage.choose(
                tr("copy.shift"),
                shifts.weeks(),
                null,
                shifts::label,
                weeks -> stage.run(
                        stage.model()
                                .read(client -> client.meetings()
                                        .copy(presenter.meeting().id(), weeks)),
                        copy -> ProposalPage.startFrom(stage, copy)));
    }

    private void drop() {
        stage.choose(
                tr("drop"),
                presenter.meeting().droppable(),
                MeetingPresenter.likelyToDrop(presenter.meeting()).orElse(null),
                MeetingPresenter::label,
                person -> stage.ask(
                        tr("drop.title", person.label()),
                        tr("drop.text")
                                + presenter
                                        .meeting()
                                        .dropWarning(person.email())
                                        .map(warning -> "\n\n" + warning)
                                        .orElse(""),
                        tr("drop.do"),
                        () -> stage.run(job((meetings, id) -> meetings.drop(id, person.email())))));
    }

    private void confirm(MeetingStep step, BiFunction<Meetings, String, Meeting> action) {
        stage.ask(
                tr(step.key() + ".title", title()),
                presenter.question(step),
                tr(step.key()),
                () -> stage.run(job(action)));
    }

    private UiJob<Meeting> job(BiFunction<Meetings, String, Meeting> action) {
        return stage.model()
                .change(client ->
                        action.apply(client.meetings(), presenter.meeting().id()));
    }

    private String title() {
        return presenter.meeting().details().title();
    }
}
