package org.parley.client.meeting.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.parley.client.meeting.Invitation;
import org.parley.client.meeting.internal.state.MeetingState;
import org.parley.client.text.spi.Texts;
import org.parley.wire.spi.Link;
import org.parley.wire.spi.rpc.AppLocations;

/** Words the message around a meeting's link. */
final class InvitationText {
    private InvitationText() {}

    static Invitation around(Link link, MeetingState state, AppLocations apps) {
        Optional<String> webLink = apps.web().map(link::textAt);
        // Only a tally can be answered in a browser.
        Optional<String> leading = webLink.filter(present -> state.method().isTally());
        List<String> paragraphs = new ArrayList<>(List.of(Texts.get(
                "share.intro",
                state.members().organiser().name(),
                state.schedule().details().title().replace('\n', ' '))));
        leading.ifPresent(text -> paragraphs.addAll(List.of(Texts.get("share.web"), text)));
        paragraphs.addAll(MeetingMessages.terms(state.schedule(), state.method()));
        if (leading.isPresent()) {
            paragraphs.add(Texts.get("share.web.app")
                    + apps.appUrl()
                            .map(url -> " " + Texts.get("share.web.get", url))
                            .orElse(""));
        } else {
            paragraphs.add(
                    apps.appUrl().map(url -> Texts.get("share.app", url)).orElseGet(() -> Texts.get("share.ask")));
            paragraphs.add(Texts.get("share.paste"));
        }
        paragraphs.add(link.text());
        if (!state.terms().open()) {
            paragraphs.add(Texts.get("share.address"));
        }
        return new Invitation(link.text(), String.join("\n\n", paragraphs), webLink);
    }
}
