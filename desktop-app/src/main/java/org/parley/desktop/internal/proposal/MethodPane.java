package org.parley.desktop.internal.proposal;

import static java.util.Objects.requireNonNull;
import static org.parley.app.spi.Words.tr;

import java.awt.BorderLayout;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Function;
import javax.swing.ButtonGroup;
import javax.swing.JCheckBox;
import javax.swing.JPanel;
import javax.swing.JRadioButton;
import javax.swing.LayoutFocusTraversalPolicy;
import org.parley.app.spi.FormChoices;
import org.parley.app.spi.MethodDraft;
import org.parley.client.meeting.InvalidMeetingException;
import org.parley.client.meeting.Method;
import org.parley.client.meeting.Rule;
import org.parley.desktop.internal.kit.Choice;
import org.parley.desktop.internal.kit.Controls;
import org.parley.desktop.internal.kit.LabelledField;

/** How the time is chosen, and who must come back for it. */
final class MethodPane extends JPanel {
    private final Map<Rule, JRadioButton> rules = new LinkedHashMap<>();
    private final LabelledField<Choice<Integer>> keyholders;
    private final LabelledField<Choice<Integer>> fallbacks;
    private final LabelledField<Choice<Integer>> levels;
    private final LabelledField<Choice<Integer>> least;
    private final LabelledField<Choice<Integer>> quorum;
    private final LabelledField<Choice<String>> protocol;
    private final LabelledField<Choice<FormChoices.Keys>> keys;
    private final JCheckBox advanced;

    MethodPane(MethodDraft start) {
        super(new BorderLayout());
        Method method = start.method();
        Method tally = method.isTally() ? method : Method.availability();
        ButtonGroup group = new ButtonGroup();
        JPanel left = Controls.column(8, Controls.heading("method.rule"));
        for (Rule rule : FormChoices.RULES) {
            JRadioButton option = Controls.radio(FormChoices.keyOf(rule), group, rule == method.rule(), this::adapt);
            rules.put(rule, option);
            left.add(Controls.explained(option));
        }
        keyholders = field(
                        "method.back",
                        FormChoices.keyholders(tally.keyholders()),
                        FormChoices::keyholdersLabel,
                        tally.keyholders())
                .explained();
        fallbacks = field("method.fallbacks", FormChoices.fallbacks(), FormChoices::fallbacksLabel, tally.fallbacks())
                .explained();
        levels = field("method.levels", FormChoices.levels(start.levels()), String::valueOf, start.levels());
        least = field(
                "method.least",
                FormChoices.headCounts(),
                FormChoices::leastLabel,
                start.minAnswers().orElse(0));
        quorum = field(
                        "method.quorum",
                        FormChoices.headCounts(),
                        FormChoices::quorumLabel,
                        method.quorum().orElse(0))
                .explained();
        protocol = field("method.protocol", FormChoices.PROTOCOLS, name -> tr("protocol." + name), method.protocol())
                .explained();
        keys = field("method.keys", FormChoices.KEYS, FormChoices.Keys::label, start.keys())
                .explained();
        advanced = Controls.check("method.advanced", start.isAdvanced());

        JPanel right = Controls.column(16, keyholders, fallbacks);
        JPanel expert = Controls.column(12, Controls.halves(protocol, keys), Controls.halves(levels, least), quorum);
        expert.setVisible(advanced.isSelected());
        advanced.addItemListener(event -> expert.setVisible(advanced.isSelected()));
        protocol.control().addActionListener(event -> adapt());
        quorum.control().addActionListener(event -> adapt());
        for (JPanel half : List.of(left, right)) {
            half.setFocusTraversalPolicyProvider(true);
            half.setFocusTraversalPolicy(new LayoutFocusTraversalPolicy());
        }
        add(Controls.column(18, Controls.halves(left, right), advanced, expert));
        adapt();
    }

    Method method() {
        return isTally()
                ? FormChoices.tally(
                        rule(),
                        levels.control().value(),
                        keyholders.control().value(),
                        fallbacks.control().value(),
                        quorum.control().value())
                : Method.mpros(
                        protocol.control().value(), keys.control().value().parameters());
    }

    OptionalInt minAnswers() {
        int count = least.control().value();
        return count == 0 ? OptionalInt.empty() : OptionalInt.of(count);
    }

    void clearRefusal() {
        List.of(protocol, least, quorum, keyholders).forEach(LabelledField::clear);
    }

    void refuse(InvalidMeetingException refusal) {
        if (refusal.part() == InvalidMeetingException.Part.METHOD
                && keyholders.control().isEnabled()) {
            keyholders.refuse(refusal);
            return;
        }
        advanced.setSelected(true);
        (refusal.part() != InvalidMeetingException.Part.METHOD ? least : isTally() ? quorum : protocol).refuse(refusal);
    }

    private Rule rule() {
        return rules.entrySet().stream()
                .filter(entry -> entry.getValue().isSelected())
                .findFirst()
                .orElseThrow()
                .getKey();
    }

    private boolean isTally() {
        return protocol.control().value().equals(Method.TALLY);
    }

    private void adapt() {
        if (!isTally()) {
            requireNonNull(rules.get(method().rule())).setSelected(true);
            keyholders.control().choose(Method.EVERYONE);
            fallbacks.control().choose(0);
        } else if (!fallbacks.control().isEnabled()) {
            keyholders.control().choose(Method.DEFAULT_KEYHOLDERS);
            fallbacks.control().choose(Method.DEFAULT_FALLBACKS);
        }
        rules.values().forEach(option -> option.setEnabled(isTally()));
        keyholders.control().setEnabled(isTally() && quorum.control().value() == 0);
        fallbacks.control().setEnabled(isTally());
        quorum.control().setEnabled(isTally());
        levels.control().setEnabled(isTally() && FormChoices.hasRanks(rule()));
        keys.control().setEnabled(!isTally());
    }

    private static <T> LabelledField<Choice<T>> field(String key, List<T> values, Function<T, String> label, T chosen) {
        return new LabelledField<>(key, new Choice<>(values, label).choose(chosen));
    }
}
