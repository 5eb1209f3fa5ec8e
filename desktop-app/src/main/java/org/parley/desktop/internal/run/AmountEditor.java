package org.parley.desktop.internal.run;

import static org.parley.app.spi.Words.tr;

import java.math.BigDecimal;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import javax.swing.JComponent;
import javax.swing.JTextField;
import org.parley.api.BadInputException;
import org.parley.api.Input;
import org.parley.app.spi.ResultTable;
import org.parley.app.spi.TypedAmounts;
import org.parley.desktop.internal.kit.Controls;
import org.parley.desktop.internal.kit.LabelledField;
import org.parley.desktop.internal.kit.Paragraph;

/** One amount to type, with how it was read below it. */
final class AmountEditor implements InputEditor {
    private static final long DEFAULT_MAX_BID = 1_000_000;

    private final LabelledField<JTextField> field;
    private final Paragraph echo = Controls.text("", "good");
    private final Function<String, Optional<BigDecimal>> reader;

    private AmountEditor(String key, Function<String, Optional<BigDecimal>> reader) {
        this.reader = reader;
        field = LabelledField.line(key).explained();
        field.control().addCaretListener(event -> echo.say(reading()));
    }

    static AmountEditor salary() {
        return new AmountEditor("salary", text -> Optional.of(TypedAmounts.read(text)));
    }

    static AmountEditor bid(Map<String, String> parameters) {
        String given = parameters.getOrDefault("max-bid", "").trim();
        long max = given.matches("[0-9]{1,10}") ? Long.parseLong(given) : DEFAULT_MAX_BID;
        return new AmountEditor(
                "bid",
                text -> Optional.of(BigDecimal.valueOf(TypedAmounts.whole(text, 0, max)))
                        .filter(bid -> bid.signum() > 0));
    }

    @Override
    public JComponent view() {
        return Controls.column(4, field, echo);
    }

    @Override
    public Optional<Input> input() {
        try {
            return field.filled()
                    ? Optional.of(Input.of(
                            reader.apply(field.text()).map(BigDecimal::toString).orElse("")))
                    : Optional.empty();
        } catch (BadInputException e) {
            field.refuse(e);
            return Optional.empty();
        }
    }

    private String reading() {
        try {
            return reader.apply(field.text())
                    .map(amount -> tr("amount.read", ResultTable.shown(amount)))
                    .orElseGet(() -> tr("bid.none"));
        } catch (BadInputException stillTyping) {
            return "";
        }
    }
}
