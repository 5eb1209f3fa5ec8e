package org.parley.api;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a party knows at the end of a run. */
@FunctionalInterface
public interface Result {
    /**
     * The result as it is stored and printed as JSON. Values are null, strings, booleans, {@link Integer}, {@link Long},
     * {@link BigInteger}, {@link BigDecimal}, and lists or string-keyed maps of these.
     */
    Map<String, ? extends @Nullable Object> fields();
}
