package org.parley.desktop.internal.proposal;

import static org.parley.app.spi.Words.tr;

import java.awt.BorderLayout;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javax.swing.JPanel;
import org.parley.app.spi.Dates;
import org.parley.desktop.internal.kit.Choice;
import org.parley.desktop.internal.kit.Controls;
import org.parley.desktop.internal.kit.LabelledField;

/** A day and an hour in the user's own zone, or no deadline. */
public final class DeadlinePicker extends JPanel {
    private static final int DAYS_AHEAD = 366;

    private final LabelledField<Choice<Optional<LocalDate>>> day;
    private final LabelledField<Choice<LocalTime>> hour;

    public DeadlinePicker(Optional<LocalDate> suggested) {
        super(new BorderLayout());
        LocalDate today = LocalDate.now(ZoneId.systemDefault());
        List<Optional<LocalDate>> days = new ArrayList<>(List.of(Optional.empty()));
        today.datesUntil(today.plusDays(DAYS_AHEAD)).map(Optional::of).forEach(days::add);
        Choice<Optional<LocalDate>> choice =
                new Choice<>(days, each -> each.map(Dates::day).orElseGet(() -> tr("deadline.none")));
        choice.setPrototypeDisplayValue(tr("deadline.none"));
        day = new LabelledField<>("deadline", choice.choose(suggested));
        List<LocalTime> hours =
                IntStream.range(0, 24).mapToObj(each -> LocalTime.of(each, 0)).toList();
        hour = new LabelledField<>("deadline.hour", new Choice<>(hours, Dates::time).choose(LocalTime.of(18, 0)));
        hour.control().setEnabled(suggested.isPresent());
        choice.addActionListener(
                event -> hour.control().setEnabled(choice.value().isPresent()));
        add(Controls.column(3, Controls.halves(day, hour), Controls.text(tr("deadline.hint"), "small")));
    }

    public Optional<Instant> deadline() {
        day.clear();
        return chosen();
    }

    /** A day that has passed is no longer on offer, and leaves no deadline. */
    void choose(Instant deadline) {
        ZonedDateTime local = deadline.atZone(ZoneId.systemDefault());
        day.control().choose(Optional.of(local.toLocalDate()));
        LocalTime time = local.toLocalTime().truncatedTo(ChronoUnit.MINUTES);
        hour.control().including(time, Comparator.naturalOrder()).choose(time);
    }

    /** Leaves a refusal standing. */
    Optional<Instant> chosen() {
        return day.control()
                .value()
                .map(date -> date.atTime(hour.control().value())
                        .atZone(ZoneId.systemDefault())
                        .toInstant());
    }

    public void refuse(RuntimeException failure) {
        day.refuse(failure);
    }
}
