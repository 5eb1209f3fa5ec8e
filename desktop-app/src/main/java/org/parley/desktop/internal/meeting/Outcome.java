package org.parley.desktop.internal.meeting;

import static java.util.stream.Collectors.joining;
import static org.parley.desktop.internal.kit.Words.tr;

import java.awt.Desktop;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JPanel;
import org.parley.client.account.Contact;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.Meetings;
import org.parley.client.meeting.Participant;
import org.parley.client.meeting.Rule;
import org.parley.client.meeting.Slot;
import org.parley.desktop.internal.kit.Dates;
import org.parley.desktop.internal.kit.Feedback;
import org.parley.desktop.internal.kit.Flow;
import org.parley.desktop.internal.kit.Job;
import org.parley.desktop.internal.kit.Paragraph;
import org.parley.desktop.internal.kit.Region;
import org.parley.desktop.internal.kit.Ui;
import org.parley.desktop.internal.kit.Words;

/** Where a meeting stands, and the next step, for each state. */
final class Outcome {
    private final Meeting meeting;
    /** The others whom the meeting waits for. */
    private final String awaited;

    private final Actions actions;
    private final Runnable changeAnswer;
    private final Feedback feedback = new Feedback();
    private final ZoneId here = ZoneId.systemDefault();

    Outcome(Meeting meeting, Contact me, Actions actions, Runnable changeAnswer) {
        this.meeting = meeting;
        awaited = Words.few(meeting.waitingFor().stream()
                .filter(person -> !person.email().equals(me.email()))
                .map(Participant::label)
                .toList());
        this.actions = actions;
        this.changeAnswer = changeAnswer;
    }

    JComponent view() {
        JPanel card = switch (meeting.state()) {
            case OPEN -> open();
            case TOO_FEW -> tooFew();
            case FINISHING -> card("card", awaited.isEmpty() ? tr("finishing.mine") : tr("finishing.text", awaited));
            case NEEDS_CONSENT -> consent();
            case TIED -> tied();
            case DECIDED -> decided();
            case NO_SLOT -> noSlot();
            case FAILED -> failed();
            case CANCELLED ->
                card(
                        "card",
                        meeting.problem().map(problem -> problem + " ").orElse("") + tr("cancelled.text"),
                        Ui.primary("meeting.new", actions::propose));
        };
        card.add(feedback);
        card.setName("outcome." + meeting.state().name().toLowerCase(Locale.ROOT));
        return card;
    }

    private JPanel open() {
        String waiting = (awaited.isEmpty() ? "" : tr("open.waiting", awaited) + " ")
                + (meeting.openToAnyone() ? tr("open.anyone") + " " : "");
        JPanel card = Ui.card(
                "card",
                Ui.text(tr(meeting.myAnswer().isPresent() ? "open.answered" : "state.open"), "big"),
                Ui.text(waiting + tr("open.text")));
        List<String> slots = meeting.myAnswer()
                .map(answer -> answer.tiers().stream().flatMap(List::stream))
                .orElseGet(meeting.slots()::stream)
                .map(slot -> slot.day().map(Dates::shortDay).orElseGet(() -> Dates.moment(slot.start())))
                .toList();
        String shown = String.join(" · ", slots.subList(0, Math.min(8, slots.size()))) + (slots.size() > 8 ? " …" : "");
        card.add(Ui.text(
                slots.isEmpty()
                        ? tr("open.none")
                        : tr(meeting.myAnswer().isPresent() ? "open.mine" : "open.proposed", shown),
                "muted"));
        if (meeting.mayAnswer()) {
            card.add(new Flow(
                    Ui.button(meeting.myAnswer().isPresent() ? "answer.change" : "answer.after", changeAnswer)));
        }
        return card;
    }

    /** If everyone has replied, more time would not help, but more people would. */
    private JPanel tooFew() {
        boolean allReplied = meeting.participants().stream()
                        .noneMatch(person -> person.status() == Participant.Status.INVITED
                                || person.status() == Participant.Status.JOINED)
                && !meeting.openToAnyone();
        JButton first = allReplied && meeting.method().quorum().isEmpty()
                ? Ui.primary("invite", actions::invite)
                : Ui.primary("extend", actions::extend);
        JPanel card = card(
                "warning",
                said("too_few", meeting.minAnswers()),
                forOrganiser(first, Ui.button("meeting.cancel", actions::cancel)));
        if (meeting.mayAnswer() && meeting.myAnswer().isEmpty()) {
            card.add(new Flow(Ui.button("answer.after", changeAnswer)));
        }
        return card;
    }

    private JPanel failed() {
        String problem = meeting.problem().orElse("");
        return meeting.mayRerun()
                ? card(
                        "warning",
                        problem + "\n\n" + said("failed"),
                        forOrganiser(rerun("rerun.again"), Ui.button("meeting.new", actions::propose)))
                : card("warning", problem, Ui.primary("meeting.new", actions::propose));
    }

    private JPanel consent() {
        if (meeting.task() != Meeting.Task.AGREE) {
            return card("card", tr("consent.waiting", awaited));
        }
        return card(
                "warning",
                tr("consent.text") + "\n\n" + meeting.reveals(),
                Ui.primary("consent.agree", () -> feedback.run(actions.job(Meetings::agree), done -> {})),
                Ui.button("consent.refuse", () -> feedback.run(actions.job(Meetings::decline), done -> {})));
    }

    private JPanel tied() {
        JPanel card = card("card", said("tied") + "\n" + meeting.scoreMeaning().orElse(""));
        for (Slot slot : meeting.winners()) {
            JButton pick = Ui.primary(
                    "tied.pick",
                    () -> feedback.run(actions.job((meetings, id) -> meetings.pick(id, slot)), done -> {}));
            pick.getAccessibleContext().setAccessibleName(tr("tied.pick") + ": " + Dates.slot(slot, here));
            pick.setVisible(meeting.organising());
            card.add(Ui.spread(
                    Ui.column(0, Ui.text(Dates.slot(slot, here), "heading"), theirTime(slot), ranks(slot)), pick));
        }
        return card;
    }

    private JPanel decided() {
        Slot slot = meeting.winners().get(0);
        List<String> absent =
                meeting.notCounted().stream().map(Participant::label).toList();
        JPanel card = Ui.card(
                "success",
                Ui.label(tr("state.decided"), "heading good"),
                Ui.column(
                        2,
                        Ui.text(Dates.day(Dates.dayOf(slot, here)), "title"),
                        Ui.text(Dates.hours(slot, here), "big"),
                        theirTime(slot)),
                Ui.text(Words.of("decided", meeting.method().rule()) + " "
                        + meeting.scoreMeaning().orElse("")),
                ranks(slot),
                Ui.text(absent.isEmpty() ? "" : tr("decided.absent", Words.few(absent)), "muted"),
                export());
        return Ui.padded(card, 22, 24, 22, 24);
    }

    private JComponent export() {
        Region open = new Region();
        JButton save = Ui.primary(
                "export",
                () -> actions.export(feedback, file -> {
                    feedback.good(tr("export.saved", file));
                    if (Desktop.isDesktopSupported() && Desktop.getDesktop().isSupported(Desktop.Action.OPEN)) {
                        open.show(
                                file,
                                () -> Ui.button(
                                        "export.open", () -> feedback.run(Job.of(() -> opened(file)), done -> {})));
                    }
                }));
        return new Flow(save, open);
    }

    private static Path opened(Path file) throws IOException {
        Desktop.getDesktop().open(file.toFile());
        return file;
    }

    private JPanel noSlot() {
        JButton again = Ui.button("meeting.new", actions::propose);
        return meeting.method().rule() == Rule.ATTENDANCE
                ? card("warning", tr("no_slot.final"), again)
                : card("warning", said("no_slot"), forOrganiser(rerun("rerun.most"), again));
    }

    private JButton rerun(String key) {
        return Ui.primary(key, () -> feedback.run(actions.job(Meetings::rerun), done -> {}));
    }

    private Paragraph theirTime(Slot slot) {
        ZoneId zone = meeting.details().zone();
        return Ui.text(
                Dates.differsIn(slot, zone) ? tr("in.zone", Dates.zone(zone), Dates.slot(slot, zone)) : "", "muted");
    }

    private Paragraph ranks(Slot slot) {
        Map<String, Integer> given = meeting.winnersRanks().getOrDefault(slot, Map.of());
        String each = meeting.participants().stream()
                .filter(person -> given.containsKey(person.email()))
                .map(person -> person.label() + ": " + given.get(person.email()))
                .collect(joining(", "));
        return Ui.text(each.isEmpty() ? "" : tr("decided.ranks", each), "muted");
    }

    private JPanel card(String style, String text, JButton... buttons) {
        JPanel card = Ui.card(style, Ui.text(Words.of("state", meeting.state()), "big"), Ui.text(text));
        if (buttons.length > 0) {
            card.add(new Flow(buttons));
        }
        return card;
    }

    /** The organiser is told what they can do, and the others that it is up to the organiser. */
    private String said(String key, Object... more) {
        Object[] arguments = Stream.concat(Stream.of(meeting.organiser().name()), Stream.of(more))
                .toArray();
        return tr(key + (meeting.organising() ? ".organiser" : ".guest"), arguments);
    }

    private JButton[] forOrganiser(JButton... buttons) {
        return meeting.organising() ? buttons : new JButton[0];
    }
}
