package org.parley.desktop.internal.meeting;

import static org.parley.app.spi.Words.tr;

import com.formdev.flatlaf.util.UIScale;
import java.awt.BorderLayout;
import java.awt.GridLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JProgressBar;
import javax.swing.JSeparator;
import org.parley.app.spi.AnswerDraft;
import org.parley.app.spi.AppModel;
import org.parley.app.spi.MeetingPresenter;
import org.parley.app.spi.MeetingStep;
import org.parley.app.spi.Words;
import org.parley.client.meeting.Answer;
import org.parley.client.meeting.Details;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.Meetings;
import org.parley.client.meeting.Participant;
import org.parley.desktop.internal.answer.AnswerPane;
import org.parley.desktop.internal.answer.KeyRoleSheet;
import org.parley.desktop.internal.kit.Controls;
import org.parley.desktop.internal.kit.Feedback;
import org.parley.desktop.internal.kit.Region;
import org.parley.desktop.internal.kit.WindowContent;

/** One meeting. Each part is rebuilt only when it has changed, so news never disturbs someone who is answering. */
final class MeetingPane extends JPanel {
    private final WindowContent stage;
    private final AppModel model;
    private final Map<String, AnswerDraft> drafts;
    private final Runnable openChat;
    private final Consumer<Meeting> made;
    private final Region header = new Region();
    private final Region notices = new Region();
    private final Region body = new Region();
    private final Region people = new Region();
    private final Region tools = new Region();
    private final Region footer = new Region();
    private final JProgressBar progress = Controls.named(new JProgressBar(), "progress");
    private final JPanel working = Controls.column(4, Controls.label(tr("progress"), "muted"), progress);
    private final Feedback sending = new Feedback();
    private final JButton send = Controls.primary("answer.send", this::send);
    private Meeting meeting;

    MeetingPane(
            WindowContent stage,
            AppModel model,
            Map<String, AnswerDraft> drafts,
            Meeting meeting,
            Runnable openChat,
            Consumer<Meeting> made) {
        super(new BorderLayout());
        this.stage = stage;
        this.model = model;
        this.drafts = drafts;
        this.meeting = meeting;
        this.openChat = openChat;
        this.made = made;
        add(Controls.scrolling(
                Controls.padded(Controls.column(18, header, notices, body, working, people, tools), 20, 28, 24, 28)));
        add(footer, BorderLayout.SOUTH);
    }

    void update(Meeting fresh) {
        meeting = fresh;
        Optional<AnswerDraft> draft = Optional.ofNullable(drafts.get(fresh.id()));
        if (draft.filter(held -> held.isOvertakenIn(fresh)).isPresent()) {
            dropDraft();
        }
        MeetingDialogs actions = new MeetingDialogs(stage, model, fresh, made);
        boolean answering = fresh.mayAnswer()
                && (fresh.task() == Meeting.Task.ANSWER
                        || drafts.containsKey(fresh.id())
                        || AnswerDraft.isKept(fresh, model.unsent()));
        header.show(
                List.of(
                        fresh.details(),
                        fresh.deadline(),
                        fresh.state(),
                        fresh.slots(),
                        fresh.organiser(),
                        MeetingPresenter.offersInvitation(fresh)),
                () -> header(actions));
        List<String> notes = new ArrayList<>(presenter().notices());
        draft.flatMap(AnswerDraft::refusal).ifPresent(notes::add);
        if (notes.isEmpty()) {
            notices.clear();
        } else {
            notices.show(notes, () -> Controls.card("warning", Controls.text(String.join("\n", notes))));
        }
        if (answering) {
            body.show(
                    List.of(fresh.slots(), draft()),
                    () -> new AnswerPane(stage, fresh, model.me().email(), draft(), this::captionSend));
            footer.show(List.of(fresh.reveals(), presenter().beforeAnswering(), fresh.task()), () -> footer(actions));
        } else {
            footer.clear();
            body.show(
                    List.of(
                            fresh.state(),
                            fresh.task(),
                            fresh.waitingFor(),
                            fresh.winners(),
                            fresh.myAnswer(),
                            fresh.actions(),
                            fresh.dueNow(),
                            fresh.claims(),
                            fresh.keyholders(),
                            fresh.waitingSentence(),
                            fresh.myPart(),
                            fresh.tied(),
                            fresh.cancelledTime(),
                            fresh.fallbacksLeft(),
                            fresh.problem(),
                            fresh.details(),
                            fresh.slots()),
                    () -> new OutcomeCard(fresh, model.me(), actions, this::changeAnswer).view());
        }
        working.setVisible(fresh.progress().isPresent());
        fresh.progress().ifPresent(now -> {
            progress.setIndeterminate(now.done() == 0);
            progress.setMaximum(now.total());
            progress.setValue(now.done());
        });
        String awaited = answering ? fresh.waitingSentence().orElse("") : "";
        people.show(
                List.of(fresh.participants(), fresh.waitingFor(), fresh.keyholders(), fresh.state(), awaited),
                () -> people(awaited));
        if (!MeetingStep.toolsIn(fresh).isEmpty()) {
            tools.show(
                    List.of(
                            MeetingStep.toolsIn(fresh),
                            fresh.droppable().stream().map(Participant::label).toList()),
                    actions::organiserTools);
        } else {
            tools.clear();
        }
    }

    private AnswerDraft draft() {
        return drafts.computeIfAbsent(meeting.id(), id -> AnswerDraft.resume(meeting, model.unsent()));
    }

    private void dropDraft() {
        drafts.remove(meeting.id());
        AnswerDraft.forget(meeting, model.unsent());
    }

    private MeetingPresenter presenter() {
        return new MeetingPresenter(meeting, model.me());
    }

    private void changeAnswer() {
        draft();
        update(meeting);
    }

    private void endDraft() {
        dropDraft();
        update(meeting);
        Controls.focus(body, null);
    }

    private void captionSend() {
        boolean none = draft().inOrder().isEmpty();
        Controls.styled(send, none ? "" : "primary").setText(tr(none ? "answer.none" : "answer.send"));
    }

    private void send() {
        String id = meeting.id();
        AnswerDraft draft = draft();
        Answer answer = draft.answer(meeting.slots());
        meeting.keyChoice()
                .ifPresentOrElse(
                        choice -> KeyRoleSheet.ask(
                                stage,
                                choice,
                                role -> send(draft, answer, meetings -> role.answer(meetings, id, answer, choice))),
                        () -> send(draft, answer, meetings -> meetings.answer(id, answer)));
    }

    private void send(AnswerDraft draft, Answer answer, Function<Meetings, Meeting> posting) {
        draft.setRefusal(Optional.empty());
        sending.run(
                model.change(client -> posting.apply(client.meetings())),
                answered -> {
                    // What was corrected while this was on its way stays on the screen, to be sent too.
                    if (draft.answer(answered.slots()).equals(answer)) {
                        endDraft();
                    }
                },
                failure -> {
                    // Not beside the button: that goes away if the meeting has closed.
                    draft.setRefusal(Optional.of(Words.explain(failure)));
                    update(meeting);
                });
    }

    private JComponent header(MeetingDialogs actions) {
        Details details = meeting.details();

        JButton invitation = Controls.button("invitation", actions::showInvitation);
        invitation.setVisible(MeetingPresenter.offersInvitation(meeting));
        return Controls.column(
                4,
                Controls.spread(
                        Controls.text(details.title(), "title"), invitation, Controls.button("meeting.chat", openChat)),
                Controls.text(presenter().facts(), "muted"),
                Controls.text(details.notes()));
    }

    private JComponent footer(MeetingDialogs actions) {
        // These two outlive a footer, and may have missed a change of theme while there was none.
        List.of(send, sending).forEach(JComponent::updateUI);
        send.getAccessibleContext().setAccessibleDescription(meeting.reveals());
        JButton other = meeting.task() == Meeting.Task.ANSWER
                ? Controls.button("decline", () -> actions.decline(() -> drafts.remove(meeting.id())))
                : Controls.button("answer.keep", this::endDraft);
        JPanel words = Controls.column(
                4,
                Controls.text(meeting.reveals(), "small"),
                Controls.text(presenter().beforeAnswering(), "strong"),
                sending);
        JPanel bar = Controls.panel("gapx 18", "[0:0,grow,fill][200::,fill]", "");
        bar.add(words);
        bar.add(Controls.column(2, send, other), "wmin pref");
        return Controls.column(0, new JSeparator(), Controls.padded(bar, 10, 28, 10, 28));
    }

    private JComponent people(String awaited) {
        MeetingPresenter presenter = presenter();
        JPanel list = new JPanel(new GridLayout(0, 3, UIScale.scale(16), UIScale.scale(10)));
        for (Participant person : meeting.participants()) {
            JPanel entry = new JPanel(new GridLayout(2, 1));
            entry.add(Controls.label(person.label(), "strong"));
            JLabel status = Controls.label(
                    presenter.people().status(person), presenter.people().isDone(person) ? "small good" : "small");
            status.setToolTipText(status.getText());
            entry.add(status);
            list.add(entry);
        }
        JPanel section = Controls.column(
                8, Controls.label(presenter.people().turnout(), "heading"), Controls.text(awaited, "muted"), list);
        presenter.people().unconfirmed().ifPresent(remark -> section.add(Controls.text(remark, "small")));
        return section;
    }
}
