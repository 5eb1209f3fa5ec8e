package org.parley.client.meeting.internal.state;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.parley.client.meeting.Method;
import org.parley.client.text.spi.Texts;

/** What a meeting's result reveals, in plain words. */
public final class Disclosure {
    private Disclosure() {}

    public static String of(MeetingState state) {
        EpochConsent consent = state.epoch().consent();
        return of(
                state.method(),
                state.epoch().protocol(),
                // What matters is the fewest answers that the result may rest on, not how many are hoped for.
                (state.isBeforeClosing() ? state.minAnswers() : state.roster().size()) == 2,
                consent.needed().isEmpty()
                        ? Optional.empty()
                        : Optional.of(consent.rerunOf().isPresent() ? "reveals.rerun" : "reveals.again"));
    }

    /** For someone who has not joined, and so has had no part in an earlier result. */
    public static String ofFirstResult(Method method, boolean twoSuffice) {
        return of(method, DecisionProtocol.of(method), twoSuffice, Optional.empty());
    }

    private static String of(
            Method method, DecisionProtocol protocol, boolean twoSuffice, Optional<String> secondResult) {
        String rule = method.rule().name().toLowerCase(Locale.ROOT);
        List<String> sentences = new ArrayList<>(List.of(Texts.get("reveals." + rule), Texts.get("reveals.rest")));
        if (twoSuffice) {
            sentences.add(Texts.get("reveals.two." + rule));
        }
        if (method.fallbacks() > 0) {
            sentences.add(
                    method.fallbacks() == 1
                            ? Texts.get("reveals.fallback")
                            : Texts.get("reveals.fallbacks", method.fallbacks()));
        }
        secondResult.ifPresent(key -> sentences.add(Texts.get(key)));
        sentences.addAll(protocol.reveals(method));
        return String.join(" ", sentences);
    }
}
