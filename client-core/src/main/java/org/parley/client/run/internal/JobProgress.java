package org.parley.client.run.internal;

import java.util.Optional;
import org.parley.client.channel.internal.Channel;
import org.parley.client.channel.internal.Log;
import org.parley.client.vault.internal.Vault;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.ChannelId;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.UserId;

/**
 * Remembers how far a job got, so that it is replayed only when its log has grown. Once a job has ended, its key shares
 * and checkpoints are dropped.
 */
final class JobProgress {
    private final Vault vault;
    private final RunJob job;

    JobProgress(Vault vault, RunJob job) {
        this.vault = vault;
        this.job = job;
    }

    /** Where the key shares and checkpoints of a channel's jobs are cached. A channel has one live job at a time. */
    static String scratchFolder(ChannelId channel) {
        return "scratch/" + channel;
    }

    /** A result is a record, not a cache: it stays readable after its protocol or its channel has gone. */
    static Optional<JobOutcome> resultOf(Vault vault, Channel channel, String job) {
        return vault.record("results/" + nameOf(channel, job))
                .map(stored -> new JobOutcome.Done(Results.decode(stored.bytes("result"))));
    }

    Optional<JobOutcome> recall() {
        Optional<JobOutcome> result = resultOf(vault, job.channel(), job.name());
        return result.isPresent()
                ? result
                : vault.cached(file()).map(Fields::decode).flatMap(this::stillTrue);
    }

    void remember(JobOutcome outcome) {
        if (outcome instanceof JobOutcome.Done done) {
            // Without room for the result, the next visit works it out again.
            boolean kept = vault.tryUpdate(
                    "results/" + nameOf(job.channel(), job.name()),
                    before -> new Fields().put("result", Results.encode(done.result())));
            if (kept) {
                vault.evict(scratchFolder(job.channel().id()));
            }
        } else if (outcome instanceof JobOutcome.Halted halted) {
            ended(new Fields().put("haltedAt", halted.by().sequence()));
        } else if (outcome instanceof JobOutcome.Failed failed && failed.lasting()) {
            ended(new Fields().put("failure", failed.reason()));
        } else if (outcome instanceof JobOutcome.Waiting waiting && !waiting.timed()) {
            // A wait with a time-out can end without news, so only a replay tells where it stands.
            vault.cache(
                    file(),
                    new Fields()
                            .put("head", waiting.head())
                            .put("step", waiting.step())
                            .putAll(
                                    "missing",
                                    waiting.missing(),
                                    person -> person.id().bytes())
                            .encode());
        }
    }

    private void ended(Fields how) {
        vault.evict(scratchFolder(job.channel().id()));
        vault.cache(file(), how.encode());
    }

    private Optional<JobOutcome> stillTrue(Fields memo) {
        Log log = job.channel().log();
        if (memo.has("failure")) {
            return Optional.of(new JobOutcome.Failed(memo.text("failure"), true));
        }
        if (memo.has("haltedAt")) {
            return log.posts().stream()
                    .skip(memo.number("haltedAt") - 1)
                    .findFirst()
                    .map(JobOutcome.Halted::new);
        }
        if (memo.number("head") != log.head() || job.channel().fault().isPresent()) {
            return Optional.empty();
        }
        return Optional.of(new JobOutcome.Waiting(
                log.head(),
                memo.text("step"),
                memo.list("missing", Bytes.class, id -> log.person(new UserId(id))),
                false));
    }

    private String file() {
        return "outcomes/" + nameOf(job.channel(), job.name());
    }

    private static String nameOf(Channel channel, String job) {
        return channel.id() + "-"
                + Bytes.hash("job", Bytes.utf8(job)).slice(0, 8).hex();
    }
}
