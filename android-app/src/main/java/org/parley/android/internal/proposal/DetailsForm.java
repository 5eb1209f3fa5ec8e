package org.parley.android.internal.proposal;

import static org.parley.app.spi.Words.tr;

import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import org.parley.android.internal.kit.PageLayout;
import org.parley.android.internal.page.PageContext;
import org.parley.android.internal.page.TextField;
import org.parley.app.spi.Dates;
import org.parley.app.spi.FormChoices;
import org.parley.client.meeting.Details;
import org.parley.client.meeting.InvalidMeetingException;

/** What a meeting is about. */
final class DetailsForm {
    private static final String LENGTH = "details.duration";
    private static final String ZONE = "details.zone";

    private final PageContext stage;
    private final boolean zoneIsFixed;
    private final TextField title;
    private final TextField place;
    private final TextField notes;

    DetailsForm(PageContext stage, boolean zoneIsFixed) {
        this.stage = stage;
        this.zoneIsFixed = zoneIsFixed;
        title = new TextField(stage, "details.title", TextField.Kind.LINE);
        place = new TextField(stage, "details.place", TextField.Kind.LINE);
        notes = new TextField(stage, "details.notes", TextField.Kind.TEXT);
    }

    void render(PageLayout frame) {
        List.of(title, place, notes).forEach(field -> field.render(frame));
        frame.body.setting(
                tr(LENGTH),
                Dates.duration(length()),
                () -> stage.choose(
                        tr(LENGTH), FormChoices.lengths(length()), length(), Dates::duration, this::setLength));
        if (!zoneIsFixed) {
            ZoneId zone = zone();
            frame.body.setting(
                    tr(ZONE),
                    Dates.zone(zone),
                    () -> stage.run(
                            stage.app().job(() -> FormChoices.zones(zone)),
                            zones -> stage.choose(tr(ZONE), zones, zone, Dates::zone, this::setZone)));
        }
    }

    void set(Details details) {
        title.set(details.title());
        place.set(details.place());
        notes.set(details.notes());
        setLength(details.duration());
        setZone(details.zone());
    }

    /** Throws {@link InvalidMeetingException} for what must be corrected. */
    Details details() {
        return new Details(title.text(), place.text(), notes.text(), zone(), length());
    }

    Duration length() {
        return Duration.ofMinutes(stage.state().getLong(LENGTH, 60));
    }

    ZoneId zone() {
        return ZoneId.of(stage.state().getString(ZONE, ZoneId.systemDefault().getId()));
    }

    void refuse(InvalidMeetingException refusal) {
        switch (refusal.part()) {
            case TITLE -> title.refuse(refusal);
            case PLACE -> place.refuse(refusal);
            case NOTES -> notes.refuse(refusal);
            default -> stage.complain(PageContext.WHOLE_PAGE, refusal);
        }
    }

    private void setLength(Duration length) {
        stage.state().putLong(LENGTH, length.toMinutes());
    }

    private void setZone(ZoneId zone) {
        stage.state().putString(ZONE, zone.getId());
    }
}
