package org.parley.android.internal.proposal;

import static java.util.stream.Collectors.toList;
import static org.parley.app.spi.Words.tr;

import android.os.Bundle;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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
    private static final String SOME = "back.some";
    private static final String QUORUM = "back.count";
    private static final String DEADLINE = "deadline";
    private static final String ADVANCED = "method.advanced";
    private static final String PROTOCOL = "method.protocol";
    private static final String KEYS = "method.keys";
    private static final String LEVELS = "method.levels";
    private static final String LEAST = "method.least";

    void render(PageLayout frame, int people) {
        ViewColumn body = frame.body;
        if (isTally()) {
            body.text(TextStyle.SECTION, tr(RULE));
            for (Rule rule : List.of(Rule.SUM, Rule.MIN, Rule.ATTENDANCE)) {
                body.option(
                        "rule." + rule.name().toLowerCase(Locale.ROOT),
                        rule == rule(),
                        () -> change(state -> state.putString(RULE, rule.name())));
            }
        }
        body.setting(
                tr(DEADLINE),
                deadline().map(Dates::moment).orElseGet(() -> tr("deadline.none")),
                () -> Deadlines.ask(
                        stage,
                        deadline(),
                        time -> change(state -> state.putString(
                                DEADLINE, time.map(Instant::toString).orElse(null)))));
        body.text(TextStyle.SMALL, tr("deadline.hint"));
        if (isTally()) {
            boolean some = state().getBoolean(SOME);
            body.text(TextStyle.SECTION, tr("method.back"));
            body.option("back.everyone", !some, () -> change(state -> state.putBoolean(SOME, false)));
            body.option(SOME, some, () -> change(state -> state.putBoolean(SOME, true)));
            if (some) {
                number(body, QUORUM, quorum(people), IntStream.rangeClosed(2, Math.max(2, people)), String::valueOf);
            }
        }
        if (state().getBoolean(ADVANCED)) {
            advanced(body);
        } else {
            body.quiet(tr(ADVANCED), () -> change(state -> state.putBoolean(ADVANCED, true)));
        }
    }

    Method method(int people) {
        if (!isTally()) {
            return Method.mpros(
                    protocol(), FormChoices.KEYS.get(state().getInt(KEYS)).parameters());
        }
        Method tally = Method.tally(rule(), levels());
        return state().getBoolean(SOME) ? tally.withQuorum(quorum(people)) : tally;
    }

    MethodDraft draft(int people) {
        return new MethodDraft(method(people), deadline(), minAnswers());
    }

    void resume(MethodDraft draft) {
        Method method = draft.method();
        state().putString(PROTOCOL, method.protocol());
        state().putString(RULE, method.rule().name());
        state().putBoolean(SOME, method.quorum().isPresent());
        method.quorum().ifPresent(members -> state().putInt(QUORUM, members));
        if (method.isTally()) {
            state().putInt(LEVELS, method.levels());
        }
        state().putInt(KEYS, FormChoices.KEYS.indexOf(draft.keys()));
        state().putInt(LEAST, draft.minAnswers().orElse(0));
        state().putString(DEADLINE, draft.deadline().map(Instant::toString).orElse(null));
        state().putBoolean(ADVANCED, draft.isAdvanced());
    }

    Optional<Instant> deadline() {
        return Optional.ofNullable(state().getString(DEADLINE)).map(Instant::parse);
    }

    OptionalInt minAnswers() {
        return state().getInt(LEAST) == 0 ? OptionalInt.empty() : OptionalInt.of(state().getInt(LEAST));
    }

    private void advanced(ViewColumn body) {
        List<String> protocols =
                Stream.concat(Stream.of(Method.TALLY), Method.MPROS.stream()).collect(toList());
        body.text(TextStyle.SECTION, tr(ADVANCED));
        body.setting(
                tr(PROTOCOL),
                tr("protocol." + protocol()),
                () -> stage.choose(
                        tr(PROTOCOL),
                        protocols,
                        protocol(),
                        name -> tr("protocol." + name),
                        name -> state().putString(PROTOCOL, name)));
        body.text(TextStyle.SMALL, tr("method.protocol.hint"));
        if (isTally()) {
            number(body, LEVELS, levels(), IntStream.rangeClosed(1, 20), String::valueOf);
        } else {
            number(
                    body,
                    KEYS,
                    state().getInt(KEYS),
                    IntStream.range(0, FormChoices.KEYS.size()),
                    index -> FormChoices.KEYS.get(index).label());
        }
        number(
                body,
                LEAST,
                state().getInt(LEAST),
                IntStream.rangeClosed(0, 200).filter(count -> count != 1),
                count -> count == 0 ? tr("method.least.default") : count.toString());
    }

    private void number(ViewColumn body, String key, int value, IntStream range, Function<Integer, String> label) {
        List<Integer> options = range.boxed().collect(toList());
        body.setting(
                tr(key),
                label.apply(value),
                () -> stage.choose(tr(key), options, value, label, chosen -> state().putInt(key, chosen)));
    }

    private void change(Consumer<Bundle> change) {
        change.accept(state());
        stage.forgive();
    }

    private int quorum(int people) {
        return Math.min(Math.max(2, people), state().getInt(QUORUM, Method.majorityOf(people)));
    }

    private int levels() {
        return state().getInt(LEVELS, Method.DEFAULT_LEVELS);
    }

    private Rule rule() {
        return Rule.valueOf(state().getString(RULE, Rule.SUM.name()));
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
