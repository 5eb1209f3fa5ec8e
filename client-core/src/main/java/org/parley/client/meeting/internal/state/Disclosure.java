package org.parley.client.meeting.internal.state;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.parley.client.meeting.Method;
import org.parley.client.text.spi.Texts;

/** What a meeting's result reveals, in plain words. */
public final class Disclosure {
    private Disclosure() {}

    public static String of(MeetingState state) {
        Method method = state.method();
        String rule = method.rule().name().toLowerCase(Locale.ROOT);
        List<String> sentences = new ArrayList<>(List.of(Texts.get("reveals." + rule), Texts.get("reveals.rest")));
        // What matters is the fewest answers that the result may rest on, not how many are hoped for.
        if ((state.isBeforeClosing() ? state.minAnswers() : state.roster().size()) == 2) {
            sentences.add(Texts.get("reveals.two." + rule));
        }
        if (method.fallbacks() > 0) {
            sentences.add(
                    method.fallbacks() == 1
                            ? Texts.get("reveals.fallback")
                            : Texts.get("reveals.fallbacks", method.fallbacks()));
        }
        if (!state.epoch().consent().needed().isEmpty()) {
            sentences.add(Texts.get(state.epoch().consent().rerunOf().isPresent() ? "reveals.rerun" : "reveals.again"));
        }
        sentences.addAll(state.epoch().protocol().reveals(method));
        return String.join(" ", sentences);
    }
}
