package org.parley.web.internal.compiler;

import java.util.Collection;
import java.util.stream.Stream;
import org.teavm.extension.spi.resources.ResourcesPolicy;

/** Puts the core's and the apps' sentences, and the names that Windows gives to zones, into the compiled client. */
public final class BundledResources implements ResourcesPolicy {
    @Override
    public String[] supplyResources(Collection<? extends String> classes) {
        return Stream.of(
                        "client/text/texts",
                        "client/text/texts_de",
                        "client/text/refusals_de",
                        "client/calendar/internal/windows-zones",
                        "app/spi/words",
                        "app/spi/words_de")
                .map(name -> "org/parley/" + name + ".properties")
                .toArray(String[]::new);
    }
}
