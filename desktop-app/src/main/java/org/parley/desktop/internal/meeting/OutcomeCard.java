package org.parley.desktop.internal.meeting;

import static org.parley.app.spi.Words.tr;

import java.awt.Desktop;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Locale;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JPanel;
import org.parley.app.spi.Dates;
import org.parley.app.spi.MeetingPresenter;
import org.parley.app.spi.MeetingStep;
import org.parley.client.account.Contact;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.MeetingAction;
import org.parley.client.meeting.Slot;
import org.parley.desktop.internal.kit.Controls;
import org.parley.desktop.internal.kit.Feedback;
import org.parley.desktop.internal.kit.Flow;
import org.parley.desktop.internal.kit.Jobs;
import org.parley.desktop.internal.kit.Paragraph;
import org.parley.desktop.internal.kit.Region;

/** Where a meeting stands, and the next step, for each state. */
final class OutcomeCard {
    private final Meeting meeting;
    private final MeetingPresenter presenter;

    private final MeetingDialogs actions;
    private final Runnable changeAnswer;
    private final Feedback feedback = new Feedback();
    private final ZoneId here = ZoneId.systemDefault();

    OutcomeCard(Meeting meeting, Contact me, MeetingDialogs actions, Runnable changeAnswer) {
        this.meeting = meeting;
        presenter = new MeetingPresenter(meeting, me);
        this.actions = actions;
        this.changeAnswer = changeAnswer;
    }

    JComponent view() {
        JPanel card = switch (meeting.state()) {
            case TIED -> tied();
            case DECIDED -> decided();
            case CANCELLED -> cancelled();
            default -> card();
        };
        if (!presenter.steps().isEmpty()) {
            card.add(new Flow(presenter.steps().stream().map(this::button).toArray(JButton[]::new)));
        }
        card.add(feedback);
        card.setName("outcome." + meeting.state().name().toLowerCase(Locale.ROOT));
        return card;
    }

    private JPanel card() {
        return Controls.card(
                presenter.tone() == MeetingPresenter.Tone.WARNING ? "warning" : "card",
                Controls.text(presenter.headline(), "big"),
                Controls.text(presenter.text()),
                Controls.text(presenter.aside(), "muted"));
    }

    private JButton button(MeetingStep step) {
        Runnable take = step == MeetingStep.CHANGE_ANSWER || step == MeetingStep.ANSWER_AFTER_ALL
                ? changeAnswer
                : () -> actions.take(step, feedback);
        return presenter.suggests(step) ? Controls.primary(step.key(), take) : Controls.button(step.key(), take);
    }

    private JPanel tied() {
        JPanel card = card();
        for (Slot slot : meeting.winners()) {
            JButton pick = Controls.primary(
                    "tied.pick",
                    () -> feedback.run(actions.job((meetings, id) -> meetings.pick(id, slot)), done -> {}));
            pick.getAccessibleContext().setAccessibleName(tr("tied.pick") + ": " + Dates.slot(slot, here));
            pick.setVisible(meeting.actions().contains(MeetingAction.PICK));
            card.add(Controls.spread(
                    Controls.column(
                            0,
                            Controls.text(Dates.slot(slot, here), "heading"),
                            theirTime(slot),
                            ranks(slot),
                            Controls.text(presenter.ownAnswer(slot), "muted")),
                    pick));
        }
        return card;
    }

    private JPanel decided() {
        Slot slot = meeting.winners().get(0);

        JPanel card = Controls.card(
                "success",
                Controls.label(tr("state.decided"), "heading good"),
                Controls.column(
                        2,
                        Controls.text(Dates.day(Dates.dayOf(slot, here)), "title"),
                        Controls.text(Dates.hours(slot, here), "big"),
                        theirTime(slot)),
                Controls.text(presenter.text()),
                ranks(slot),
                Controls.text(presenter.aside(), "muted"),
                export("export"));
        return Controls.padded(card, 22, 24, 22, 24);
    }

    private JPanel cancelled() {
        JPanel card = card();
        if (meeting.actions().contains(MeetingAction.EXPORT)) {
            card.add(export("export.cancellation"));
        }
        return card;
    }

    private JComponent export(String key) {
        Region open = new Region();
        JButton save = Controls.button(
                key,
                () -> actions.export(key, feedback, file -> {
                    feedback.good(tr("export.saved", file));
                    if (Desktop.isDesktopSupported() && Desktop.getDesktop().isSupported(Desktop.Action.OPEN)) {
                        open.show(
                                file,
                                () -> Controls.button(
                                        "export.open", () -> feedback.run(Jobs.of(() -> opened(file)), done -> {})));
                    }
                }));
        return new Flow(Controls.styled(save, meeting.state() == Meeting.State.DECIDED ? "primary" : ""), open);
    }

    private static Path opened(Path file) throws IOException {
        Desktop.getDesktop().open(file.toFile());
        return file;
    }

    private Paragraph theirTime(Slot slot) {
        return Controls.text(presenter.inItsZone(slot), "muted");
    }

    private Paragraph ranks(Slot slot) {
        return Controls.text(presenter.ranks(slot), "muted");
    }
}
