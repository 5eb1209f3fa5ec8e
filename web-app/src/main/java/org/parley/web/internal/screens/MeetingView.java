package org.parley.web.internal.screens;

import static java.util.stream.Collectors.toList;
import static org.parley.app.spi.Words.tr;

import java.time.ZoneId;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.parley.app.spi.AppModel;
import org.parley.app.spi.Dates;
import org.parley.app.spi.MeetingPresenter;
import org.parley.app.spi.MeetingStep;
import org.parley.app.spi.ParticipantsPresenter;
import org.parley.app.spi.Words;
import org.parley.client.account.Contact;
import org.parley.client.meeting.Details;
import org.parley.client.meeting.KeyChoice;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.MeetingAction;
import org.parley.client.meeting.Slot;
import org.parley.wire.spi.Fields;

/** All of a meeting's page but the grid. */
record MeetingView(Meeting meeting, MeetingPresenter presenter) {
    static Fields heading(String id, Details details, String facts, Contact organiser) {
        return new Fields()
                .put("id", id)
                .put("title", details.title())
                .put("notes", details.notes())
                .put("facts", facts)
                .put("organiser", Words.address(organiser));
    }

    /** For the list of meetings. */
    static Fields summary(Meeting meeting) {
        return new Fields()
                .put("id", meeting.id())
                .put("title", meeting.details().title())
                .put(
                        "by",
                        meeting.organising()
                                ? tr("meeting.mine")
                                : tr("meeting.by", meeting.organiser().name()))
                .put("summary", MeetingPresenter.summary(meeting))
                .put("decided", meeting.state() == Meeting.State.DECIDED)
                .put("needsMe", AppModel.needsMe(meeting));
    }

    /** A browser has only the tally, so it leaves every step of an MPROS meeting to the app. */
    static boolean needsApp(Meeting meeting) {
        return !meeting.method().isTally() && isUnderWay(meeting);
    }

    private static boolean isUnderWay(Meeting meeting) {
        return MeetingPresenter.isBeforeClosing(meeting)
                || meeting.state() == Meeting.State.FINISHING
                || meeting.state() == Meeting.State.NEEDS_CONSENT;
    }

    Fields fields(boolean unkept) {
        ParticipantsPresenter people = presenter.people();
        return heading(meeting.id(), meeting.details(), presenter.facts(), meeting.organiser())
                .put("joined", true)
                .put("needsApp", needsApp(meeting))
                .put("shares", MeetingPresenter.offersInvitation(meeting))
                .put("mustAnswer", meeting.task() == Meeting.Task.ANSWER)
                .put("keepLink", unkept && isUnderWay(meeting) && (meeting.organising() || presenter.needsMyAppAgain()))
                .put("beforeAnswering", presenter.beforeAnswering())
                .putIfPresent("keyChoice", meeting.keyChoice(), MeetingView::keyChoice)
                .putIfPresent(
                        "progress",
                        meeting.progress(),
                        now -> new Fields().put("done", now.done()).put("total", now.total()))
                .putAll("notices", presenter.notices(), line -> line)
                .put("outcome", outcome())
                .putAll("tools", possible(MeetingStep.toolsIn(meeting)), this::step)
                .put("turnout", people.turnout())
                .put("unconfirmed", people.unconfirmed().orElse(""))
                .putAll(
                        "people",
                        meeting.participants(),
                        person -> new Fields()
                                .put("name", person.label())
                                .put("status", people.status(person))
                                .put("done", people.isDone(person)));
    }

    /** The page hands the keyholders back with a guest's answer. */
    private static Fields keyChoice(KeyChoice choice) {
        return new Fields()
                .put("asKeyholder", choice.asKeyholder())
                .put("asGuest", choice.asGuest())
                .putAll(
                        "keyholders",
                        choice.keyholders(),
                        person -> new Fields()
                                .put("name", person.name())
                                .put("email", person.email())
                                .put("confirmed", person.confirmed()));
    }

    private Fields outcome() {
        boolean showsSlots = meeting.state() == Meeting.State.DECIDED || meeting.state() == Meeting.State.TIED;
        return new Fields()
                .put("state", meeting.state().name())
                .put("tone", presenter.tone().name())
                .put("headline", presenter.headline())
                .put("text", presenter.text())
                .put("aside", presenter.aside())
                .put(
                        "picks",
                        meeting.state() == Meeting.State.TIED
                                && meeting.actions().contains(MeetingAction.PICK))
                .put("exports", meeting.actions().contains(MeetingAction.EXPORT))
                .putAll("winners", showsSlots ? meeting.winners() : List.of(), this::winner)
                .putAll("steps", possible(presenter.steps()), this::step);
    }

    private Fields winner(Slot slot) {
        ZoneId here = ZoneId.systemDefault();
        return new Fields()
                .put("value", StepDialog.valueOf(slot))
                .put("day", Dates.day(Dates.dayOf(slot, here)))
                .put("hours", Dates.hours(slot, here))
                .putAll(
                        "remarks",
                        Stream.of(presenter.inItsZone(slot), presenter.ranks(slot), presenter.ownAnswer(slot))
                                .filter(line -> !line.isEmpty())
                                .collect(toList()),
                        line -> line);
    }

    private List<MeetingStep> possible(List<MeetingStep> steps) {
        Set<MeetingStep> needProtocol = EnumSet.of(MeetingStep.COPY, MeetingStep.RERUN, MeetingStep.RERUN_FOR_MOST);
        return steps.stream()
                .filter(step -> meeting.method().isTally() || !(needsApp(meeting) || needProtocol.contains(step)))
                .collect(toList());
    }

    private Fields step(MeetingStep step) {
        return new Fields()
                .put("step", step.name())
                .put("label", tr(step.key()))
                .put("suggested", presenter.suggests(step));
    }
}
