package org.parley.desktop.internal.proposal;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class DeadlinePickerTest {
    @Test
    void aCopiedDeadlineKeepsItsMinutes() {
        Instant deadline = LocalDate.now(ZoneId.systemDefault())
                .plusDays(9)
                .atTime(23, 59)
                .atZone(ZoneId.systemDefault())
                .toInstant();
        DeadlinePicker picker = new DeadlinePicker(Optional.empty());

        picker.choose(deadline);

        assertThat(picker.chosen()).contains(deadline);
    }
}
