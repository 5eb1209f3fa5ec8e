package org.parley.cli.internal.terminal;

import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that choose a cryptosystem. */
public final class KeyOptions {
    @Option(names = "--cryptosystem", paramLabel = "NAME", description = "elgamal (default) or paillier.")
    @Nullable
    String cryptosystem;

    @Option(
            names = "--key-bits",
            paramLabel = "BITS",
            description = "256 or 384 for elgamal; 2048 or 3072 for paillier.")
    @Nullable
    String keyBits;

    /** The protocol parameters that these flags stand for. */
    public Map<String, String> parameters() {
        Map<String, String> parameters = new TreeMap<>();
        Optional.ofNullable(cryptosystem).ifPresent(name -> parameters.put("cryptosystem", name));
        Optional.ofNullable(keyBits).ifPresent(bits -> parameters.put("key-bits", bits));
        return parameters;
    }
}
