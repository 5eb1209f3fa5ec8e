package org.parley.android.internal.meeting;

import static java.util.stream.Collectors.joining;
import static org.parley.app.spi.Words.tr;

import android.net.Uri;
import android.view.View;
import android.widget.LinearLayout;
import android.widget.ProgressBar;
import android.widget.TextView;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;
import org.parley.android.internal.R;
import org.parley.android.internal.home.SetupPrompts;
import org.parley.android.internal.kit.PageLayout;
import org.parley.android.internal.kit.TextStyle;
import org.parley.android.internal.kit.ViewColumn;
import org.parley.android.internal.kit.Views;
import org.parley.android.internal.page.Page;
import org.parley.android.internal.page.PageContext;
import org.parley.android.internal.platform.Notifier;
import org.parley.android.internal.platform.PhoneCalendar;
import org.parley.android.internal.platform.Route;
import org.parley.api.Progress;
import org.parley.app.spi.AnswerDraft;
import org.parley.app.spi.AppModel;
import org.parley.app.spi.Dates;
import org.parley.app.spi.MeetingPresenter;
import org.parley.app.spi.MeetingStep;
import org.parley.app.spi.Notifications;
import org.parley.client.chat.Chat;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.MeetingAction;
import org.parley.client.meeting.Participant;
import org.parley.client.meeting.Slot;

/** Where a meeting stands, the next step, and who has answered. */
public final class MeetingPage implements Page {
    /** The bar may cut a longer title off. */
    private static final int TITLE_IN_BAR = 36;

    private final PageContext stage;
    private final AppModel model;

    public MeetingPage(PageContext stage) {
        this.stage = stage;
        model = stage.model();
        Notifier.seen(stage.app(), Notifications.Subject.MEETING, stage.argument());
    }

    @Override
    public void render(PageLayout frame) {
        if (!stage.meeting().isPresent()) {
            Page.gone(frame);
            return;
        }
        Meeting meeting = stage.meeting().get();
        MeetingPresenter presenter = new MeetingPresenter(meeting, model.me());
        MeetingPageActions actions = new MeetingPageActions(stage, presenter);
        ViewColumn body = frame.body;
        int unread = model.chats().stream()
                .filter(chat -> chat.id().equals(meeting.id()))
                .mapToInt(Chat::unread)
                .sum();
        frame.bar(
                meeting.details().title(),
                R.drawable.chats,
                tr("meeting.chat"),
                () -> stage.open(Route.CHAT, meeting.id()));
        String title = meeting.details().title();
        body.text(TextStyle.HEADING, title.length() > TITLE_IN_BAR ? title : "");
        body.text(TextStyle.MUTED, presenter.facts());
        body.text(TextStyle.BODY, meeting.details().notes());
        if (unread > 0) {
            body.tonal(
                    tr("meeting.chat") + " · " + tr("chat.unread", unread), () -> stage.open(Route.CHAT, meeting.id()));
        }
        body.note(R.color.warning_tint, String.join("\n", presenter.notices()));
        if (meeting.mayAnswer() && meeting.task() == Meeting.Task.ANSWER) {
            question(frame, meeting, actions);
        } else {
            outcome(frame, presenter, actions);
        }
        meeting.progress().ifPresent(progress -> progress(frame, progress));
        if (presenter.needsMyAppAgain()
                && (meeting.state() == Meeting.State.OPEN || meeting.state() == Meeting.State.FINISHING)) {
            SetupPrompts.background(stage, frame);
            SetupPrompts.notifications(stage, frame);
        }
        if (MeetingPresenter.offersInvitation(meeting)) {
            body.tonal(tr("phone.share"), () -> stage.open(Route.INVITATION, meeting.id()));
        }
        people(frame, presenter);
        List<MeetingStep> tools = MeetingStep.toolsIn(meeting);
        body.text(TextStyle.SECTION, tools.isEmpty() ? "" : tr("organise"));
        tools.forEach(step -> body.setting(tr(step.key()), "", () -> actions.take(step)));
    }

    @Override
    public void picked(Uri document) {
        stage.meeting()
                .ifPresent(meeting ->
                        new MeetingPageActions(stage, new MeetingPresenter(meeting, model.me())).export(document));
    }

    @Override
    public void permitted(String permission, boolean granted) {
        SetupPrompts.answered(stage, granted);
    }

    private void question(PageLayout frame, Meeting meeting, MeetingPageActions actions) {
        Views ui = frame.ui;
        String offer = tr(
                "phone.offer",
                meeting.slots().size(),
                Dates.start(meeting.slots().get(0)));
        frame.body.put(
                "question",
                List.of(offer),
                () -> ui.card(
                        R.color.tonal,
                        ui.text(TextStyle.TITLE, tr("task.answer")),
                        ui.text(TextStyle.BODY, offer),
                        ui.text(TextStyle.BODY, tr("phone.secret"))));
        frame.body.text(TextStyle.MUTED, meeting.waitingSentence().orElse(""));
        frame.foot.primary(tr("phone.answer"), () -> stage.open(Route.ANSWER, meeting.id()));
        frame.foot.quiet(tr("decline"), actions::decline);
    }

    private void outcome(PageLayout frame, MeetingPresenter presenter, MeetingPageActions actions) {
        Meeting meeting = presenter.meeting();
        frame.body.put(
                "outcome",
                List.of(presenter.headline(), presenter.text(), presenter.aside(), meeting.winners()),
                () -> card(frame.ui, presenter));
        if (meeting.state() == Meeting.State.DECIDED) {
            frame.foot.primary(
                    tr("export"),
                    () -> stage.launch(PhoneCalendar.entry(
                            meeting.details(), meeting.winners().get(0))));
            frame.body.tonal(tr("export.file"), actions::chooseFile);
        } else if (meeting.actions().contains(MeetingAction.EXPORT)) {
            frame.body.tonal(tr("export.cancellation"), actions::chooseFile);
        } else if (meeting.state() == Meeting.State.TIED) {
            meeting.winners()
                    .forEach(slot -> frame.body.put("tied" + slot, () -> tied(frame.ui, presenter, slot, actions)));
        }
        if (meeting.mayAnswer() && AnswerDraft.isKept(meeting, model.unsent())) {
            frame.body.note(R.color.warning_tint, tr("phone.draft"));
        }
        // A step and its alternative stand together, lest a refusal be harder to find than consent.
        boolean urgent = presenter.steps().stream().anyMatch(presenter::suggests);
        for (MeetingStep step : presenter.steps()) {
            Runnable take = () -> actions.take(step);
            if (presenter.suggests(step)) {
                frame.foot.primary(tr(step.key()), take);
            } else if (urgent && step != MeetingStep.ANSWER_AFTER_ALL) {
                frame.foot.quiet(tr(step.key()), take);
            } else {
                frame.body.tonal(tr(step.key()), take);
            }
        }
    }

    private static View card(Views ui, MeetingPresenter presenter) {
        TextView text = ui.text(TextStyle.BODY, presenter.text());
        TextView aside = ui.text(TextStyle.MUTED, presenter.aside());
        if (presenter.tone() != MeetingPresenter.Tone.SUCCESS) {
            return ui.card(
                    presenter.tone() == MeetingPresenter.Tone.WARNING ? R.color.warning_tint : R.color.card,
                    ui.text(TextStyle.TITLE, presenter.headline()),
                    text,
                    aside);
        }
        Slot slot = presenter.meeting().winners().get(0);
        ZoneId here = ZoneId.systemDefault();
        return ui.card(
                R.color.good_tint,
                ui.text(TextStyle.GOOD, presenter.headline()),
                ui.column(
                        2,
                        ui.text(TextStyle.DISPLAY, Dates.day(Dates.dayOf(slot, here))),
                        ui.text(TextStyle.TITLE, Dates.hours(slot, here)),
                        ui.text(TextStyle.MUTED, presenter.inItsZone(slot))),
                text,
                ui.text(TextStyle.MUTED, presenter.ranks(slot)),
                aside);
    }

    private static View tied(Views ui, MeetingPresenter presenter, Slot slot, MeetingPageActions actions) {
        String name = Dates.slot(slot, ZoneId.systemDefault());
        LinearLayout card = ui.card(
                R.color.card,
                ui.caption(
                        name,
                        TextStyle.MUTED,
                        Stream.of(presenter.inItsZone(slot), presenter.ranks(slot), presenter.ownAnswer(slot))
                                .filter(line -> !line.isEmpty())
                                .collect(joining("\n"))));
        if (presenter.meeting().actions().contains(MeetingAction.PICK)) {
            View pick = ui.primary(tr("tied.pick"), () -> actions.pick(slot));
            pick.setContentDescription(tr("tied.pick") + ": " + name);
            card.addView(pick);
        }
        return card;
    }

    private static void progress(PageLayout frame, Progress progress) {
        frame.body.text(TextStyle.MUTED, tr("progress"));
        ProgressBar bar = frame.body.put(
                "progress", () -> new ProgressBar(frame.ui.context(), null, android.R.attr.progressBarStyleHorizontal));
        bar.setIndeterminate(progress.done() == 0);
        bar.setMax(progress.total());
        bar.setProgress(progress.done());
    }

    private static void people(PageLayout frame, MeetingPresenter presenter) {
        Views ui = frame.ui;
        frame.body.text(TextStyle.SECTION, presenter.people().turnout());
        for (Participant person : presenter.meeting().participants()) {
            String status = presenter.people().status(person);
            frame.body.put(person.email(), List.of(person.label(), status), () -> {
                View row = ui.line(
                        14,
                        1,
                        ui.avatar(person.label()),
                        ui.caption(
                                person.label(),
                                presenter.people().isDone(person) ? TextStyle.GOOD : TextStyle.MUTED,
                                status));
                row.setFocusable(true);
                return ui.padded(row, 4, 0);
            });
        }
        frame.body.text(TextStyle.SMALL, presenter.people().unconfirmed().orElse(""));
    }
}
