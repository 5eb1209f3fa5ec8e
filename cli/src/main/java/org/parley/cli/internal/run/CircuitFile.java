package org.parley.cli.internal.run;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.parley.api.BadInputException;
import org.parley.api.Input;
import org.parley.client.files.UserFile;
import org.parley.client.run.RunStatus;
import org.parley.garbled.Circuit;
import org.parley.garbled.spi.Bristol;
import org.parley.garbled.spi.YaoProtocol;

/** A Bristol Fashion file that the user names, and its text as a run of {@code yao} records it. */
record CircuitFile(Path file, Circuit circuit, String text) {
    static CircuitFile read(Path file) {
        String text = UserFile.read(file).text();
        return new CircuitFile(file, Circuit.fromBristol(file.toString(), text), Bristol.tidy(text));
    }

    /** The starter chose the circuit, and it could output anything. So the other party joins by showing the same one. */
    static void checkJoining(RunStatus run, @Nullable Path file, Input input) {
        if (run.protocol().equals("yao") == (file == null)) {
            throw new BadInputException(
                    file == null
                            ? "Name your own copy of the circuit with --circuit FILE, so that no other runs on your input."
                            : run.protocol() + " takes no circuit. Leave out --circuit.");
        }
        if (file != null) {
            CircuitFile own = read(file);
            if (!own.text.equals(run.setup().get(YaoProtocol.CIRCUIT))) {
                throw new BadInputException("This run computes another circuit than " + file + ".");
            }
            own.check(2, input);
        }
    }

    void check(int party, Input input) {
        YaoProtocol.numbers(circuit, party, new YaoProtocol().normalize(input));
    }
}
