package org.parley.desktop.internal.run;

import static org.parley.app.spi.Words.tr;

import java.awt.BorderLayout;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JPanel;
import javax.swing.JProgressBar;
import org.parley.app.spi.AppModel;
import org.parley.app.spi.ResultTable;
import org.parley.app.spi.RunDisclosure;
import org.parley.app.spi.RunPresenter;
import org.parley.app.spi.SavedFiles;
import org.parley.app.spi.Words;
import org.parley.client.Client;
import org.parley.client.account.Contact;
import org.parley.client.run.RunParty;
import org.parley.client.run.RunStatus;
import org.parley.desktop.internal.kit.Controls;
import org.parley.desktop.internal.kit.Feedback;
import org.parley.desktop.internal.kit.Flow;
import org.parley.desktop.internal.kit.Jobs;
import org.parley.desktop.internal.kit.ModalSheet;
import org.parley.desktop.internal.kit.Paragraph;
import org.parley.desktop.internal.kit.Region;
import org.parley.desktop.internal.kit.WindowContent;

/** One run: where it stands, its result, who takes part, what it reveals, and what the user can do. */
final class RunPane extends JPanel {
    private final WindowContent stage;
    private final AppModel model;
    private final Consumer<RunStatus> started;
    private final Paragraph summary = Controls.text("", "heading");
    private final Paragraph advice = Controls.text("");
    private final JProgressBar progress = Controls.named(new JProgressBar(), "run.progress");
    private final Paragraph timeLeft = Controls.text("", "muted");
    private final Region result = new Region();
    private final Region actions = new Region();
    private final Region people = new Region();
    private final Region joining = new Region();
    private final Feedback feedback = new Feedback();
    private RunStatus run;

    RunPane(WindowContent stage, AppModel model, RunStatus run, Consumer<RunStatus> started) {
        super(new BorderLayout());
        this.stage = stage;
        this.model = model;
        this.run = run;
        this.started = started;
        RunPresenter presenter = new RunPresenter(run);
        add(Controls.scrolling(Controls.padded(
                Controls.centred(
                        Controls.column(
                                14,
                                Controls.column(
                                        2,
                                        Controls.text(presenter.title(), "title"),
                                        Controls.text(presenter.origin(), "muted")),
                                Controls.column(6, summary, advice, progress, timeLeft),
                                result,
                                actions,
                                feedback,
                                people,
                                Controls.text(String.join("\n", presenter.parameters())),
                                disclosure(presenter.disclosure()),
                                joining),
                        720),
                20,
                24,
                24,
                24)));
    }

    static JComponent disclosure(RunDisclosure disclosure) {
        JPanel card = Controls.card("card", Controls.heading("reveals"));
        disclosure.plainly().forEach(sentence -> card.add(Controls.text(sentence)));
        card.add(
                disclosure.plainly().isEmpty()
                        ? Controls.text(disclosure.exactly())
                        : Controls.text(tr("reveals.exactly", disclosure.exactly()), "small"));
        return card;
    }

    void update(RunStatus now) {
        run = now;
        RunPresenter presenter = new RunPresenter(run);
        say(summary, presenter.summary());
        say(advice, presenter.advice());
        say(timeLeft, presenter.timeLeft());
        progress.setVisible(run.state() == RunStatus.State.YOUR_TURN);
        progress.setIndeterminate(progress.isVisible() && run.progress().isEmpty());
        run.progress().ifPresent(made -> {
            progress.setMaximum(made.total());
            progress.setValue(made.done());
        });
        if (run.result().isPresent()) {
            result.show(run.id(), () -> resultCard(ResultTable.of(run)));
        }
        people.show(List.of(run.people(), run.waitingFor()), () -> peopleOf(presenter));
        if (presenter.mayJoin()) {
            joining.show(model.runs().joinedBefore(run).isPresent(), () -> new JoinCard(stage, model, run, decline()));
        } else {
            joining.clear();
        }
        List<Boolean> possible = List.of(
                presenter.mayInvite(), presenter.mayRestart(), !run.state().hasEnded() && !presenter.mayJoin());
        if (possible.contains(true)) {
            actions.show(List.of(possible, presenter.mayDecline()), () -> buttons(presenter));
        } else {
            actions.clear();
        }
    }

    private static void say(Paragraph paragraph, String text) {
        if (!text.equals(paragraph.getText())) {
            paragraph.say(text);
        }
    }

    private JComponent buttons(RunPresenter presenter) {
        Flow buttons = new Flow();
        String id = run.id();
        if (presenter.mayInvite()) {
            buttons.add(Controls.button(
                    "invitation.copy", () -> copy(client -> client.runs().invitation(id))));
            buttons.add(Controls.button(
                    "invitation.link", () -> copy(client -> client.runs().link(id))));
        }
        if (presenter.mayRestart()) {
            buttons.add(Controls.button("run.restart", () -> RestartSheet.open(stage, model, run, started)));
        }
        if (presenter.mayDecline()) {
            buttons.add(decline());
        } else if (!run.state().hasEnded()) {
            buttons.add(Controls.button(
                    "run.cancel",
                    () -> ModalSheet.confirm(
                            stage,
                            "run.cancel",
                            presenter.title(),
                            model.change(client -> client.runs().cancel(id)))));
        }
        return buttons;
    }

    private JButton decline() {
        String id = run.id();
        return Controls.button(
                "run.decline",
                () -> ModalSheet.confirm(
                        stage,
                        "run.decline",
                        new RunPresenter(run).title(),
                        model.change(client -> client.runs().decline(id))));
    }

    private void copy(Function<Client, String> text) {
        feedback.run(model.change(text), made -> {
            Controls.copy(made);
            feedback.good(tr("invitation.copied"));
        });
    }

    private JComponent peopleOf(RunPresenter presenter) {
        JPanel list = Controls.column(4, Controls.heading("run.people"));
        for (RunParty party : run.people()) {
            Contact who = party.contact();
            String name = party.attendance() == RunParty.Attendance.NEEDS_LINK
                    ? who.email()
                    : who.name() + " · " + Words.address(who);
            list.add(Controls.spread(
                    Controls.text(name),
                    Controls.label(
                            presenter.status(party),
                            party.attendance() == RunParty.Attendance.JOINED ? "good" : "muted")));
        }
        return list;
    }

    private JComponent resultCard(ResultTable table) {
        JPanel card = Controls.card("success", Controls.text(table.summary(), "heading"));
        if (!table.rows().isEmpty()) {
            card.add(new CellTable(
                            "result.table",
                            table.headings(),
                            table.rows().size(),
                            (row, column) ->
                                    ResultTable.shown(table.rows().get(row).get(column)),
                            (row, column) -> true)
                    .framed());
            card.add(new Flow(Controls.button(
                    "result.save",
                    () -> stage.fileToWrite(tr("result.save"), SavedFiles.resultName(run))
                            .ifPresent(file -> feedback.run(
                                    Jobs.of(() -> SavedFiles.replace(file, table.csv())),
                                    saved -> feedback.good(tr("result.saved", saved)))))));
        }
        return card;
    }
}
