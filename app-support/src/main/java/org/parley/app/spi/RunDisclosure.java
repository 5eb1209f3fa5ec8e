package org.parley.app.spi;

import static org.parley.app.spi.Words.tr;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.parley.api.Setup;

/**
 * What a run reveals.
 *
 * @param plainly in the user's language, where the app knows the protocol
 * @param exactly the protocol's own words
 */
public record RunDisclosure(List<String> plainly, String exactly) {
    /** With any other parameter, only the protocol can say who holds the key. */
    private static final Set<String> USUAL =
            Set.of("t", "candidates", "totals", "max-bid", "price", "match", "plan-version");

    static RunDisclosure of(String protocol, Setup setup, String exactly) {
        RunPurpose purpose = RunPurpose.of(protocol, setup);
        Map<String, String> given = setup.parameters();
        List<String> plainly = new ArrayList<>();
        switch (purpose) {
            case COMMON -> plainly.add(tr("reveals.common", setup.size()));
            case AT_LEAST -> plainly.add(tr("reveals.at_least", valueOf(given, "t"), setup.size()));
            case VOTE -> plainly.add(tr(valueOf(given, "totals").equals("true") ? "reveals.totals" : "reveals.vote"));
            case AUCTION ->
                plainly.add(tr(valueOf(given, "price").equals("second") ? "reveals.second" : "reveals.first"));
            case SALARIES ->
                plainly.addAll(List.of(tr("reveals.salaries"), tr("reveals.salaries." + Math.min(4, setup.parties()))));
            case OTHER -> {
                return new RunDisclosure(List.of(), exactly);
            }
        }
        if (USUAL.containsAll(given.keySet())) {
            boolean dealt = purpose != RunPurpose.SALARIES
                    && !valueOf(given, "plan-version").equals("2");
            plainly.add(tr(dealt ? "reveals.dealt" : "reveals.undealt"));
        } else {
            plainly.add(tr("reveals.unusual"));
        }
        return new RunDisclosure(plainly, exactly);
    }

    private static String valueOf(Map<String, String> parameters, String name) {
        return parameters.getOrDefault(name, "").trim();
    }
}
