package org.parley.client.vault.spi;

import java.text.Normalizer;
import java.util.Optional;
import org.bouncycastle.crypto.generators.Argon2BytesGenerator;
import org.bouncycastle.crypto.params.Argon2Parameters;
import org.parley.client.text.spi.Texts;
import org.parley.client.vault.KeyGuard;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Fields;

/** Encrypts under a passphrase. The Argon2id cost is RFC 9106's choice for devices with little memory. */
public final class PassphraseGuard implements KeyGuard {
    public static final String NAME = "passphrase";

    private static final int MIN_LENGTH = 8;
    private static final int MEMORY_KIB = 64 << 10;
    private static final int PASSES = 3;
    private static final int LANES = 4;
    private static final Bytes CONTEXT = Bytes.utf8("parley/passphrase");

    private final Bytes passphrase;

    public PassphraseGuard(String passphrase) {
        // Keyboards differ in whether they send an accent composed.
        this.passphrase = Bytes.utf8(Normalizer.normalize(passphrase, Normalizer.Form.NFC));
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public byte[] wrap(byte[] secret) {
        if (passphrase.length() < MIN_LENGTH) {
            throw Texts.refusal("vault.weak", MIN_LENGTH);
        }
        Fields fields = new Fields()
                .put("salt", Bytes.random(16))
                .put("memoryKiB", MEMORY_KIB)
                .put("passes", PASSES);
        return fields.put("sealed", keyFor(fields).encrypt(CONTEXT, Bytes.of(secret)))
                .encode()
                .toArray();
    }

    @Override
    public Optional<byte[]> unwrap(byte[] wrapped) {
        Fields fields = Fields.decode(Bytes.of(wrapped));
        return keyFor(fields).decrypt(CONTEXT, fields.bytes("sealed")).map(Bytes::toArray);
    }

    private SecretKey keyFor(Fields cost) {
        Argon2BytesGenerator argon2 = new Argon2BytesGenerator();
        argon2.init(new Argon2Parameters.Builder(Argon2Parameters.ARGON2_id)
                .withSalt(cost.bytes("salt").toArray())
                .withMemoryAsKB(cost.integer("memoryKiB", MEMORY_KIB, 2 * MEMORY_KIB))
                .withIterations(cost.integer("passes", PASSES, 4 * PASSES))
                .withParallelism(LANES)
                .build());
        byte[] key = new byte[32];
        argon2.generateBytes(passphrase.toArray(), key);
        return new SecretKey(Bytes.of(key));
    }
}
