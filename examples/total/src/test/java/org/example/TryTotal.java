package org.example;

import java.util.List;
import java.util.Map;
import org.parley.api.Input;
import org.parley.api.Result;
import org.parley.api.Simulation;
import org.parley.api.Simulator;
import org.parley.crypto.Cryptosystems;

/** Runs {@link Total} in the simulator, with a restart after every step. */
public final class TryTotal {
    public static void main(String[] arguments) {
        Simulation<Result> run = new Simulator(Cryptosystems::deal)
                .restartingAfterEveryStep()
                .run(new Total(), Map.of(), List.of(Input.of("40"), Input.of("-5"), Input.of("7")));
        run.results().forEach(result -> System.out.println(result.fields()));
    }
}
