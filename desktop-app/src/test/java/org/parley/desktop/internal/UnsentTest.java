package org.parley.desktop.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.parley.app.spi.Words.tr;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.parley.client.Client;
import org.parley.client.ClientSettings;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.Method;
import org.parley.client.meeting.Rule;
import org.parley.client.meeting.Slot;
import org.parley.desktop.internal.kit.Cell;

class UnsentTest extends OnScreen {
    @Test
    void anAnswerGivenElsewhereReplacesAnUntouchedGrid() {
        Client ben = servers.person("Ben", BEN);
        startAsAna();
        propose(ben, "Lunch", 3, terms -> terms, ANA);
        app.find(Cell.class, "cell");

        try (Client commandLine = Client.open(ClientSettings.in(home())).orElseThrow()) {
            answer(commandLine, "Lunch", "2");
        }

        app.shows(tr("open.answered"));
    }

    @Test
    void ticksSurviveAChangeOfLengthAndTheChangeIsPointedOut() {
        Client ben = servers.person("Ben", BEN);
        startAsAna();
        Meeting meeting = propose(ben, "Lunch", 3, terms -> terms, ANA);
        app.click("cell");
        app.shows(tr("answer.send"));
        List<Slot> longer = meeting.slots().stream()
                .map(slot -> slot.lasting(Duration.ofHours(3)))
                .toList();

        ben.meetings().edit(meeting.id(), meeting.details(), longer);

        app.shows(tr("answer.fresh"));
        app.click("answer.send");
        answer(ben, "Lunch", "1=2=3");
        app.showsWhile(tr("state.decided"), servers::sync);
        assertThat(meeting(ben, "Lunch").winners()).containsExactly(longer.get(0));
    }

    @Test
    void theLastStepOfAHalfMadeMeetingOutlastsARestart() {
        Client ben = servers.person("Ben", BEN);
        servers.person("Cleo", CLEO);
        startAsAna();
        app.click("meeting.new");
        app.fill("details.title", "Picnic");
        app.click("next");
        app.click("slots.later");
        app.click("cell");
        app.click("next");
        app.fill("people.emails", BEN + ", " + CLEO);
        app.select("deadline", 2);
        app.select("deadline.hour", 0);
        app.click("method.open");
        app.click("rule.min");
        app.select("method.back", 0);
        app.select("method.fallbacks", 2);
        app.click("method.advanced");
        app.select("method.levels", 2);

        app.close();
        app.start(Optional.empty());

        app.click("meeting.new");
        for (int step = 0; step < 3; step++) {
            app.click("next");
        }
        Meeting made = meeting(ben, "Picnic");
        assertThat(made.method())
                .isEqualTo(Method.tally(Rule.MIN, 3).withKeyholders(2).withFallbacks(2));
        assertThat(made.deadline()).isPresent();
    }

    @Test
    void ticksMessagesAndAHalfMadeMeetingOutlastARestart() {
        Client ben = servers.person("Ben", BEN);
        startAsAna();
        propose(ben, "Lunch", 3, terms -> terms, ANA);
        app.find(Cell.class, "cell");
        Cell second = app.all(Cell.class, "cell").get(1);
        App.onScreen(() -> second.doClick());
        app.click("tab.chats");
        app.fill("chat.message", "half a thought");
        app.click("tab.meetings");
        app.click("meeting.new");
        app.fill("details.title", "Picnic");
        app.click("next");
        app.click("slots.later");
        app.click("cell");
        app.shows(tr("slots.count", 1));

        app.close();
        app.start(Optional.empty());

        app.click("meeting.new");
        assertThat(app.textIn("details.title")).isEqualTo("Picnic");
        app.click("next");
        app.shows(tr("slots.count", 1));
        app.click("cancel");
        app.click("answer.send");
        app.shows(tr("open.answered"));
        app.click("tab.chats");
        assertThat(app.textIn("chat.message")).isEqualTo("half a thought");
        answer(ben, "Lunch", "1=2=3");
        app.click("tab.meetings");
        app.showsWhile(tr("state.decided"), servers::sync);
        assertThat(meeting(ben, "Lunch").winners())
                .containsExactly(meeting(ben, "Lunch").slots().get(1));
    }
}
