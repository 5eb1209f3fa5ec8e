package org.parley.web.internal.platform;

import java.util.function.Consumer;
import org.parley.wire.spi.Fields;

/** Something that the page can ask for by name. */
public interface Operation {
    Fields run(Fields arguments);

    /** One that has nothing to answer. */
    static Operation of(Consumer<Fields> action) {
        return arguments -> {
            action.accept(arguments);
            return new Fields();
        };
    }
}
