package org.parley.desktop.internal.run;

import static org.parley.app.spi.Words.tr;

import java.awt.BorderLayout;
import java.util.List;
import javax.swing.JButton;
import javax.swing.JPanel;
import org.parley.api.Input;
import org.parley.app.spi.AppModel;
import org.parley.app.spi.ResultTable;
import org.parley.app.spi.RunPresenter;
import org.parley.app.spi.Words;
import org.parley.client.account.Contact;
import org.parley.client.run.RunStatus;
import org.parley.desktop.internal.kit.Controls;
import org.parley.desktop.internal.kit.Feedback;
import org.parley.desktop.internal.kit.Flow;
import org.parley.desktop.internal.kit.Region;
import org.parley.desktop.internal.kit.WindowContent;

/** Where an invitee brings their input and joins, or asks for a run that it fits. */
final class JoinCard extends JPanel {
    private final AppModel model;
    private final RunPresenter presenter;
    private final Feedback feedback = new Feedback();
    private final Region room = new Region();

    JoinCard(WindowContent stage, AppModel model, RunStatus run, JButton decline) {
        super(new BorderLayout());
        this.model = model;
        presenter = new RunPresenter(run);
        setOpaque(false);
        InputEditor editor = InputEditor.of(
                stage,
                presenter.purpose(),
                model.runs().protocols().named(run.protocol()),
                run.setup().parameters());
        Flow buttons =
                new Flow(Controls.primary("run.join", () -> editor.input().ifPresent(this::join)));
        model.runs()
                .joinedBefore(run)
                .ifPresent(earlier -> buttons.add(Controls.button(
                        "run.join.same",
                        () -> feedback.run(
                                model.change(client ->
                                        client.runs().ownInput(earlier.id()).orElseThrow()),
                                this::join))));
        buttons.add(decline);
        List<String> leftOut =
                model.runs().leftOutOf(run).stream().map(Contact::name).toList();
        add(Controls.column(
                10,
                Controls.text(leftOut.isEmpty() ? "" : tr("run.join.without", Words.few(leftOut))),
                editor.view(),
                room,
                feedback,
                buttons));
    }

    private void join(Input input) {
        RunStatus run = presenter.run();
        room.clear();
        if (!presenter.needsRoomFor(input)) {
            feedback.run(model.change(client -> client.runs().join(run.id(), input)), joined -> {});
            return;
        }
        room.show(
                input,
                () -> Controls.card(
                        "warning",
                        Controls.text(tr(
                                "run.room.needed",
                                ResultTable.shown(input.lines().size()),
                                ResultTable.shown(run.setup().size()))),
                        new Flow(Controls.button(
                                "run.room.ask",
                                () -> feedback.run(
                                        model.change(client -> client.runs().askForSize(run.id(), input)), asked -> {
                                            room.clear();
                                            feedback.good(tr("run.room.sent"));
                                        })))));
    }
}
