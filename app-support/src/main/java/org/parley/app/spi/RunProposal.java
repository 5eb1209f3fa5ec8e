package org.parley.app.spi;

import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.parley.api.Input;
import org.parley.api.Protocol;
import org.parley.api.Setup;
import org.parley.client.Client;
import org.parley.client.run.RunStatus;
import org.parley.client.text.spi.Texts;

/** The terms of a run that the user is about to start. */
public record RunProposal(
        RunPurpose purpose, Protocol<?> protocol, String title, List<String> with, Map<String, String> parameters) {
    /** Refuses terms that no input could fit, before the user brings one. This may plan, so call it off the UI thread. */
    public RunProposal checked() {
        Texts.require(!with.isEmpty(), "run.nobody");
        Setup least = new Setup(with.size() + 1, size().orElse(1), parameters);
        protocol.parameters().forEach(least::get);
        if (purpose != RunPurpose.OTHER) {
            least.check(protocol);
        }
        return this;
    }

    /** What the run would reveal if it were started with this input, which is checked. This may plan too. */
    public RunDisclosure disclosure(Input given) {
        Input input = protocol.normalize(given);
        Setup setup = Setup.toStart(protocol, with.size() + 1, size(), parameters, input);
        setup.check(protocol);
        setup.check(protocol, input);
        return RunDisclosure.of(protocol.name(), setup, protocol.reveals(setup));
    }

    public RunStatus start(Client client, Input input) {
        return client.runs().start(title, protocol.name(), with, size(), parameters, input);
    }

    private OptionalInt size() {
        return switch (purpose) {
            case VOTE ->
                OptionalInt.of(Math.max(1, RunPurpose.candidates(parameters).size()));
            case SALARIES -> OptionalInt.of(1);
            default -> OptionalInt.empty();
        };
    }

    @Override
    public String toString() {
        return "RunProposal[" + purpose + "]";
    }
}
