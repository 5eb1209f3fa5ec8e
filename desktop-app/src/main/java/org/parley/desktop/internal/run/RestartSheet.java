package org.parley.desktop.internal.run;

import static org.parley.app.spi.Words.tr;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Consumer;
import javax.swing.JCheckBox;
import javax.swing.JPanel;
import org.parley.app.spi.AppModel;
import org.parley.app.spi.RunPresenter;
import org.parley.client.run.RunParty;
import org.parley.client.run.RunStatus;
import org.parley.desktop.internal.kit.Controls;
import org.parley.desktop.internal.kit.ModalSheet;
import org.parley.desktop.internal.kit.WindowContent;

/** The starter's way on when someone declines, stays away or needs more room. */
final class RestartSheet {
    private RestartSheet() {}

    static void open(WindowContent stage, AppModel model, RunStatus run, Consumer<RunStatus> started) {
        RunPresenter presenter = new RunPresenter(run);
        ModalSheet sheet = new ModalSheet(stage, tr("run.restart.title", presenter.title()));
        Map<String, JCheckBox> boxes = new LinkedHashMap<>();
        JPanel people = Controls.card("card");
        for (RunParty party : run.people().subList(1, run.people().size())) {
            JCheckBox box = Controls.check("people.person", party.attendance() != RunParty.Attendance.DECLINED);
            box.setText(party.contact().email());
            boxes.put(party.contact().email(), box);
            people.add(Controls.spread(box, Controls.label(presenter.status(party), "muted")));
        }
        sheet.with(Controls.text(tr("run.restart.text")), people).dismissal("back");
        sheet.action("run.restart.do", () -> {
            List<String> without = boxes.entrySet().stream()
                    .filter(each -> !each.getValue().isSelected())
                    .map(Map.Entry::getKey)
                    .toList();
            sheet.feedback()
                    .run(
                            model.change(client -> client.runs().restart(run.id(), without, OptionalInt.empty())),
                            next -> {
                                sheet.close();
                                started.accept(next);
                            });
        });
        sheet.open();
    }
}
