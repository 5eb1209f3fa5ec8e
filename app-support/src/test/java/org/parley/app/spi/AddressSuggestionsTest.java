package org.parley.app.spi;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.parley.client.meeting.KnownAddress;

class AddressSuggestionsTest {
    private static final KnownAddress BEN = new KnownAddress("b.miller@example.org", Optional.of("Ben Miller"));
    private static final KnownAddress MIA = new KnownAddress("mia@example.org", Optional.empty());
    private final AddressSuggestions suggestions = new AddressSuggestions(List.of(BEN, MIA));

    @Test
    void whatFollowsTheLastSeparatorFindsNamesAndAddresses() {
        assertThat(suggestions.matching("", List.of())).containsExactly(BEN, MIA);
        assertThat(suggestions.matching("x@example.org; MI", List.of())).containsExactly(BEN, MIA);
        assertThat(suggestions.matching("x@example.org, ben m", List.of())).containsExactly(BEN);
        assertThat(suggestions.matching("iller", List.of())).isEmpty();
    }

    @Test
    void nobodyIsSuggestedTwiceAndFinishedAddressesStay() {
        assertThat(suggestions.matching("mi", List.of(BEN.email()))).containsExactly(MIA);
        assertThat(AddressSuggestions.finishedPartOf("x@example.org, mi")).isEqualTo("x@example.org,");
    }
}
