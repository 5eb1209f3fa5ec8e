package org.parley.android.internal.people;

import static java.util.stream.Collectors.toList;
import static org.parley.client.app.internal.Words.tr;

import java.util.List;
import java.util.Set;
import org.parley.android.internal.Page;
import org.parley.android.internal.Route;
import org.parley.android.internal.Stage;
import org.parley.android.internal.kit.Field;
import org.parley.android.internal.kit.Frame;
import org.parley.client.meeting.Invitee;

/** Starts a group chat. */
public final class NewGroupPage implements Page {
    private final Stage stage;
    private final Field title;
    private final PeoplePicker people;

    public NewGroupPage(Stage stage) {
        this.stage = stage;
        title = new Field(stage, "group.title", Field.Kind.LINE);
        people = new PeoplePicker(stage, false, Set.of());
    }

    @Override
    public void render(Frame frame) {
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
