package org.parley.android.internal.proposal;

import static java.util.stream.Collectors.toList;
import static org.parley.app.spi.Words.tr;

import android.os.Bundle;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.parley.android.internal.kit.PageLayout;
import org.parley.android.internal.kit.TextStyle;
import org.parley.android.internal.kit.ViewColumn;
import org.parley.android.internal.page.PageContext;
import org.parley.app.spi.Dates;
import org.parley.app.spi.FormChoices;
import org.parley.app.spi.MethodDraft;
import org.parley.client.meeting.Method;
import org.parley.client.meeting.Rule;

/** How the time is chosen, by when, and who must come back for it. */
record MethodForm(PageContext stage) {
    private static final String RULE = "method.rule";
    private static final String KEYHOLDERS = "method.back";
    private static final String FALLBACKS = "method.fallbacks";
    private static final String QUORUM = "method.quorum";
    private static final String DEADLINE = "deadline";
    private static final String ADVANCED = "method.advanced";
    private static final String PROTOCOL = "method.protocol";
    private static final String KEYS = "method.keys";
    private static final String LEVELS = "method.levels";
    private static final String LEAST = "method.least";

    /** What everyone is shown: the deadline, and the rest in two sentences. */
    void renderSummary(PageLayout frame, Runnable open) {
        frame.body.setting(
                tr(DEADLINE),
                deadline().map(Dates::moment).orElseGet(() -> tr("deadline.none")),
                () -> Deadlines.ask(
                        stage,
                        deadline(),
                        time -> change(state -> state.putString(
                                DEADLINE, time.map(Instant::toString).orElse(null)))));
        frame.body.text(TextStyle.SMALL, tr("deadline.hint"));
        frame.body.text(TextStyle.MUTED, draft().summary());
        frame.body.quiet(tr("method.open"), open);
    }

    void render(PageLayout frame) {
        ViewColumn body = frame.body;
        if (isTally()) {
            body.text(TextStyle.SECTION, tr(RULE));
            for (Rule rule : FormChoices.RULES) {
                body.option(
                        FormChoices.keyOf(rule),
                        rule == rule(),
                        () -> change(state -> state.putString(RULE, rule.name())));
            }
            if (state().getInt(QUORUM) == 0) {
                number(
                        body,
                        KEYHOLDERS,
                        keyholders(),
                        FormChoices.keyholders(keyholders()),
                        FormChoices::keyholdersLabel);
                body.text(TextStyle.SMALL, tr("method.back.hint"));
            }
            number(body, FALLBACKS, fallbacks(), FormChoices.fallbacks(), FormChoices::fallbacksLabel);
            body.text(TextStyle.SMALL, tr("method.fallbacks.hint"));
        }
        if (state().getBoolean(ADVANCED)) {
            advanced(body);
        } else {
            body.quiet(tr(ADVANCED), () -> change(state -> state.putBoolean(ADVANCED, true)));
        }
    }

    MethodDraft draft() {
        Method method = isTally()
                ? FormChoices.tally(rule(), levels(), keyholders(), fallbacks(), state().getInt(QUORUM))
                : Method.mpros(
                        protocol(), FormChoices.KEYS.get(state().getInt(KEYS)).parameters());
        int least = state().getInt(LEAST);
        return new MethodDraft(method, deadline(), least == 0 ? OptionalInt.empty() : OptionalInt.of(least));
    }

    void resume(MethodDraft draft) {
        Method method = draft.method();
        state().putString(PROTOCOL, method.protocol());
        if (method.isTally()) {
            state().putString(RULE, method.rule().name());
            state().putInt(KEYHOLDERS, method.keyholders());
            state().putInt(FALLBACKS, method.fallbacks());
        }
        state().putInt(QUORUM, method.quorum().orElse(0));
        state().putInt(LEVELS, draft.levels());
        state().putInt(KEYS, FormChoices.KEYS.indexOf(draft.keys()));
        state().putInt(LEAST, draft.minAnswers().orElse(0));
        state().putString(DEADLINE, draft.deadline().map(Instant::toString).orElse(null));
        state().putBoolean(ADVANCED, draft.isAdvanced());
    }

    private void advanced(ViewColumn body) {
        body.text(TextStyle.SECTION, tr(ADVANCED));
        body.setting(
                tr(PROTOCOL),
                tr("protocol." + protocol()),
                () -> stage.choose(
                        tr(PROTOCOL),
                        FormChoices.PROTOCOLS,
                        protocol(),
                        name -> tr("protocol." + name),
                        name -> state().putString(PROTOCOL, name)));
        body.text(TextStyle.SMALL, tr("method.protocol.hint"));
        if (isTally()) {
            number(body, QUORUM, state().getInt(QUORUM), FormChoices.headCounts(), FormChoices::quorumLabel);
            body.text(TextStyle.SMALL, tr("method.quorum.hint"));
            if (FormChoices.hasRanks(rule())) {
                number(body, LEVELS, levels(), FormChoices.levels(levels()), String::valueOf);
            }
        } else {
            number(
                    body,
                    KEYS,
                    state().getInt(KEYS),
                    IntStream.range(0, FormChoices.KEYS.size()).boxed().collect(toList()),
                    index -> FormChoices.KEYS.get(index).label());
        }
        number(body, LEAST, state().getInt(LEAST), FormChoices.headCounts(), FormChoices::leastLabel);
    }

    private void number(
            ViewColumn body, String key, int value, List<Integer> options, Function<Integer, String> label) {
        body.setting(
                tr(key),
                label.apply(value),
                () -> stage.choose(tr(key), options, value, label, chosen -> state().putInt(key, chosen)));
    }

    private void change(Consumer<Bundle> change) {
        change.accept(state());
        stage.forgive();
    }

    private Optional<Instant> deadline() {
        return Optional.ofNullable(state().getString(DEADLINE)).map(Instant::parse);
    }

    private int keyholders() {
        return state().getInt(KEYHOLDERS, Method.DEFAULT_KEYHOLDERS);
    }

    private int fallbacks() {
        return state().getInt(FALLBACKS, Method.DEFAULT_FALLBACKS);
    }

    private int levels() {
        return state().getInt(LEVELS, Method.DEFAULT_LEVELS);
    }

    private Rule rule() {
        return Rule.valueOf(
                state().getString(RULE, MethodDraft.USUAL.method().rule().name()));
    }

    private String protocol() {
        return state().getString(PROTOCOL, Method.TALLY);
    }

    private boolean isTally() {
        return protocol().equals(Method.TALLY);
    }

    private Bundle state() {
        return stage.state();
    }
}
