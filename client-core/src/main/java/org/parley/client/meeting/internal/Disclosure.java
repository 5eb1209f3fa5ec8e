package org.parley.client.meeting.internal;

import java.util.ArrayList;
import java.util.List;
import org.parley.client.meeting.Method;
import org.parley.client.text.internal.Texts;

/** What a meeting's result reveals, in plain words. */
final class Disclosure {
    private Disclosure() {}

    static String of(Minutes minutes) {
        Method method = minutes.method();
        List<String> sentences = new ArrayList<>(List.of(Texts.get("reveals." + Formats.word(method.rule()))));
        if (method.protocol().endsWith("-rb")) {
            sentences.add(Texts.get("reveals.ranks"));
        }
        sentences.add(Texts.get("reveals.rest"));
        // What matters is the fewest answers that the result may rest on, not how many are hoped for.
        int least = minutes.isBeforeClosing()
                ? minutes.terms.minAnswers().getAsInt()
                : minutes.roster().size();
        if (least == 2) {
            sentences.add(Texts.get("reveals.two." + Formats.word(method.rule())));
        }
        if (!minutes.epoch.consentNeeded.isEmpty()) {
            sentences.add(Texts.get("reveals.rerun"));
        }
        method.quorum().ifPresent(quorum -> sentences.add(Texts.get("reveals.quorum", quorum)));
        if (method.quorum().isPresent() || !method.isTally()) {
            sentences.add(Texts.get("reveals.dealer"));
        }
        return String.join(" ", sentences);
    }
}
