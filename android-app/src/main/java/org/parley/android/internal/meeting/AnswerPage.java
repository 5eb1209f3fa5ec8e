package org.parley.android.internal.meeting;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static org.parley.app.spi.Words.tr;

import android.widget.CheckBox;
import android.widget.RadioButton;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.parley.android.internal.R;
import org.parley.android.internal.kit.PageLayout;
import org.parley.android.internal.kit.TextStyle;
import org.parley.android.internal.kit.ViewColumn;
import org.parley.android.internal.kit.Views;
import org.parley.android.internal.page.Page;
import org.parley.android.internal.page.PageContext;
import org.parley.android.internal.platform.PhoneCalendar;
import org.parley.app.spi.AnswerDraft;
import org.parley.app.spi.AppModel;
import org.parley.app.spi.Dates;
import org.parley.app.spi.KeyRole;
import org.parley.app.spi.MeetingPresenter;
import org.parley.app.spi.SlotMark;
import org.parley.app.spi.UiJob;
import org.parley.client.meeting.Answer;
import org.parley.client.meeting.KeyChoice;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.Slot;

/** Answering in two steps: mark what works, then see what the result will reveal, rank, and choose a role where there is a choice. */
public final class AnswerPage implements Page {
    private static final String REVIEWING = "reviewing";

    private final PageContext stage;
    private final AppModel model;
    private @Nullable AnswerDraft draft;
    private boolean opened;
    private Optional<KeyChoice> offered = Optional.empty();
    private Optional<KeyRole> role = Optional.empty();

    public AnswerPage(PageContext stage) {
        this.stage = stage;
        model = stage.model();
    }

    @Override
    public void render(PageLayout frame) {
        if (!stage.meeting().isPresent()) {
            Page.gone(frame);
            return;
        }
        Meeting meeting = stage.meeting().get();
        if (!meeting.mayAnswer() && !stage.isBusy()) {
            frame.bar(meeting.details().title());
            frame.body.note(R.color.warning_tint, tr("phone.closed"));
            frame.foot.primary(tr("done"), stage::close);
        } else if (stage.state().getBoolean(REVIEWING)) {
            review(frame, meeting, draftOf(meeting));
        } else {
            tick(frame, meeting, draftOf(meeting));
        }
    }

    @Override
    public boolean back() {
        boolean reviewing = stage.state().getBoolean(REVIEWING);
        stage.state().remove(REVIEWING);
        return reviewing;
    }

    @Override
    public void permitted(String permission, boolean granted) {
        if (granted) {
            checkCalendar();
        } else {
            stage.complain(PageContext.WHOLE_PAGE, tr("phone.calendar.refused"));
        }
    }

    private AnswerDraft draftOf(Meeting meeting) {
        if (draft == null || (draft.isOvertakenIn(meeting) && !stage.isBusy())) {
            draft = AnswerDraft.resume(meeting, model.unsent());
        }
        Set<Slot> before = draft.added();
        draft.adaptTo(meeting.slots());
        if (!before.containsAll(draft.added())) {
            // Nobody may send "can't come" for a time that they have not been shown.
            stage.state().remove(REVIEWING);
        }
        return draft;
    }

    private void tick(PageLayout frame, Meeting meeting, AnswerDraft ticks) {
        Views ui = frame.ui;
        ViewColumn body = frame.body;
        ZoneId here = ZoneId.systemDefault();
        Set<Slot> added = ticks.added();
        if (!opened && ticks.inOrder().isEmpty() && PhoneCalendar.isAllowed(stage.app())) {
            frame.view().post(this::checkCalendar);
        }
        opened = true;
        frame.bar(tr("answer.grid"));
        body.text(
                TextStyle.MUTED,
                tr(SlotMark.isAskedIn(meeting) ? "phone.marks" : "phone.tick")
                        + (added.isEmpty() ? "" : " " + tr("answer.fresh")));
        body.put(
                "helpers",
                () -> ui.grid(
                        ui.hasLargeFont() ? 1 : 2,
                        8,
                        List.of(
                                ui.tonal(tr("phone.calendar"), this::checkCalendar),
                                ui.tonal(tr("answer.all"), this::tickAll))));
        body.text(
                TextStyle.GOOD,
                ticks.clashes()
                        .map(found -> tr(
                                "phone.calendar.checked",
                                found.busy().size(),
                                meeting.slots().size()))
                        .orElse(""));
        MeetingPresenter presenter = new MeetingPresenter(meeting, model.me());
        Map<LocalDate, List<Slot>> days =
                meeting.slots().stream().collect(groupingBy(slot -> Dates.dayOf(slot, here), TreeMap::new, toList()));
        days.forEach((day, slots) -> {
            body.text(TextStyle.SECTION, Dates.day(day));
            for (Slot slot : slots) {
                String hint = Stream.of(
                                ticks.isBusy(slot) ? tr("answer.busy") : "",
                                added.contains(slot) ? tr("answer.new") : "",
                                presenter.inItsZone(slot))
                        .filter(part -> !part.isEmpty())
                        .collect(joining(" · "));
                if (SlotMark.isAskedIn(meeting)) {
                    AvailabilityRow.render(frame, ticks, slot, hint, stage::refresh);
                    continue;
                }
                body.put(slot.toString(), List.of(ticks, hint), () -> {
                            CheckBox box = ui.tile(new CheckBox(ui.context()), Dates.hours(slot, here), hint, on -> {
                                ticks.tick(slot, on);
                                stage.refresh();
                            });
                            box.setContentDescription(Dates.slot(slot, here) + (hint.isEmpty() ? "" : ", " + hint));
                            return box;
                        })
                        .setChecked(ticks.tierOf(slot) >= 0);
            }
        });
        frame.foot.primary(
                ticks.inOrder().isEmpty()
                        ? tr("phone.none")
                        : tr("phone.next", ticks.inOrder().size()),
                () -> {
                    stage.state().putBoolean(REVIEWING, true);
                    stage.turn();
                });
    }

    private void review(PageLayout frame, Meeting meeting, AnswerDraft ticks) {
        boolean none = ticks.inOrder().isEmpty();
        boolean ranked = meeting.isRanked()
                && !SlotMark.isAskedIn(meeting)
                && ticks.inOrder().size() > 1;
        frame.bar(tr(ranked ? "rank.list" : "phone.review"));
        frame.body.note(R.color.warning_tint, new MeetingPresenter(meeting, model.me()).beforeAnswering());
        askForRole(frame, meeting);
        frame.body.put(
                "reveals",
                List.of(meeting.reveals()),
                () -> frame.ui.card(R.color.good_tint, frame.ui.text(TextStyle.MUTED, meeting.reveals())));
        if (ranked) {
            frame.body.text(TextStyle.MUTED, tr(ticks.allowsTies() ? "phone.rank" : "phone.rank.strict"));
            new RankingList(
                            stage,
                            ticks,
                            meeting.method().forSlots(meeting.slots().size()).levels())
                    .render(frame);
        } else {
            frame.body.note(
                    R.color.card,
                    none
                            ? tr("phone.none")
                            : ticks.inOrder().stream()
                                    .map(slot -> Dates.slot(slot, ZoneId.systemDefault())
                                            + (SlotMark.isAskedIn(meeting)
                                                    ? ": " + ticks.markOf(slot).label()
                                                    : ""))
                                    .collect(joining("\n")));
        }
        frame.foot.primary(tr(none ? "answer.none" : "answer.send"), () -> send(meeting, ticks));
    }

    /** Nothing is preselected, and a choice holds only for the keyholders who were shown with it. */
    private void askForRole(PageLayout frame, Meeting meeting) {
        if (!stage.isBusy()) {
            if (!meeting.keyChoice().map(KeyChoice::keyholders).equals(offered.map(KeyChoice::keyholders))) {
                role = Optional.empty();
            }
            offered = meeting.keyChoice();
        }
        offered.ifPresent(choice -> {
            frame.body.text(TextStyle.SECTION, tr("role.title"));
            for (KeyRole each : KeyRole.values()) {
                frame.body
                        .put(
                                each.key(),
                                List.of(choice),
                                () -> frame.ui.tile(
                                        new RadioButton(frame.ui.context()),
                                        tr(each.key()),
                                        each.consequenceIn(choice),
                                        on -> {
                                            role = Optional.of(each);
                                            stage.forgive();
                                        }))
                        .setChecked(role.equals(Optional.of(each)));
            }
        });
    }

    private void tickAll() {
        stage.meeting().ifPresent(meeting -> draftOf(meeting).tickAllFree());
        stage.refresh();
    }

    private void checkCalendar() {
        if (!PhoneCalendar.isAllowed(stage.app())) {
            stage.askFor(PhoneCalendar.PERMISSION);
            return;
        }
        stage.meeting().ifPresent(meeting -> {
            AnswerDraft ticks = draftOf(meeting);
            stage.run(stage.app().job(() -> PhoneCalendar.clashes(stage.app(), meeting.slots())), ticks::heed);
        });
    }

    private void send(Meeting meeting, AnswerDraft ticks) {
        Answer answer = ticks.answer(meeting.slots());
        Optional<KeyChoice> shown = offered;
        Optional<KeyRole> chosen = role;
        if (shown.isPresent() && !chosen.isPresent()) {
            stage.complain(PageContext.WHOLE_PAGE, tr("role.missing"));
            return;
        }
        UiJob<Meeting> sending = model.change(client -> chosen.isPresent()
                ? chosen.get().answer(client.meetings(), meeting.id(), answer, shown.get())
                : client.meetings().answer(meeting.id(), answer));
        stage.run(sending, answered -> {
            // What was corrected while this was on its way stays on the screen, to be sent too.
            if (ticks.answer(answered.slots()).equals(answer)) {
                AnswerDraft.forget(answered, model.unsent());
                stage.close();
            }
        });
    }
}
