package org.parley.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.AlphaChars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class CodecTest {
    @Property(seed = "1", tries = 100)
    void textHasOneSizeWhateverItSays(@ForAll @AlphaChars @StringLength(max = 20) String text) {
        byte[] encoded = Codec.text(20).encode(text);

        assertThat(encoded).hasSize(24);
        assertThat(Codec.text(20).decode(encoded)).isEqualTo(text);
    }

    @Test
    void whatNoHonestPartyWritesIsRefused() {
        Codec<List<Integer>> pair = Codec.integer(0, 9).times(2);

        assertThatThrownBy(() -> pair.decode(new byte[7])).hasMessageContaining("too short");
        assertThatThrownBy(() -> pair.decode(new byte[9])).hasMessageContaining("too long");
        assertThatThrownBy(() -> pair.decode(new byte[] {0, 0, 0, 0, 0, 0, 0, 10}))
                .hasMessageContaining("outside 0 to 9");
        assertThatThrownBy(() -> pair.encode(List.of(1))).hasMessageContaining("expected 2 values");
    }
}
