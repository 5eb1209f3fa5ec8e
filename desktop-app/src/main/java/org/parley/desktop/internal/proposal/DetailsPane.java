package org.parley.desktop.internal.proposal;

import java.awt.BorderLayout;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import javax.swing.JPanel;
import javax.swing.JTextArea;
import javax.swing.JTextField;
import org.parley.app.spi.Dates;
import org.parley.app.spi.FormChoices;
import org.parley.client.meeting.Details;
import org.parley.client.meeting.InvalidMeetingException;
import org.parley.desktop.internal.kit.Choice;
import org.parley.desktop.internal.kit.Controls;
import org.parley.desktop.internal.kit.LabelledField;

/** What a meeting is about. */
final class DetailsPane extends JPanel {
    private final LabelledField<JTextField> title = LabelledField.line("details.title");
    private final LabelledField<JTextField> place = LabelledField.line("details.place");
    private final LabelledField<JTextArea> notes = new LabelledField<>("details.notes", Controls.area(4));
    private final LabelledField<Choice<Duration>> duration;
    private final LabelledField<Choice<ZoneId>> zone;

    DetailsPane(Optional<Details> before, boolean zoneIsFixed) {
        super(new BorderLayout());
        Duration length = before.map(Details::duration).orElse(Duration.ofHours(1));
        ZoneId own = before.map(Details::zone).orElseGet(ZoneId::systemDefault);
        List<Duration> lengths = FormChoices.lengths(length);
        List<ZoneId> zones = FormChoices.zones(own);
        duration = new LabelledField<>("details.duration", new Choice<>(lengths, Dates::duration).choose(length));
        Choice<ZoneId> choice =
                new Choice<>(zoneIsFixed ? List.of(own) : zones, each -> Dates.zone(each) + " (" + each + ")");
        choice.setPrototypeDisplayValue("UTC");
        zone = new LabelledField<>("details.zone", choice.choose(own));
        choice.setEnabled(!zoneIsFixed);
        before.ifPresent(details -> {
            title.control().setText(details.title());
            place.control().setText(details.place());
            notes.control().setText(details.notes());
        });
        add(Controls.column(14, title, place, notes, Controls.halves(duration, zone)));
    }

    /** Throws {@link InvalidMeetingException} for what must be corrected. */
    Details details() {
        List.of(title, place, notes, duration).forEach(LabelledField::clear);
        return typed();
    }

    /** Like {@link #details}, but leaves the errors that are shown. */
    Details typed() {
        return new Details(
                title.text(),
                place.text(),
                notes.text(),
                zone.control().value(),
                duration.control().value());
    }

    void refuse(InvalidMeetingException refusal) {
        LabelledField<?> field = switch (refusal.part()) {
            case PLACE -> place;
            case NOTES -> notes;
            case DURATION -> duration;
            default -> title;
        };
        field.refuse(refusal);
    }
}
