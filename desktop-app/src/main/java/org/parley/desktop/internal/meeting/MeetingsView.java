package org.parley.desktop.internal.meeting;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.parley.app.spi.AnswerDraft;
import org.parley.app.spi.AppModel;
import org.parley.app.spi.MeetingPresenter;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.MeetingMessage;
import org.parley.desktop.internal.kit.Controls;
import org.parley.desktop.internal.kit.ListAndDetail;
import org.parley.desktop.internal.kit.Region;
import org.parley.desktop.internal.kit.Row;
import org.parley.desktop.internal.kit.WindowContent;
import org.parley.desktop.internal.proposal.ProposalSheet;

/** All meetings, those that need the user first. */
public final class MeetingsView extends ListAndDetail {
    private final WindowContent stage;
    private final AppModel model;
    private final Consumer<String> openChat;
    private final Map<String, AnswerDraft> drafts = new HashMap<>();
    private @Nullable MeetingPane page;
    private List<Meeting> listed = List.of();
    private List<Row> rows = List.of();

    public MeetingsView(WindowContent stage, AppModel model, Consumer<String> openChat, Runnable join) {
        super("tab.meetings");
        this.stage = stage;
        this.model = model;
        this.openChat = openChat;
        offer(Controls.primary("meeting.new", this::propose));
        offer(Controls.button("join", join));
    }

    public void propose() {
        ProposalSheet.fresh(stage, model, this::made).open();
    }

    private void made(Meeting meeting) {
        choose(meeting.id());
        MessageSheet.open(stage, model, meeting, MeetingMessage.Kind.INVITATION);
    }

    /** The model replaces its list whenever a meeting changes, so comparing the contents would only cost time. */
    @Override
    @SuppressWarnings("ReferenceEquality")
    protected List<Row> rows() {
        if (listed != model.meetings()) {
            listed = model.meetings();
            rows = listed.stream().map(MeetingsView::row).toList();
        }
        return rows;
    }

    @Override
    protected void present(String id, Region region) {
        Optional<Meeting> meeting =
                model.meetings().stream().filter(each -> each.id().equals(id)).findFirst();
        if (meeting.isEmpty()) {
            String hint = model.isLoading() ? "loading" : "meetings.none";
            region.show(hint, () -> Controls.hint(hint));
            return;
        }
        region.show(id, () -> {
            page = new MeetingPane(stage, model, drafts, meeting.get(), () -> openChat.accept(id), this::made);
            return page;
        });
        requireNonNull(page).update(meeting.get());
    }

    private static Row row(Meeting meeting) {
        boolean due = AppModel.needsMe(meeting);
        String style = due ? "link" : meeting.state() == Meeting.State.DECIDED ? "good" : "muted";
        return new Row(
                meeting.id(), meeting.details().title(), MeetingPresenter.summary(meeting), style, due ? "•" : "");
    }
}
