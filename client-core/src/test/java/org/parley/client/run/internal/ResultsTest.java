package org.parley.client.run.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.parley.api.Result;

class ResultsTest {
    @Test
    void everyKindOfValueComesBackWithItsTypeAndOrder() {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("z", null);
        fields.put("numbers", List.of(1, 2L, BigInteger.TEN.pow(40), new BigDecimal("-0.50")));
        fields.put("nested", Map.of("a", List.of(Map.of(), List.of(), true, "é")));

        Result stored = Results.decode(Results.encode(() -> fields));

        assertThat(new ArrayList<Object>(stored.fields().entrySet()))
                .isEqualTo(new ArrayList<Object>(fields.entrySet()));
    }
}
