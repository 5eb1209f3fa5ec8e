package org.parley.wire.spi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.parley.wire.Refusal;

class FieldsTest {
    @Property(seed = "1", tries = 300)
    void valuesComeBackAsTheyWerePut(
            @ForAll long number,
            @ForAll boolean flag,
            @ForAll String text,
            @ForAll byte[] bytes,
            @ForAll List<Long> list) {
        Fields inner = new Fields()
                .put("number", number)
                .put("flag", flag)
                .put("text", text)
                .put("bytes", Bytes.of(bytes));
        Fields read = Fields.decode(new Fields()
                .put("inner", inner)
                .putAll("list", list, value -> value)
                .encode());
        assertThat(read.fields("inner").number("number")).isEqualTo(number);
        assertThat(read.fields("inner").flag("flag")).isEqualTo(flag);
        assertThat(read.fields("inner").text("text")).isEqualTo(text);
        assertThat(read.fields("inner").bytes("bytes").toArray()).isEqualTo(bytes);
        assertThat(read.list("list", Long.class, value -> value)).isEqualTo(list);
    }

    @Property(seed = "2", tries = 3000)
    void damageIsRefusedOrReadButNeverCrashes(@ForAll long seed) {
        Random random = new Random(seed);
        byte[] encoded = Fields.version(1)
                .put("a", "text")
                .put("b", new Fields().put("c", Bytes.utf8("bytes")))
                .putAll("d", List.of(1L, 70_000L), value -> value)
                .encode()
                .toArray();
        for (int i = random.nextInt(3); i >= 0; i--) {
            encoded[random.nextInt(encoded.length)] = (byte) random.nextInt();
        }
        try {
            Bytes normal = Fields.decode(Bytes.of(encoded)).encode();
            assertThat(Fields.decode(normal).encode()).isEqualTo(normal);
        } catch (Refusal e) {
            assertThat(e.code()).isEqualTo(Refusal.Code.MALFORMED);
        }
    }

    /** Strings, binaries, arrays and maps that claim 2 GiB or 4 GiB; then other values that are not allowed. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "db7fffffff",
                "c67fffffff",
                "dd7fffffff",
                "df7fffffff",
                "dbffffffff",
                "c6ffffffff",
                "ddffffffff",
                "dfffffffff",
                "c97fffffff01",
                "cfffffffffffffffff",
                "c0",
                "c1",
                "ca00000000",
                "0101",
                "01a16102",
                "810101",
                "82a16101a16102"
            })
    void claimedLengthsAndForeignValuesAreRefused(String value) {
        assertThatThrownBy(() -> Fields.decode(Bytes.fromHex("81a161" + value))).isInstanceOf(Refusal.class);
    }

    @Test
    void depthAndCountAreBounded() {
        for (String value : List.of("91".repeat(100_000) + "01", "dd00040000" + "80".repeat(0x40000))) {
            assertThatThrownBy(() -> Fields.decode(Bytes.fromHex("81a161" + value)))
                    .hasMessageContaining("nested deeper than 16 or holds over");
        }
    }

    @Test
    void aRefusalNamesTheFieldOrTheVersionButNoValue() {
        Fields fields = Fields.version(9).put("name", "secret");
        assertThatThrownBy(() -> fields.number("name")).hasMessage("Malformed data: field name has the wrong type.");
        assertThatThrownBy(() -> fields.text("other")).hasMessage("Malformed data: field other is missing.");
        assertThatThrownBy(() -> fields.requireVersion("test format", 1))
                .hasMessageContaining("Unknown test format version 9");
    }
}
