package org.parley.desktop.internal.proposal;

import java.awt.BorderLayout;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import javax.swing.JPanel;
import javax.swing.JTextArea;
import javax.swing.JTextField;
import org.parley.client.app.internal.Choices;
import org.parley.client.app.internal.Dates;
import org.parley.client.meeting.Details;
import org.parley.client.meeting.InvalidMeetingException;
import org.parley.desktop.internal.kit.Choice;
import org.parley.desktop.internal.kit.Field;
import org.parley.desktop.internal.kit.Ui;

/** What a meeting is about. */
final class DetailsForm extends JPanel {
    private final Field<JTextField> title = Field.line("details.title");
    private final Field<JTextField> place = Field.line("details.place");
    private final Field<JTextArea> notes = new Field<>("details.notes", Ui.area(4));
    private final Field<Choice<Duration>> duration;
    private final Field<Choice<ZoneId>> zone;

    DetailsForm(Optional<Details> before, boolean zoneIsFixed) {
        super(new BorderLayout());
        Duration length = before.map(Details::duration).orElse(Duration.ofHours(1));
        ZoneId own = before.map(Details::zone).orElseGet(ZoneId::systemDefault);
        List<Duration> lengths = Choices.lengths(length);
        List<ZoneId> zones = Choices.zones(own);
        duration = new Field<>("details.duration", new Choice<>(lengths, Dates::duration).choose(length));
        Choice<ZoneId> choice =
                new Choice<>(zoneIsFixed ? List.of(own) : zones, each -> Dates.zone(each) + " (" + each + ")");
        choice.setPrototypeDisplayValue("UTC");
        zone = new Field<>("details.zone", choice.choose(own));
        choice.setEnabled(!zoneIsFixed);
        before.ifPresent(details -> {
            title.control().setText(details.title());
            place.control().setText(details.place());
            notes.control().setText(details.notes());
        });
        add(Ui.column(14, title, place, notes, Ui.halves(duration, zone)));
    }

    /** Throws {@link InvalidMeetingException} for what must be corrected. */
    Details details() {
        List.of(title, place, notes, duration).forEach(Field::clear);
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
        Field<?> field = switch (refusal.part()) {
            case PLACE -> place;
            case NOTES -> notes;
            case DURATION -> duration;
            default -> title;
        };
        field.refuse(refusal);
    }
}
