package org.threeten.bp.zone;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.parley.web.internal.platform.ZoneClocks;
import org.teavm.jso.JSObject;
import org.threeten.bp.Duration;
import org.threeten.bp.Instant;
import org.threeten.bp.LocalDateTime;
import org.threeten.bp.ZoneOffset;

/**
 * A zone's offsets as the browser knows them. TeaVM's own tables are wrong for Cairo and Havana, among others, and would age with the release.
 * Its {@code java.time} is compiled under this package's name, and only a class in here can extend its rules.
 */
public final class BrowserZoneRules extends ZoneRules {
    private static final long DAY = 86_400;
    private static final Map<String, BrowserZoneRules> BY_ID = new HashMap<>();

    private final JSObject clocks;
    private final Map<Long, Integer> atMidnight = new HashMap<>();
    private final Map<Long, ZoneOffsetTransition> changes = new HashMap<>();

    private BrowserZoneRules(String id) {
        JSObject found = ZoneClocks.in(id);
        if (found == null) {
            throw new ZoneRulesException("Unknown time-zone ID: " + id);
        }
        clocks = found;
    }

    public static ZoneRules named(String id) {
        return BY_ID.computeIfAbsent(id, BrowserZoneRules::new);
    }

    private int secondsAhead(long second) {
        String shown = ZoneClocks.format(clocks, (double) second);
        String offset = shown.substring(shown.indexOf("GMT") + "GMT".length());
        return offset.isEmpty() ? 0 : ZoneOffset.of(offset).getTotalSeconds();
    }

    private ZoneOffset offsetOn(long day) {
        return ZoneOffset.ofTotalSeconds(atMidnight.computeIfAbsent(day, key -> secondsAhead(key * DAY)));
    }

    /** The change of clocks within a day of that one, if any. No zone has had two so close together. */
    private @Nullable ZoneOffsetTransition changeNear(long day) {
        ZoneOffset before = offsetOn(day - 1);
        ZoneOffset after = offsetOn(day + 2);
        return before.equals(after)
                ? null
                : changes.computeIfAbsent(day, key -> {
                    long early = (day - 1) * DAY;
                    long late = (day + 2) * DAY;
                    while (late - early > 1) {
                        long middle = (early + late) / 2;
                        if (secondsAhead(middle) == before.getTotalSeconds()) {
                            early = middle;
                        } else {
                            late = middle;
                        }
                    }
                    return ZoneOffsetTransition.of(LocalDateTime.ofEpochSecond(late, 0, before), before, after);
                });
    }

    @Override
    public ZoneOffset getOffset(Instant instant) {
        long day = Math.floorDiv(instant.getEpochSecond(), DAY);
        ZoneOffsetTransition change = changeNear(day);
        return offsetOn(change != null && !instant.isBefore(change.getInstant()) ? day + 2 : day - 1);
    }

    /** In a gap or an overlap, the offset before it. */
    @Override
    public ZoneOffset getOffset(LocalDateTime local) {
        long day = local.toLocalDate().toEpochDay();
        ZoneOffsetTransition change = changeNear(day);
        return offsetOn(
                change != null
                                && !local.isBefore(change.getDateTimeBefore())
                                && !local.isBefore(change.getDateTimeAfter())
                        ? day + 2
                        : day - 1);
    }

    @Override
    public @Nullable ZoneOffsetTransition getTransition(LocalDateTime local) {
        ZoneOffsetTransition change = changeNear(local.toLocalDate().toEpochDay());
        return change != null && local.isBefore(change.getDateTimeBefore()) != local.isBefore(change.getDateTimeAfter())
                ? change
                : null;
    }

    @Override
    public List<ZoneOffset> getValidOffsets(LocalDateTime local) {
        ZoneOffsetTransition change = getTransition(local);
        return change == null
                ? List.of(getOffset(local))
                : change.isGap() ? List.of() : List.of(change.getOffsetBefore(), change.getOffsetAfter());
    }

    @Override
    public boolean isValidOffset(LocalDateTime local, ZoneOffset offset) {
        return getValidOffsets(local).contains(offset);
    }

    @Override
    public boolean isFixedOffset() {
        return false;
    }

    @Override
    public ZoneOffset getStandardOffset(Instant instant) {
        throw untold();
    }

    @Override
    public Duration getDaylightSavings(Instant instant) {
        throw untold();
    }

    @Override
    public boolean isDaylightSavings(Instant instant) {
        throw untold();
    }

    @Override
    public ZoneOffsetTransition nextTransition(Instant instant) {
        throw untold();
    }

    @Override
    public ZoneOffsetTransition previousTransition(Instant instant) {
        throw untold();
    }

    @Override
    public List<ZoneOffsetTransition> getTransitions() {
        throw untold();
    }

    @Override
    public List<ZoneOffsetTransitionRule> getTransitionRules() {
        throw untold();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return System.identityHashCode(this);
    }

    private static UnsupportedOperationException untold() {
        return new UnsupportedOperationException("A browser tells only the offset at a given time.");
    }
}
