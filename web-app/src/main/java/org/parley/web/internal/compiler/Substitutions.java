package org.parley.web.internal.compiler;

import org.teavm.extension.spi.substitution.SimpleSubstitutionPolicy;
import org.teavm.extension.spi.substitution.SubstitutionSink;

/** Takes {@code a.b.C} from {@code substitutes.a.b.WebC}, wherever that exists. */
public final class Substitutions extends SimpleSubstitutionPolicy {
    @Override
    public void contribute(SubstitutionSink sink) {
        sink.selectClasses(name -> true)
                .packagePrefix("org.parley.web.internal.substitutes")
                .simpleNamePrefix("Web");
    }
}
