package org.parley.android.internal.people;

import static java.util.stream.Collectors.toList;
import static org.parley.app.spi.Words.tr;

import java.util.List;
import java.util.Set;
import org.parley.android.internal.kit.PageLayout;
import org.parley.android.internal.page.Page;
import org.parley.android.internal.page.PageContext;
import org.parley.android.internal.page.TextField;
import org.parley.android.internal.platform.Route;
import org.parley.client.meeting.Invitee;

/** Starts a group chat. */
public final class NewGroupPage implements Page {
    private final PageContext stage;
    private final TextField title;
    private final PeoplePicker people;

    public NewGroupPage(PageContext stage) {
        this.stage = stage;
        title = new TextField(stage, "group.title", TextField.Kind.LINE);
        people = new PeoplePicker(stage, false, Set.of());
    }

    @Override
    public void render(PageLayout frame) {
        frame.bar(tr("group.new"));
        title.render(frame);
        people.render(frame);
        frame.foot.primary(tr("group.start"), this::start);
    }

    private void start() {
        if (people.takeTyped() && title.isFilled()) {
            String name = title.text();
            List<String> emails = people.invitees().stream().map(Invitee::email).collect(toList());
            stage.run(
                    stage.model().change(client -> client.chats().startGroup(name, emails)),
                    chat -> stage.replace(Route.CHAT, chat.id()));
        }
    }
}
