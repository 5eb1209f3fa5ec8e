package org.parley.android.internal.proposal;

import static org.parley.app.spi.Words.tr;

import android.os.Bundle;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.parley.android.internal.R;
import org.parley.android.internal.kit.PageLayout;
import org.parley.android.internal.kit.TextStyle;
import org.parley.android.internal.page.Page;
import org.parley.android.internal.page.PageContext;
import org.parley.android.internal.people.PeoplePicker;
import org.parley.android.internal.platform.Route;
import org.parley.app.spi.AppModel;
import org.parley.app.spi.MeetingPresenter;
import org.parley.app.spi.MethodDraft;
import org.parley.app.spi.ProposalDraft;
import org.parley.app.spi.UiJob;
import org.parley.app.spi.Words;
import org.parley.client.meeting.Details;
import org.parley.client.meeting.InvalidMeetingException;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.Proposal;
import org.parley.client.meeting.Slot;

/** Makes a meeting in three steps and an optional fourth, or changes the one that its argument names in the first two. */
public final class ProposalPage implements Page {
    private enum Leaf {
        WHAT,
        WHEN,
        WHO,
        HOW
    }

    private static final List<Leaf> LEAVES = List.of(Leaf.values());
    private static final String LEAF = "leaf";
    private static final String COPY = "copy/";
    private static final String OPEN = "people.open";
    private static final String ATTENDING = "people.attending";

    private final PageContext stage;
    private final AppModel model;
    private final Bundle state;
    private final boolean editing;
    private final String drafts;
    private final DetailsForm details;
    private final SlotPicker slots;
    private final PeoplePicker people;
    private final MethodForm method;
    private List<String> advice = List.of();

    /** A {@code copy} has drafts of its own, so that it leaves alone the meeting that the user had begun. */
    public ProposalPage(PageContext stage, boolean copy) {
        drafts = copy ? COPY : "";
        this.stage = stage;
        model = stage.model();
        state = stage.state();
        editing = !stage.argument().isEmpty();
        details = new DetailsForm(stage, editing);
        slots = new SlotPicker(stage, details);
        people = new PeoplePicker(stage, true, Set.of());
        method = new MethodForm(stage);
        if (!state.containsKey(LEAF)) {
            state.putInt(LEAF, 0);
            stage.meeting()
                    .map(meeting ->
                            Optional.of(new ProposalDraft(meeting.details(), meeting.slots(), List.of(), false, true)))
                    .orElseGet(() -> ProposalDraft.of(model.unsent().recall(drafts + ProposalDraft.NAME)))
                    .ifPresent(this::resume);
        }
        if (!editing) {
            model.unsent().follow(drafts + ProposalDraft.NAME, this::sketch);
            model.unsent()
                    .follow(drafts + MethodDraft.NAME, () -> method.draft().lines());
        }
    }

    /** Opens this page, filled in with the copy. */
    public static void startFrom(PageContext stage, Proposal copy) {
        stage.model().unsent().follow(COPY + ProposalDraft.NAME, ProposalDraft.from(copy)::lines);
        stage.model().unsent().follow(COPY + MethodDraft.NAME, MethodDraft.from(copy)::lines);
        stage.open(Route.COPY, "");
    }

    @Override
    public void render(PageLayout frame) {
        String title = tr(editing ? "meeting.edit" : "meeting.new");
        frame.bar(title);
        frame.body.text(
                TextStyle.DUE,
                leaf() == Leaf.HOW
                        ? tr("step.optional", Words.of("step", leaf()))
                        : tr(
                                "step",
                                LEAVES.indexOf(leaf()) + 1,
                                LEAVES.indexOf(lastNeeded()) + 1,
                                Words.of("step", leaf())));
        frame.body.note(R.color.warning_tint, String.join("\n\n", advice));
        switch (leaf()) {
            case WHAT -> {
                details.render(frame);
                if (!editing) {
                    frame.body.quiet(tr("phone.discard"), this::leave);
                }
            }
            case WHEN -> slots.render(frame);
            case WHO -> {
                people.render(frame);
                frame.body.check(OPEN, isOpen(), on -> state.putBoolean(OPEN, on));
                frame.body.check(ATTENDING, isAttending(), on -> state.putBoolean(ATTENDING, on));
                method.renderSummary(frame, () -> {
                    if (hasEnoughPeople()) {
                        turnTo(Leaf.HOW);
                    }
                });
            }
            case HOW -> method.render(frame);
        }
        String end = editing ? "save" : "meeting.create";
        String anyway = editing ? "save.anyway" : "meeting.anyway";
        frame.foot.primary(
                tr(leaf().compareTo(lastNeeded()) < 0 ? "next" : advice.isEmpty() ? end : anyway), this::advance);
    }

    /** Leaving by the first step keeps a new meeting for later. */
    @Override
    public boolean back() {
        if (leaf() == Leaf.WHAT) {
            return false;
        }
        turnTo(LEAVES.get(LEAVES.indexOf(leaf()) - 1));
        return true;
    }

    private void resume(ProposalDraft sketch) {
        details.set(sketch.details());
        slots.set(sketch.slots());
        sketch.people().forEach(people::tick);
        state.putBoolean(OPEN, sketch.open());
        state.putBoolean(ATTENDING, sketch.attending());
        MethodDraft.of(model.unsent().recall(drafts + MethodDraft.NAME)).ifPresent(method::resume);
    }

    private List<String> sketch() {
        try {
            return new ProposalDraft(details.details(), slots.slots(), people.invitees(), isOpen(), isAttending())
                    .lines();
        } catch (InvalidMeetingException untitled) {
            return List.of();
        }
    }

    private void advance() {
        stage.forgive();
        try {
            Details about = details.details();
            if (leaf() == Leaf.WHEN && slots.slots().isEmpty()) {
                stage.complain(PageContext.WHOLE_PAGE, tr("slots.none"));
            } else if (leaf().compareTo(lastNeeded()) < 0) {
                turnTo(LEAVES.get(LEAVES.indexOf(leaf()) + 1));
            } else if (editing) {
                List<Slot> times = stage.meeting()
                        .filter(meeting -> !MeetingPresenter.isBeforeClosing(meeting))
                        .map(Meeting::slots)
                        .orElseGet(slots::slots);
                afterAdvice(
                        model.read(client -> client.meetings()
                                .get(stage.argument())
                                .editWarning(about, times)
                                .map(List::of)
                                .orElse(List.of())),
                        model.change(client -> client.meetings().edit(stage.argument(), about, times)),
                        done -> stage.close());
            } else if (hasEnoughPeople()) {
                MethodDraft how = method.draft();
                create(new Proposal(
                        about,
                        slots.slots(),
                        people.invitees(),
                        isOpen(),
                        isAttending(),
                        how.deadline(),
                        how.minAnswers(),
                        how.method()));
            }
        } catch (InvalidMeetingException e) {
            refuse(e);
        }
    }

    /** Complains if not. */
    private boolean hasEnoughPeople() {
        if (!people.takeTyped()) {
            return false;
        }
        boolean enough = headCount() >= 2 || isOpen();
        if (!enough) {
            people.refuse(tr("people.few"));
        }
        return enough;
    }

    private void create(Proposal proposal) {
        afterAdvice(
                model.read(client -> client.meetings().check(proposal)),
                model.change(client -> client.meetings().create(proposal)),
                meeting -> {
                    forgetDraft();
                    stage.restart(
                            Route.MEETING.intent(stage.app(), meeting.id()),
                            Route.INVITATION.intent(stage.app(), meeting.id()));
                });
    }

    /** Advice is shown once, and a second tap goes ahead. */
    private void afterAdvice(UiJob<List<String>> advising, UiJob<Meeting> job, Consumer<Meeting> done) {
        stage.run(
                advising,
                found -> {
                    if (found.isEmpty() || found.equals(advice)) {
                        stage.run(job, done, this::refuse);
                    } else {
                        advice = found;
                        stage.turn();
                    }
                },
                this::refuse);
    }

    private void refuse(RuntimeException failure) {
        if (!(failure instanceof InvalidMeetingException invalid)) {
            stage.complain(PageContext.WHOLE_PAGE, failure);
            return;
        }
        Leaf culprit = switch (invalid.part()) {
            case TITLE, PLACE, NOTES, DURATION -> Leaf.WHAT;
            case SLOTS -> Leaf.WHEN;
            case PEOPLE, DEADLINE -> Leaf.WHO;
            case MIN_ANSWERS, METHOD -> Leaf.HOW;
        };
        if (culprit.compareTo(last()) <= 0) {
            turnTo(culprit);
        }
        if (culprit == Leaf.WHAT) {
            details.refuse(invalid);
        } else {
            stage.complain(PageContext.WHOLE_PAGE, failure);
        }
    }

    private void leave() {
        forgetDraft();
        stage.close();
    }

    private void forgetDraft() {
        model.unsent().forget(drafts + ProposalDraft.NAME);
        model.unsent().forget(drafts + MethodDraft.NAME);
    }

    private void turnTo(Leaf leaf) {
        state.putInt(LEAF, LEAVES.indexOf(leaf));
        advice = List.of();
        stage.turn();
    }

    private Leaf leaf() {
        return LEAVES.get(Math.min(state.getInt(LEAF), LEAVES.indexOf(last())));
    }

    private Leaf lastNeeded() {
        return editing ? last() : Leaf.WHO;
    }

    private Leaf last() {
        return !editing
                ? Leaf.HOW
                : stage.meeting().filter(MeetingPresenter::isBeforeClosing).isPresent() ? Leaf.WHEN : Leaf.WHAT;
    }

    private int headCount() {
        return people.invitees().size() + (isAttending() ? 1 : 0);
    }

    private boolean isOpen() {
        return state.getBoolean(OPEN);
    }

    private boolean isAttending() {
        return state.getBoolean(ATTENDING, true);
    }
}
