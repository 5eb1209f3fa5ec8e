package org.parley.desktop.internal.meeting;

import static org.parley.client.app.internal.Words.tr;

import java.awt.Desktop;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Locale;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JPanel;
import org.parley.client.account.Contact;
import org.parley.client.app.internal.Briefing;
import org.parley.client.app.internal.Dates;
import org.parley.client.app.internal.Step;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.MeetingAction;
import org.parley.client.meeting.Slot;
import org.parley.desktop.internal.kit.Feedback;
import org.parley.desktop.internal.kit.Flow;
import org.parley.desktop.internal.kit.Jobs;
import org.parley.desktop.internal.kit.Paragraph;
import org.parley.desktop.internal.kit.Region;
import org.parley.desktop.internal.kit.Ui;

/** Where a meeting stands, and the next step, for each state. */
final class Outcome {
    private final Meeting meeting;
    private final Briefing briefing;

    private final Actions actions;
    private final Runnable changeAnswer;
    private final Feedback feedback = new Feedback();
    private final ZoneId here = ZoneId.systemDefault();

    Outcome(Meeting meeting, Contact me, Actions actions, Runnable changeAnswer) {
        this.meeting = meeting;
        briefing = new Briefing(meeting, me);
        this.actions = actions;
        this.changeAnswer = changeAnswer;
    }

    JComponent view() {
        JPanel card = switch (meeting.state()) {
            case TIED -> tied();
            case DECIDED -> decided();
            default -> card();
        };
        if (!briefing.steps().isEmpty()) {
            card.add(new Flow(briefing.steps().stream().map(this::button).toArray(JButton[]::new)));
        }
        card.add(feedback);
        card.setName("outcome." + meeting.state().name().toLowerCase(Locale.ROOT));
        return card;
    }

    private JPanel card() {
        return Ui.card(
                briefing.tone() == Briefing.Tone.WARNING ? "warning" : "card",
                Ui.text(briefing.headline(), "big"),
                Ui.text(briefing.text()),
                Ui.text(briefing.aside(), "muted"));
    }

    private JButton button(Step step) {
        Runnable take = step == Step.CHANGE_ANSWER || step == Step.ANSWER_AFTER_ALL
                ? changeAnswer
                : () -> actions.take(step, feedback);
        return briefing.suggests(step) ? Ui.primary(step.key(), take) : Ui.button(step.key(), take);
    }

    private JPanel tied() {
        JPanel card = card();
        for (Slot slot : meeting.winners()) {
            JButton pick = Ui.primary(
                    "tied.pick",
                    () -> feedback.run(actions.job((meetings, id) -> meetings.pick(id, slot)), done -> {}));
            pick.getAccessibleContext().setAccessibleName(tr("tied.pick") + ": " + Dates.slot(slot, here));
            pick.setVisible(meeting.actions().contains(MeetingAction.PICK));
            card.add(Ui.spread(
                    Ui.column(0, Ui.text(Dates.slot(slot, here), "heading"), theirTime(slot), ranks(slot)), pick));
        }
        return card;
    }

    private JPanel decided() {
        Slot slot = meeting.winners().get(0);

        JPanel card = Ui.card(
                "success",
                Ui.label(tr("state.decided"), "heading good"),
                Ui.column(
                        2,
                        Ui.text(Dates.day(Dates.dayOf(slot, here)), "title"),
                        Ui.text(Dates.hours(slot, here), "big"),
                        theirTime(slot)),
                Ui.text(briefing.text()),
                ranks(slot),
                Ui.text(briefing.aside(), "muted"),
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
                                        "export.open", () -> feedback.run(Jobs.of(() -> opened(file)), done -> {})));
                    }
                }));
        return new Flow(save, open);
    }

    private static Path opened(Path file) throws IOException {
        Desktop.getDesktop().open(file.toFile());
        return file;
    }

    private Paragraph theirTime(Slot slot) {
        return Ui.text(briefing.inItsZone(slot), "muted");
    }

    private Paragraph ranks(Slot slot) {
        return Ui.text(briefing.ranks(slot), "muted");
    }
}
