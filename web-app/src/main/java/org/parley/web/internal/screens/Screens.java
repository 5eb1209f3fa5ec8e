package org.parley.web.internal.screens;

import static org.parley.app.spi.Words.tr;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.parley.api.BadInputException;
import org.parley.app.spi.AddressSuggestions;
import org.parley.app.spi.AppModel;
import org.parley.app.spi.MeetingPresenter;
import org.parley.app.spi.MeetingStep;
import org.parley.app.spi.Words;
import org.parley.client.account.Contact;
import org.parley.client.chat.Chat;
import org.parley.client.meeting.Answer;
import org.parley.client.meeting.KnownAddress;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.MeetingPreview;
import org.parley.web.internal.platform.Operation;
import org.parley.wire.spi.Fields;

/** Tells the page what to show, and takes its taps. Since it works on snapshots, it answers while the client waits for a server. */
public final class Screens {
    private final Consumer<Fields> page;
    private final Map<String, MeetingPreview> previews = new HashMap<>();
    private final Map<String, AnswerForm> forms = new HashMap<>();
    /** Ticks from before a reload, until their meeting is known. */
    private final Map<String, List<String>> kept = new HashMap<>();

    private Snapshot snapshot = Snapshot.NOBODY;
    private String openId = "";
    private boolean started;

    public Screens(Consumer<Fields> page) {
        this.page = page;
    }

    public Map<String, Operation> operations() {
        Map<String, Operation> all = new HashMap<>();
        all.put("open", Operation.of(this::open));
        all.put(
                "answer.begin",
                Operation.of(
                        arguments -> forms.put(openId, new AnswerForm(AnswerTerms.of(meeting(openId)), List.of()))));
        all.put("answer.discard", Operation.of(arguments -> discardAnswer(openId)));
        all.put("answer.mark", arguments -> form(openId).mark(arguments));
        all.put("answer.move", Operation.of(arguments -> form(openId).move(arguments)));
        all.put("answer.all", Operation.of(arguments -> form(openId).tickAllFree()));
        all.put(
                "answer.calendars",
                arguments -> form(openId).heedCalendars(arguments, snapshot.me().map(Contact::email)));
        all.put(
                "step.ask",
                arguments -> new StepDialog(meeting(openId), presenter(meeting(openId)))
                        .before(MeetingStep.valueOf(arguments.text("step"))));
        all.put("form.blank", arguments -> ProposalForm.blank());
        all.put("form.editing", arguments -> {
            Meeting meeting = meeting(arguments.text("id"));
            return ProposalForm.of(meeting.details(), meeting.slots())
                    .put("closed", !MeetingPresenter.isBeforeClosing(meeting));
        });
        all.put("form.choices", arguments -> new ProposalForm(arguments).choices());
        all.put("form.check", Operation.of(arguments -> new ProposalForm(arguments).proposal()));
        all.put(
                "form.people",
                arguments ->
                        new Fields().putAll("people", new ProposalForm(arguments).invitees(), ProposalForm::person));
        all.put("form.suggestions", this::suggestions);
        return all;
    }

    public void show(Snapshot fresh) {
        if (snapshot.me().isPresent()
                && !fresh.me().map(Contact::email).equals(snapshot.me().map(Contact::email))) {
            forms.clear();
            kept.clear();
            previews.clear();
        }
        snapshot = fresh;
        started = true;
        publish();
    }

    /** One meeting's news, such as progress, while the client is at work. */
    public void show(Meeting fresh) {
        snapshot = snapshot.with(fresh);
        publish();
    }

    /** The store cannot be read. What was shown stays. */
    public void showFailure(RuntimeException failure) {
        show(snapshot.with(failure));
    }

    public void add(MeetingPreview preview) {
        previews.put(preview.id(), preview);
    }

    /** From now on the meeting is shown as a member sees it, also to one whom it has dropped. */
    public void noteJoined(Meeting meeting) {
        previews.remove(meeting.id());
    }

    /** The user's ticks, unless the slots or terms are no longer the {@code version} that the page has shown. */
    public Answer answerFor(Fields arguments) {
        return form(arguments.text("id")).answer(arguments);
    }

    public void discardAnswer(String id) {
        forms.remove(id);
        kept.remove(id);
    }

    public void publish() {
        if (started) {
            page.accept(new Fields()
                    .putIfPresent(
                            "me",
                            snapshot.me(),
                            me -> new Fields().put("name", me.name()).put("email", me.email()))
                    .put("loading", snapshot.loading())
                    .put(
                            "working",
                            snapshot.meetings().stream()
                                    .anyMatch(meeting -> meeting.task() == Meeting.Task.CONNECT
                                            && meeting.method().isTally()))
                    .put(
                            "revoked",
                            snapshot.trouble().filter(AppModel::isRevocation).isPresent())
                    .put("trouble", snapshot.trouble().map(Words::trouble).orElse(""))
                    .putAll("notices", snapshot.notices(), line -> line)
                    .putAll(
                            "meetings",
                            snapshot.meetings(),
                            meeting -> MeetingView.summary(meeting)
                                    .put(
                                            "unread",
                                            chat(meeting.id()).map(Chat::unread).orElse(0)))
                    .putIfPresent(
                            "open",
                            snapshot.meeting(openId)
                                    .filter(meeting ->
                                            meeting.state() != Meeting.State.DROPPED || !previews.containsKey(openId))
                                    .map(this::view)
                                    .or(() -> Optional.ofNullable(previews.get(openId))
                                            .map(this::view)),
                            view -> view));
        }
    }

    private void open(Fields arguments) {
        openId = arguments.text("id");
        List<String> ticks = arguments.list("kept", String.class, line -> line);
        if (!ticks.isEmpty()) {
            // They may be another tab's, and newer.
            forms.remove(openId);
        }
        kept.put(openId, ticks);
    }

    private Fields view(Meeting meeting) {
        String id = meeting.id();
        previews.remove(id);
        Fields view = new MeetingView(meeting, presenter(meeting)).fields(snapshot.unkept());
        chat(id).ifPresent(chat -> view.put(
                "chat",
                new Fields()
                        .put("writable", chat.writable())
                        .put("version", chat.lastLine().map(Instant::toString).orElse("") + " " + chat.unread())));
        if (forms.containsKey(id) && form(id).isOvertakenIn(meeting)) {
            discardAnswer(id);
        }
        boolean begun =
                forms.containsKey(id) || !kept.getOrDefault(id, List.of()).isEmpty();
        if (meeting.mayAnswer() && !MeetingView.needsApp(meeting) && (begun || meeting.task() == Meeting.Task.ANSWER)) {
            return view.put("answer", formFor(id, AnswerTerms.of(meeting)).view());
        }
        return view.put(
                "tooLate",
                begun
                        && !meeting.mayAnswer()
                        && formFor(id, AnswerTerms.of(meeting)).hasEdits());
    }

    private Fields view(MeetingPreview preview) {
        Fields view = MeetingView.heading(
                        preview.id(), preview.details(), MeetingPresenter.facts(preview), preview.organiser())
                .put("ended", preview.ended())
                .put("invitedOnly", !preview.openToAnyone())
                .put("needsApp", !preview.method().isTally());
        return preview.ended() || !preview.method().isTally()
                ? view
                : view.put(
                        "answer", formFor(preview.id(), AnswerTerms.of(preview)).view());
    }

    private AnswerForm formFor(String id, AnswerTerms offer) {
        AnswerForm form = forms.computeIfAbsent(id, absent -> new AnswerForm(offer, kept.getOrDefault(id, List.of())));
        kept.remove(id);
        form.follow(offer);
        return form;
    }

    private Fields suggestions(Fields arguments) {
        AddressSuggestions known = new AddressSuggestions(snapshot.me()
                .map(me -> KnownAddress.in(snapshot.meetings(), me.email()))
                .orElse(List.of()));
        String typed = arguments.text("typed");
        return new Fields()
                .put("rest", AddressSuggestions.finishedPartOf(typed))
                .putAll(
                        "options",
                        known.matching(typed, arguments.list("people", Fields.class, person -> person.text("email"))),
                        person -> StepDialog.option(person.email(), AddressSuggestions.label(person)));
    }

    private Optional<Chat> chat(String id) {
        return snapshot.chats().stream().filter(chat -> chat.id().equals(id)).findFirst();
    }

    private AnswerForm form(String id) {
        return Optional.ofNullable(forms.get(id)).orElseThrow(() -> new BadInputException(tr("web.changed")));
    }

    private Meeting meeting(String id) {
        return snapshot.meeting(id).orElseThrow(() -> new BadInputException(tr("phone.gone")));
    }

    private MeetingPresenter presenter(Meeting meeting) {
        return new MeetingPresenter(meeting, snapshot.me().orElseThrow());
    }
}
