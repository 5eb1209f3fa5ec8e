package org.parley.client.run.internal;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.parley.api.Input;
import org.parley.api.Protocol;
import org.parley.api.Setup;
import org.parley.client.channel.internal.Channel;
import org.parley.client.channel.internal.Log;
import org.parley.client.channel.internal.VerifiedEntry;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.pki.Person;

/**
 * One party's part in one run of a protocol.
 *
 * @param name tells apart the runs of one channel; every step's key starts with it
 * @param roster the parties in order
 * @param halts whether a post ends the run: it and all after it are as if they had never come
 * @param guard if present, a step is posted only directly behind a log that meets it
 */
public record RunJob(
        Channel channel,
        String name,
        Protocol<?> protocol,
        Setup setup,
        List<Person> roster,
        Bytes salt,
        Supplier<Input> input,
        Predicate<VerifiedEntry> halts,
        Optional<Predicate<Log>> guard) {}
