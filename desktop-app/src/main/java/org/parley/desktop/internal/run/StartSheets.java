package org.parley.desktop.internal.run;

import static org.parley.app.spi.Words.tr;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import javax.swing.ButtonGroup;
import javax.swing.JTextField;
import org.parley.api.Input;
import org.parley.api.Protocol;
import org.parley.api.Protocols;
import org.parley.app.spi.AppModel;
import org.parley.app.spi.RunDisclosure;
import org.parley.app.spi.RunProposal;
import org.parley.app.spi.RunPurpose;
import org.parley.app.spi.Words;
import org.parley.client.meeting.Invitee;
import org.parley.client.run.RunStatus;
import org.parley.desktop.internal.kit.Choice;
import org.parley.desktop.internal.kit.Controls;
import org.parley.desktop.internal.kit.Jobs;
import org.parley.desktop.internal.kit.LabelledField;
import org.parley.desktop.internal.kit.ModalSheet;
import org.parley.desktop.internal.kit.WindowContent;
import org.parley.desktop.internal.people.PeopleChooser;

/** The steps that start a run: what for, with whom, the user's own input, and what it reveals. Each can go back. */
final class StartSheets {
    private static final int WIDTH = 680;

    private final WindowContent stage;
    private final AppModel model;
    private final Consumer<RunStatus> started;
    private final List<ModalSheet> opened = new ArrayList<>();
    private RunPurpose purpose = RunPurpose.COMMON;

    StartSheets(WindowContent stage, AppModel model, Consumer<RunStatus> started) {
        this.stage = stage;
        this.model = model;
        this.started = started;
    }

    void open() {
        Protocols installed = model.runs().protocols();
        ModalSheet sheet = sheet(tr("purpose.title"), "cancel");
        ButtonGroup group = new ButtonGroup();
        Choice<Protocol<?>> other =
                Controls.named(new Choice<>(RunPurpose.others(installed), Protocol::name), "purpose.protocol");
        other.setVisible(false);
        for (RunPurpose each : RunPurpose.values()) {
            if (each == RunPurpose.OTHER || installed.find(each.protocol()).isPresent()) {
                sheet.with(Controls.explained(Controls.radio(
                        "purpose." + each.name().toLowerCase(Locale.ROOT), group, each == purpose, () -> {
                            purpose = each;
                            other.setVisible(each == RunPurpose.OTHER);
                        })));
            }
        }
        sheet.with(other);
        sheet.action(
                "next",
                () -> askForTerms(purpose == RunPurpose.OTHER ? other.value() : installed.named(purpose.protocol())));
        sheet.open();
    }

    private void askForTerms(Protocol<?> protocol) {
        ModalSheet sheet = sheet(purpose == RunPurpose.OTHER ? protocol.name() : Words.of("purpose", purpose), "back");
        LabelledField<JTextField> title = LabelledField.line("run.title");
        PeopleChooser people = new PeopleChooser(model, false, Set.of(model.me().email()));
        ParameterForm form = new ParameterForm(purpose, protocol);
        sheet.with(title, people, form.view());
        sheet.action("next", () -> {
            if (!title.filled() || !people.takeTyped()) {
                return;
            }
            List<String> with = people.invitees().stream()
                    .map(Invitee::email)
                    .filter(email -> !email.equals(model.me().email()))
                    .toList();
            if (with.isEmpty()) {
                people.refuse(tr("run.people.few"));
                return;
            }
            form.parameters(with.size() + 1)
                    .map(parameters -> new RunProposal(purpose, protocol, title.text(), with, parameters))
                    .ifPresent(proposal -> sheet.feedback().run(Jobs.of(proposal::checked), this::askForInput));
        });
        sheet.open();
    }

    private void askForInput(RunProposal proposal) {
        ModalSheet sheet = sheet(proposal.title(), "back");
        InputEditor editor = InputEditor.of(stage, proposal.purpose(), proposal.protocol(), proposal.parameters());
        sheet.with(editor.view());
        sheet.action(
                "next",
                () -> editor.input()
                        .ifPresent(input -> sheet.feedback()
                                .run(
                                        Jobs.of(() -> proposal.disclosure(input)),
                                        disclosure -> confirm(proposal, input, disclosure))));
        sheet.open();
    }

    private void confirm(RunProposal proposal, Input input, RunDisclosure disclosure) {
        ModalSheet sheet = sheet(proposal.title(), "back");
        sheet.with(
                RunPane.disclosure(disclosure),
                Controls.text(tr("run.start.text", String.join(", ", proposal.with()))));
        sheet.action(
                "run.start",
                () -> sheet.feedback().run(model.change(client -> proposal.start(client, input)), run -> {
                    opened.forEach(ModalSheet::close);
                    started.accept(run);
                }));
        sheet.open();
    }

    private ModalSheet sheet(String title, String wayBack) {
        ModalSheet sheet = new ModalSheet(stage, title, WIDTH);
        sheet.dismissal(wayBack);
        opened.add(0, sheet);
        return sheet;
    }
}
