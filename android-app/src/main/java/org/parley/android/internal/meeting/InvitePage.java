package org.parley.android.internal.meeting;

import static java.util.stream.Collectors.toSet;
import static org.parley.app.spi.Words.tr;

import java.util.List;
import java.util.Set;
import org.parley.android.internal.kit.PageLayout;
import org.parley.android.internal.page.Page;
import org.parley.android.internal.page.PageContext;
import org.parley.android.internal.people.PeoplePicker;
import org.parley.android.internal.platform.Route;
import org.parley.client.meeting.Invitee;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.Participant;

/** Asks more people to a meeting. */
public final class InvitePage implements Page {
    private final PageContext stage;
    private final PeoplePicker people;

    public InvitePage(PageContext stage) {
        this.stage = stage;
        Set<String> present = stage.meeting().map(Meeting::participants).orElse(List.of()).stream()
                .filter(person -> person.status() != Participant.Status.DROPPED)
                .map(Participant::email)
                .collect(toSet());
        people = new PeoplePicker(stage, true, present);
    }

    @Override
    public void render(PageLayout frame) {
        frame.bar(tr("invite"));
        people.render(frame);
        frame.foot.primary(tr("invite.do"), this::invite);
    }

    private void invite() {
        if (!people.takeTyped()) {
            return;
        }
        List<Invitee> invitees = people.invitees();
        if (invitees.isEmpty()) {
            people.refuse(tr("error.empty"));
        } else {
            stage.run(
                    stage.model().change(client -> client.meetings().invite(stage.argument(), invitees)),
                    meeting -> stage.replace(Route.INVITATION, meeting.id()));
        }
    }
}
