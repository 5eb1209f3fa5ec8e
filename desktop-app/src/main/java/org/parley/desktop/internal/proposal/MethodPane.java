package org.parley.desktop.internal.proposal;

import static java.util.Objects.requireNonNull;
import static org.parley.app.spi.Words.tr;

import java.awt.BorderLayout;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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
import org.parley.desktop.internal.kit.Region;

/** How the time is chosen, by when, and who must come back for it. */
final class MethodPane extends JPanel {

    private final Map<Rule, JRadioButton> rules = new LinkedHashMap<>();
    private final DeadlinePicker deadline = new DeadlinePicker(Optional.empty());
    private final JRadioButton everyone;
    private final JRadioButton some;
    private final Region quorumRegion = new Region();
    private final LabelledField<Choice<String>> protocol = new LabelledField<>(
                    "method.protocol",
                    new Choice<>(
                            Stream.concat(Stream.of(Method.TALLY), Method.MPROS.stream())
                                    .toList(),
                            name -> tr("protocol." + name)))
            .explained();
    private final LabelledField<Choice<FormChoices.Keys>> keys =
            new LabelledField<>("method.keys", new Choice<>(FormChoices.KEYS, FormChoices.Keys::label)).explained();
    private final LabelledField<Choice<Integer>> levels = new LabelledField<>(
            "method.levels", new Choice<>(numbers(1, 20), String::valueOf).choose(Method.DEFAULT_LEVELS));
    private final LabelledField<Choice<Integer>> least = new LabelledField<>(
            "method.least",
            new Choice<>(
                    Stream.concat(Stream.of(0), numbers(2, 200).stream()).toList(),
                    count -> count == 0 ? tr("method.least.default") : count.toString()));
    private final JCheckBox advanced = Controls.check("method.advanced", false);
    private LabelledField<Choice<Integer>> quorum = quorumField(2);

    MethodPane() {
        super(new BorderLayout());
        ButtonGroup ruleGroup = new ButtonGroup();
        JPanel left = Controls.column(8, Controls.heading("method.rule"));
        for (Rule rule : List.of(Rule.SUM, Rule.MIN, Rule.ATTENDANCE)) {
            JRadioButton option = Controls.radio(
                    "rule." + rule.name().toLowerCase(Locale.ROOT), ruleGroup, rule == Rule.SUM, () -> {});
            rules.put(rule, option);
            left.add(Controls.explained(option));
        }
        ButtonGroup backGroup = new ButtonGroup();
        everyone = Controls.radio("back.everyone", backGroup, true, this::adapt);
        some = Controls.radio("back.some", backGroup, false, this::adapt);
        JPanel right = Controls.column(
                8,
                Controls.heading("method.back"),
                Controls.explained(everyone),
                Controls.explained(some),
                quorumRegion);
        JPanel expert = Controls.column(12, Controls.halves(protocol, keys), Controls.halves(levels, least));
        expert.setVisible(false);
        advanced.addItemListener(event -> expert.setVisible(advanced.isSelected()));
        protocol.control().addActionListener(event -> adapt());
        for (JPanel half : List.of(left, right)) {
            half.setFocusTraversalPolicyProvider(true);
            half.setFocusTraversalPolicy(new LayoutFocusTraversalPolicy());
        }
        add(Controls.column(18, Controls.halves(left, right), deadline, advanced, expert));
    }

    /** Offers the quorums that this many people allow. */
    void showFor(int people) {
        quorumRegion.show(people, () -> {
            int before = quorum.control().value();
            quorum = quorumField(people);
            if (some.isSelected()) {
                quorum.control().choose(Math.min(before, people));
            }
            return quorum;
        });
        adapt();
    }

    Method method() {
        List.of(protocol, least, quorum).forEach(LabelledField::clear);
        return chosen();
    }

    MethodDraft draft() {
        return new MethodDraft(chosen(), deadline.chosen(), minAnswers());
    }

    void resume(MethodDraft draft) {
        Method method = draft.method();
        requireNonNull(rules.get(method.rule())).setSelected(true);
        method.quorum().ifPresent(members -> {
            some.setSelected(true);
            quorum = quorumField(members);
            quorum.control().choose(members);
        });
        if (method.isTally()) {
            levels.control().choose(method.levels());
        }
        keys.control().choose(draft.keys());
        protocol.control().choose(method.protocol());
        least.control().choose(draft.minAnswers().orElse(0));
        draft.deadline().ifPresent(deadline::choose);
        advanced.setSelected(draft.isAdvanced());
    }

    private Method chosen() {
        if (!isTally()) {
            return Method.mpros(
                    protocol.control().value(), keys.control().value().parameters());
        }
        Rule rule = rules.entrySet().stream()
                .filter(entry -> entry.getValue().isSelected())
                .findFirst()
                .orElseThrow()
                .getKey();
        Method tally = Method.tally(rule, levels.control().value());
        return some.isSelected() ? tally.withQuorum(quorum.control().value()) : tally;
    }

    Optional<Instant> deadline() {
        return deadline.deadline();
    }

    OptionalInt minAnswers() {
        int count = least.control().value();
        return count == 0 ? OptionalInt.empty() : OptionalInt.of(count);
    }

    void refuse(InvalidMeetingException refusal) {
        if (refusal.part() == InvalidMeetingException.Part.DEADLINE) {
            deadline.refuse(refusal);
        } else if (refusal.part() == InvalidMeetingException.Part.METHOD && some.isSelected()) {
            quorum.refuse(refusal);
        } else {
            advanced.setSelected(true);
            (refusal.part() == InvalidMeetingException.Part.METHOD ? protocol : least).refuse(refusal);
        }
    }

    private boolean isTally() {
        return protocol.control().value().equals(Method.TALLY);
    }

    private void adapt() {
        if (!isTally()) {
            everyone.setSelected(true);
            requireNonNull(rules.get(
                            Method.mpros(protocol.control().value(), Map.of()).rule()))
                    .setSelected(true);
        }
        rules.values().forEach(option -> option.setEnabled(isTally()));
        some.setEnabled(isTally());
        levels.control().setEnabled(isTally());
        keys.control().setEnabled(!isTally());
        quorumRegion.setVisible(some.isSelected());
    }

    private static LabelledField<Choice<Integer>> quorumField(int people) {
        return new LabelledField<>(
                "back.count",
                new Choice<>(numbers(2, Math.max(2, people)), String::valueOf).choose(Method.majorityOf(people)));
    }

    private static List<Integer> numbers(int from, int to) {
        return IntStream.rangeClosed(from, to).boxed().toList();
    }
}
