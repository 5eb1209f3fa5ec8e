package org.parley.cli.internal;

import java.time.Clock;
import java.util.Optional;
import org.parley.client.vault.spi.SecretKey;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.pki.Role;
import org.parley.wire.spi.pki.SealingKey;
import org.parley.wire.spi.pki.SigningKey;
import org.parley.wire.spi.pki.Tls;
import org.parley.wire.spi.pki.TlsKey;

/** Sets up the cryptography that nearly every command needs, on another core, while the arguments are being parsed. */
final class Warmup {
    private Warmup() {}

    static void start() {
        Thread thread = new Thread(Warmup::run, "parley-warmup");
        thread.setDaemon(true);
        thread.start();
    }

    private static void run() {
        Bytes seed = Bytes.random(32);
        new SecretKey(seed).encrypt(seed, seed);
        SealingKey.seal(new SealingKey(seed).publicKey(), seed, seed);
        new SigningKey(seed).publicKey();
        Tls.client(seed, Role.RELAY, Optional.empty(), Clock.systemUTC()).newEngine();
        TlsKey.generate();
    }
}
