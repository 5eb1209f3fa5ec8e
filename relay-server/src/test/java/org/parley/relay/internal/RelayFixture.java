package org.parley.relay.internal;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.parley.wire.spi.ChannelId;

/** A relay, and a channel that Ada opened with Bob. Eve is connected too, but not a member. */
abstract class RelayFixture {
    final User ada = User.named("ada");
    final User bob = User.named("bob");
    final User eve = User.named("eve");

    @TempDir
    Path data;

    Installation site;
    Installation.Client asAda;
    Installation.Client asBob;
    Installation.Client asEve;
    ChannelId channel;

    @BeforeEach
    void start() {
        site = new Installation(data);
        asAda = site.connect(ada);
        asBob = site.connect(bob);
        asEve = site.connect(eve);
        channel = asAda.open(ada.open(bob));
    }

    @AfterEach
    void stop() {
        site.close();
    }
}
