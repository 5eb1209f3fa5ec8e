package org.parley.desktop.internal.run;

import static org.parley.app.spi.Words.tr;

import java.util.Map;
import java.util.Optional;
import javax.swing.JComponent;
import org.parley.api.Input;
import org.parley.api.Protocol;
import org.parley.app.spi.RunPurpose;
import org.parley.desktop.internal.kit.Controls;
import org.parley.desktop.internal.kit.WindowContent;

/** Where the user brings their private input to a run. */
interface InputEditor {
    JComponent view();

    /** The input or, if there is none that will do, nothing; the editor then says why. */
    Optional<Input> input();

    static InputEditor of(
            WindowContent stage, RunPurpose purpose, Protocol<?> protocol, Map<String, String> parameters) {
        return switch (purpose) {
            case VOTE -> new BallotEditor(RunPurpose.candidates(parameters));
            case AUCTION -> AmountEditor.bid(parameters);
            case SALARIES -> AmountEditor.salary();
            default -> protocol.takesInput() ? new ListEditor(stage, protocol.inputKind()) : new Nothing();
        };
    }

    /** For a protocol that takes no input. */
    final class Nothing implements InputEditor {
        @Override
        public JComponent view() {
            return Controls.text(tr("input.none"), "muted");
        }

        @Override
        public Optional<Input> input() {
            return Optional.of(Input.of());
        }
    }
}
