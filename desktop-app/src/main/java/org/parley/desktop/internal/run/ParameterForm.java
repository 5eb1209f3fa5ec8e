package org.parley.desktop.internal.run;

import static org.parley.app.spi.Words.tr;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import javax.swing.JCheckBox;
import javax.swing.JComponent;
import javax.swing.JPanel;
import javax.swing.JTextField;
import javax.swing.text.JTextComponent;
import org.parley.api.BadInputException;
import org.parley.api.Input;
import org.parley.api.Parameter;
import org.parley.api.Protocol;
import org.parley.app.spi.ResultTable;
import org.parley.app.spi.RunPurpose;
import org.parley.app.spi.TypedAmounts;
import org.parley.desktop.internal.kit.Choice;
import org.parley.desktop.internal.kit.Controls;
import org.parley.desktop.internal.kit.LabelledField;

/** The fields for a run's parameters: worded for a known purpose, and else made from what the protocol declares. */
final class ParameterForm {
    private static final long MAX_BID = 1_000_000_000;

    private final JPanel view = Controls.column(12);
    /** Each gives a value, or the empty string for the default. It has said why before it throws. */
    private final Map<String, IntFunction<String>> values = new LinkedHashMap<>();

    ParameterForm(RunPurpose purpose, Protocol<?> protocol) {
        switch (purpose) {
            case AT_LEAST ->
                typed(
                        "t",
                        LabelledField.line("terms.least"),
                        "2",
                        (text, parties) -> String.valueOf(TypedAmounts.whole(text, 2, parties)));
            case VOTE -> {
                typed(
                        "candidates",
                        new LabelledField<>("terms.candidates", Controls.area(5)).explained(),
                        "",
                        (text, parties) -> candidates(text));
                ticked("totals", "terms.totals", "true");
            }
            case AUCTION -> {
                typed(
                        "max-bid",
                        LabelledField.line("terms.max-bid"),
                        ResultTable.shown(1_000_000),
                        (text, parties) -> String.valueOf(TypedAmounts.whole(text, 1, MAX_BID)));
                ticked("price", "terms.second", "second");
            }
            case OTHER -> protocol.parameters().forEach(this::declared);
            default -> view.setVisible(false);
        }
    }

    JComponent view() {
        return view;
    }

    /** The parameters or, if one is wrong, nothing; its field then says why. */
    Optional<Map<String, String>> parameters(int parties) {
        Map<String, String> given = new TreeMap<>();
        try {
            values.forEach((name, value) -> given.put(name, value.apply(parties)));
        } catch (BadInputException shownAlready) {
            return Optional.empty();
        }
        given.values().removeIf(String::isEmpty);
        return Optional.of(given);
    }

    private static String candidates(String text) {
        List<String> names = Input.parse(tr("terms.candidates"), text).lines();
        if (names.size() < 2 || new HashSet<>(names).size() < names.size()) {
            throw new BadInputException(tr("terms.candidates.few"));
        }
        return String.join("\n", names);
    }

    private void typed(
            String name,
            LabelledField<? extends JTextComponent> field,
            String initial,
            BiFunction<String, Integer, String> reader) {
        field.control().setText(initial);
        view.add(field);
        values.put(name, parties -> {
            try {
                return reader.apply(field.text(), parties);
            } catch (BadInputException e) {
                field.refuse(e);
                throw e;
            }
        });
    }

    private void ticked(String name, String key, String value) {
        JCheckBox box = Controls.check(key, false);
        view.add(box);
        values.put(name, parties -> box.isSelected() ? value : "");
    }

    private void declared(Parameter<?> parameter) {
        String name = parameter.name();
        String caption = parameter.isRequired() ? name : tr("terms.optional", name);
        if (parameter.choices().isEmpty()) {
            typed(
                    name,
                    new LabelledField<>("parameter." + name, caption, new JTextField()).explained(parameter.help()),
                    "",
                    (text, parties) -> {
                        if (text.isBlank() && parameter.isRequired()) {
                            throw new BadInputException(tr("error.empty"));
                        }
                        return text.strip();
                    });
        } else {
            Choice<String> choice = new Choice<>(
                    Stream.concat(parameter.isRequired() ? Stream.empty() : Stream.of(""), parameter.choices().stream())
                            .toList(),
                    word -> word.isEmpty() ? tr("terms.default") : word);
            view.add(new LabelledField<>("parameter." + name, caption, choice).explained(parameter.help()));
            values.put(name, parties -> choice.value());
        }
    }
}
