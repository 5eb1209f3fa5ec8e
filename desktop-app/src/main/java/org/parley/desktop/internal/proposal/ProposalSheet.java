package org.parley.desktop.internal.proposal;

import static org.parley.app.spi.Words.tr;

import java.awt.Component;
import java.awt.Rectangle;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import javax.swing.JButton;
import javax.swing.JCheckBox;
import javax.swing.JComponent;
import javax.swing.JLabel;
import org.parley.app.spi.AppModel;
import org.parley.app.spi.FormChoices;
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
import org.parley.desktop.internal.kit.Controls;
import org.parley.desktop.internal.kit.Flow;
import org.parley.desktop.internal.kit.ModalSheet;
import org.parley.desktop.internal.kit.Region;
import org.parley.desktop.internal.kit.WindowContent;
import org.parley.desktop.internal.people.PeopleChooser;

/** Makes a meeting in three steps and an optional fourth, or changes one in the first two. Escape does not close it, lest the typing be lost. */
public final class ProposalSheet extends ModalSheet {
    private static final List<String> STEPS = List.of("step.what", "step.when", "step.who", "step.how");
    private static final int WHAT = 0;
    private static final int WHEN = 1;
    private static final int WHO = 2;
    private static final int HOW = 3;

    private final AppModel model;
    private final Optional<Meeting> edited;
    private final Consumer<Meeting> done;
    private final boolean keepsDraft;
    private final DetailsPane details;
    private final SlotChooser slots;
    private final PeopleChooser people;
    private final JCheckBox attending = Controls.check("people.attending", true);
    private final JCheckBox open = Controls.check("people.open", false);
    private final DeadlinePicker deadline = new DeadlinePicker(Optional.empty());
    private final MethodPane method;
    private final Region summary = new Region();
    private final List<JComponent> pages;
    private final JLabel progress = Controls.label("", "heading accent");
    private final Region advice = new Region();
    private final JButton back;
    private final JButton next;
    private List<String> advised = List.of();
    private int step;

    /** Goes on with the meeting that the user had begun, if there is one. */
    public static ProposalSheet fresh(WindowContent stage, AppModel model, Consumer<Meeting> made) {
        return new ProposalSheet(stage, model, Optional.empty(), Optional.empty(), made);
    }

    /** Leaves alone the meeting that the user had begun. */
    public static ProposalSheet startingFrom(
            WindowContent stage, AppModel model, Proposal copy, Consumer<Meeting> made) {
        return new ProposalSheet(stage, model, Optional.empty(), Optional.of(copy), made);
    }

    public static ProposalSheet editing(WindowContent stage, AppModel model, Meeting meeting) {
        return new ProposalSheet(stage, model, Optional.of(meeting), Optional.empty(), changed -> {});
    }

    private ProposalSheet(
            WindowContent stage,
            AppModel model,
            Optional<Meeting> edited,
            Optional<Proposal> copy,
            Consumer<Meeting> done) {
        super(stage, tr(edited.isPresent() ? "meeting.edit" : "meeting.new"), 780);
        this.model = model;
        this.edited = edited;
        this.done = done;
        keepsDraft = edited.isEmpty() && copy.isEmpty();
        Optional<ProposalDraft> kept = keepsDraft
                ? ProposalDraft.of(model.unsent().recall(ProposalDraft.NAME))
                : copy.map(ProposalDraft::from);
        Optional<Details> before = edited.map(Meeting::details).or(() -> kept.map(ProposalDraft::details));
        details = new DetailsPane(before, edited.isPresent());
        slots = new SlotChooser(
                before.map(Details::zone).orElseGet(ZoneId::systemDefault),
                edited.map(Meeting::slots)
                        .or(() -> kept.map(ProposalDraft::slots))
                        .orElse(List.of()));
        people = new PeopleChooser(model, true, Set.of());
        kept.ifPresent(sketch -> {
            sketch.people().forEach(people::tick);
            open.setSelected(sketch.open());
            attending.setSelected(sketch.attending());
        });
        MethodDraft how = copy.map(MethodDraft::from)
                .or(() -> kept.flatMap(sketch -> MethodDraft.of(model.unsent().recall(MethodDraft.NAME))))
                .orElse(MethodDraft.USUAL);
        method = new MethodPane(how);
        how.deadline().ifPresent(deadline::choose);
        if (keepsDraft) {
            model.unsent().follow(ProposalDraft.NAME, this::sketch);
            model.unsent().follow(MethodDraft.NAME, () -> methodDraft().lines());
        }
        List<JComponent> all = List.of(
                details,
                slots,
                Controls.column(
                        14,
                        people,
                        Controls.halves(Controls.explained(open), Controls.explained(attending)),
                        deadline,
                        summary),
                method);
        pages = all.subList(
                0,
                edited.map(meeting -> MeetingPresenter.isBeforeClosing(meeting) ? 2 : 1)
                        .orElse(all.size()));
        with(progress, advice).with(pages.toArray(Component[]::new));
        button("cancel", this::leave);
        back = button("back", () -> turnTo(step - 1));
        next = action("next", this::advance);
        turnTo(WHAT);
    }

    private void turnTo(int target) {
        step = target;
        IntStream.range(0, pages.size()).forEach(index -> pages.get(index).setVisible(index == step));
        String question = tr(STEPS.get(step));
        progress.setText(
                step == HOW ? tr("step.optional", question) : tr("step", step + 1, lastNeeded() + 1, question));
        back.setVisible(step > WHAT);
        next.setText(tr(step < lastNeeded() ? "next" : edited.isPresent() ? "save" : "meeting.create"));
        String how = methodDraft().summary();
        summary.show(
                how,
                () -> Controls.card(
                        "card", Controls.text(how), new Flow(Controls.button("method.open", this::openMethod))));
        advice.clear();
        advised = List.of();
        Controls.focus(pages.get(step), null);
    }

    private void openMethod() {
        if (people.takeTyped()) {
            turnTo(HOW);
        }
    }

    private int lastNeeded() {
        return Math.min(WHO, pages.size() - 1);
    }

    private MethodDraft methodDraft() {
        return new MethodDraft(method.method(), deadline.chosen(), method.minAnswers());
    }

    private void advance() {
        try {
            Details about = details.details();
            if (step == WHAT) {
                slots.showIn(about.zone());
            }
            List<Slot> times = slots.slots(about.duration());
            if (step == WHEN && times.isEmpty()) {
                slots.refuse(tr("slots.none"));
            } else if (edited.isPresent() && step == pages.size() - 1) {
                Meeting meeting = edited.get();
                List<Slot> kept = MeetingPresenter.isBeforeClosing(meeting) ? times : meeting.slots();
                afterAdvice(
                        model.read(client -> client.meetings().get(meeting.id()).editWarning(about, kept).stream()
                                .toList()),
                        model.change(client -> client.meetings().edit(meeting.id(), about, kept)));
            } else if (step < WHO) {
                turnTo(step + 1);
            } else if (people.takeTyped()) {
                method.clearRefusal();
                create(new Proposal(
                        about,
                        times,
                        people.invitees(),
                        open.isSelected(),
                        attending.isSelected(),
                        deadline.deadline(),
                        method.minAnswers(),
                        method.method()));
            }
        } catch (InvalidMeetingException e) {
            refuse(e);
        }
    }

    private void create(Proposal proposal) {
        if (!FormChoices.hasEnoughPeople(proposal)) {
            turnTo(WHO);
            people.refuse(tr("people.few"));
        } else {
            afterAdvice(
                    model.read(client -> client.meetings().check(proposal)),
                    model.change(client -> client.meetings().create(proposal)));
        }
    }

    /** Advice is shown once, and a second press goes ahead. */
    private void afterAdvice(UiJob<List<String>> advising, UiJob<Meeting> job) {
        feedback()
                .run(
                        advising,
                        found -> {
                            if (found.isEmpty() || found.equals(advised)) {
                                feedback().run(job, this::finished, this::refuse);
                            } else {
                                advised = found;
                                advice.show(
                                        found,
                                        () -> Controls.card("warning", Controls.text(String.join("\n\n", found))));
                                progress.scrollRectToVisible(new Rectangle(progress.getSize()));
                                next.setText(tr(edited.isPresent() ? "save.anyway" : "meeting.anyway"));
                            }
                        },
                        this::refuse);
    }

    private List<String> sketch() {
        try {
            Details typed = details.typed();
            // The slots lie in the zone that they were picked in, which follows the form only at the next step.
            Details about = new Details(typed.title(), typed.place(), typed.notes(), slots.zone(), typed.duration());
            return new ProposalDraft(
                            about,
                            slots.slots(about.duration()),
                            people.invitees(),
                            open.isSelected(),
                            attending.isSelected())
                    .lines();
        } catch (InvalidMeetingException untitled) {
            return List.of();
        }
    }

    private void leave() {
        if (keepsDraft) {
            model.unsent().forget(ProposalDraft.NAME);
            model.unsent().forget(MethodDraft.NAME);
        }
        close();
    }

    private void finished(Meeting meeting) {
        leave();
        done.accept(meeting);
    }

    private void refuse(RuntimeException failure) {
        if (!(failure instanceof InvalidMeetingException invalid)) {
            feedback().error(Words.explain(failure));
            return;
        }
        int culprit = switch (invalid.part()) {
            case TITLE, PLACE, NOTES, DURATION -> WHAT;
            case SLOTS -> WHEN;
            case PEOPLE, DEADLINE -> WHO;
            case MIN_ANSWERS, METHOD -> HOW;
        };
        if (culprit >= pages.size()) {
            feedback().error(Words.explain(failure));
            return;
        }
        turnTo(culprit);
        switch (invalid.part()) {
            case TITLE, PLACE, NOTES, DURATION -> details.refuse(invalid);
            case SLOTS -> slots.refuse(Words.explain(invalid));
            case PEOPLE -> people.refuse(Words.explain(invalid));
            case DEADLINE -> deadline.refuse(invalid);
            case MIN_ANSWERS, METHOD -> method.refuse(invalid);
        }
    }
}
