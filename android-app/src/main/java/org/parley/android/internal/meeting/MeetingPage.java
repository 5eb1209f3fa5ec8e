package org.parley.android.internal.meeting;

import static org.parley.client.app.internal.Words.tr;

import android.view.View;
import android.widget.LinearLayout;
import android.widget.ProgressBar;
import android.widget.TextView;
import java.time.ZoneId;
import java.util.List;
import org.parley.android.internal.Page;
import org.parley.android.internal.Route;
import org.parley.android.internal.Stage;
import org.parley.android.internal.home.Nudge;
import org.parley.android.internal.kit.Frame;
import org.parley.android.internal.kit.Look;
import org.parley.android.internal.kit.Parts;
import org.parley.android.internal.kit.Ui;
import org.parley.android.internal.platform.Notifier;
import org.parley.android.internal.platform.PhoneCalendar;
import org.parley.api.Progress;
import org.parley.client.app.internal.Briefing;
import org.parley.client.app.internal.Dates;
import org.parley.client.app.internal.Draft;
import org.parley.client.app.internal.Model;
import org.parley.client.app.internal.News;
import org.parley.client.app.internal.Step;
import org.parley.client.chat.Chat;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.MeetingAction;
import org.parley.client.meeting.Participant;
import org.parley.client.meeting.Slot;

/** Where a meeting stands, the next step, and who has answered. */
public final class MeetingPage implements Page {
    /** The bar may cut a longer title off. */
    private static final int TITLE_IN_BAR = 36;

    private final Stage stage;
    private final Model model;

    public MeetingPage(Stage stage) {
        this.stage = stage;
        model = stage.model();
        Notifier.seen(stage.app(), News.Subject.MEETING, stage.argument());
    }

    /** For a page whose meeting, friend or chat is not among those fetched. */
    public static void gone(Frame frame) {
        frame.bar("");
        frame.body.text(Look.BODY, tr("phone.gone"));
    }

    @Override
    public void render(Frame frame) {
        if (!stage.meeting().isPresent()) {
            gone(frame);
            return;
        }
        Meeting meeting = stage.meeting().get();
        Briefing briefing = new Briefing(meeting, model.me());
        Actions actions = new Actions(stage, briefing);
        Parts body = frame.body;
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
        body.text(Look.HEADING, title.length() > TITLE_IN_BAR ? title : "");
        body.text(Look.MUTED, briefing.facts());
        body.text(Look.BODY, meeting.details().notes());
        if (unread > 0) {
            body.tonal(
                    tr("meeting.chat") + " · " + tr("chat.unread", unread), () -> stage.open(Route.CHAT, meeting.id()));
        }
        body.note(R.color.warning_tint, String.join("\n", briefing.notices()));
        if (meeting.mayAnswer() && meeting.task() == Meeting.Task.ANSWER) {
            question(frame, meeting, actions);
        } else {
            outcome(frame, briefing, actions);
        }
        meeting.progress().ifPresent(progress -> progress(frame, progress));
        if (meeting.myAnswer().isPresent()
                && (meeting.state() == Meeting.State.OPEN || meeting.state() == Meeting.State.FINISHING)) {
            Nudge.background(stage, frame);
            Nudge.notifications(stage, frame);
        }
        if (Briefing.offersInvitation(meeting)) {
            body.tonal(tr("phone.share"), () -> stage.open(Route.INVITATION, meeting.id()));
        }
        people(frame, briefing);
        List<Step> tools = Step.toolsIn(meeting);
        body.text(Look.SECTION, tools.isEmpty() ? "" : tr("organise"));
        tools.forEach(step -> body.setting(tr(step.key()), "", () -> actions.take(step)));
    }

    @Override
    public void permitted(String permission, boolean granted) {
        Nudge.answered(stage, granted);
    }

    private void question(Frame frame, Meeting meeting, Actions actions) {
        Ui ui = frame.ui;
        String offer = tr(
                "phone.offer",
                meeting.slots().size(),
                Dates.start(meeting.slots().get(0)));
        frame.body.put(
                "question",
                List.of(offer),
                () -> ui.card(
                        R.color.tonal,
                        ui.text(Look.TITLE, tr("task.answer")),
                        ui.text(Look.BODY, offer),
                        ui.text(Look.BODY, tr("phone.secret"))));
        frame.foot.primary(tr("phone.answer"), () -> stage.open(Route.ANSWER, meeting.id()));
        frame.foot.quiet(tr("decline"), actions::decline);
    }

    private void outcome(Frame frame, Briefing briefing, Actions actions) {
        Meeting meeting = briefing.meeting();
        frame.body.put(
                "outcome",
                List.of(briefing.headline(), briefing.text(), briefing.aside(), meeting.winners()),
                () -> card(frame.ui, briefing));
        if (meeting.state() == Meeting.State.DECIDED) {
            frame.foot.primary(
                    tr("export"),
                    () -> stage.launch(PhoneCalendar.entry(
                            meeting.details(), meeting.winners().get(0))));
        } else if (meeting.state() == Meeting.State.TIED) {
            meeting.winners()
                    .forEach(slot -> frame.body.put("tied" + slot, () -> tied(frame.ui, briefing, slot, actions)));
        }
        if (meeting.mayAnswer() && Draft.isKept(meeting, model.unsent())) {
            frame.body.note(R.color.warning_tint, tr("phone.draft"));
        }
        // A step and its alternative stand together, lest a refusal be harder to find than consent.
        boolean urgent = briefing.steps().stream().anyMatch(briefing::suggests);
        for (Step step : briefing.steps()) {
            Runnable take = () -> actions.take(step);
            if (briefing.suggests(step)) {
                frame.foot.primary(tr(step.key()), take);
            } else if (urgent && step != Step.ANSWER_AFTER_ALL) {
                frame.foot.quiet(tr(step.key()), take);
            } else {
                frame.body.tonal(tr(step.key()), take);
            }
        }
    }

    private static View card(Ui ui, Briefing briefing) {
        TextView text = ui.text(Look.BODY, briefing.text());
        TextView aside = ui.text(Look.MUTED, briefing.aside());
        if (briefing.tone() != Briefing.Tone.SUCCESS) {
            return ui.card(
                    briefing.tone() == Briefing.Tone.WARNING ? R.color.warning_tint : R.color.card,
                    ui.text(Look.TITLE, briefing.headline()),
                    text,
                    aside);
        }
        Slot slot = briefing.meeting().winners().get(0);
        ZoneId here = ZoneId.systemDefault();
        return ui.card(
                R.color.good_tint,
                ui.text(Look.GOOD, briefing.headline()),
                ui.column(
                        2,
                        ui.text(Look.DISPLAY, Dates.day(Dates.dayOf(slot, here))),
                        ui.text(Look.TITLE, Dates.hours(slot, here)),
                        ui.text(Look.MUTED, briefing.inItsZone(slot))),
                text,
                ui.text(Look.MUTED, briefing.ranks(slot)),
                aside);
    }

    private static View tied(Ui ui, Briefing briefing, Slot slot, Actions actions) {
        String name = Dates.slot(slot, ZoneId.systemDefault());
        LinearLayout card = ui.card(
                R.color.card,
                ui.caption(name, Look.MUTED, (briefing.inItsZone(slot) + "\n" + briefing.ranks(slot)).trim()));
        if (briefing.meeting().actions().contains(MeetingAction.PICK)) {
            View pick = ui.primary(tr("tied.pick"), () -> actions.pick(slot));
            pick.setContentDescription(tr("tied.pick") + ": " + name);
            card.addView(pick);
        }
        return card;
    }

    private static void progress(Frame frame, Progress progress) {
        frame.body.text(Look.MUTED, tr("progress"));
        ProgressBar bar = frame.body.put(
                "progress", () -> new ProgressBar(frame.ui.context(), null, android.R.attr.progressBarStyleHorizontal));
        bar.setIndeterminate(progress.done() == 0);
        bar.setMax(progress.total());
        bar.setProgress(progress.done());
    }

    private static void people(Frame frame, Briefing briefing) {
        Ui ui = frame.ui;
        frame.body.text(Look.SECTION, briefing.turnout());
        for (Participant person : briefing.meeting().participants()) {
            String status = briefing.status(person);
            frame.body.put(person.email(), List.of(person.label(), status), () -> {
                View row = ui.line(
                        14,
                        1,
                        ui.avatar(person.label()),
                        ui.caption(person.label(), briefing.isDone(person) ? Look.GOOD : Look.MUTED, status));
                row.setFocusable(true);
                return ui.padded(row, 4, 0);
            });
        }
        frame.body.text(Look.SMALL, briefing.unconfirmed().orElse(""));
    }
}
