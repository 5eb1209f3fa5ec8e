package org.example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.parley.api.Input;
import org.parley.api.Result;
import org.parley.api.Simulator;
import org.parley.crypto.Cryptosystems;

class OverThresholdTest {
    @Test
    void onlyElementsThatEnoughPartiesHoldComeOut() {
        List<Input> inputs = List.of(Input.of("a", "b", "c"), Input.of("a", "b"), Input.of("a", "d", "d"));

        Result result = new Simulator(Cryptosystems::deal)
                .restartingAfterEveryStep()
                .run(new OverThreshold(), Map.of("threshold", "2"), inputs)
                .result();

        assertEquals(Map.of("elements", Map.of("a", 2, "b", 1)), result.fields());
    }
}
