package org.parley.client.run.internal;

import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.function.Consumer;
import org.parley.api.BadInputException;
import org.parley.api.Party;
import org.parley.api.ProtocolFault;
import org.parley.api.Result;
import org.parley.api.spi.CpuMeter;
import org.parley.api.spi.LoggedParty;
import org.parley.api.spi.Pace;
import org.parley.api.spi.Suspension;
import org.parley.api.spi.Workers;
import org.parley.client.account.internal.Contacts;
import org.parley.client.account.internal.Session;
import org.parley.client.channel.internal.Channel;
import org.parley.client.channel.internal.ChannelFault;
import org.parley.client.channel.internal.Channels;
import org.parley.client.channel.internal.Visit;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.rpc.KeyserverRequest;

/** Plays jobs over their channels, on a worker pool that all of a client's runs share. */
public final class Engine {
    private final Session session;
    private final Channels channels;
    private final Workers workers;

    public Engine(Session session, Channels channels, Workers workers) {
        this.workers = workers;
        this.channels = channels;
        this.session = session;
    }

    public Workers workers() {
        return workers;
    }

    /**
     * Runs the protocol from the top until it returns or has to wait longer than the visit allows.
     *
     * @param listener hears of steps, progress and waits on the way
     * @throws Refusal if a visit that posts cannot reach a server; the job can be played again later
     */
    public JobOutcome play(RunJob job, Visit visit, Consumer<JobOutcome> listener) {
        JobProgress memo = new JobProgress(session.vault(), job);
        return memo.recall().orElseGet(() -> {
            JobOutcome outcome = replay(job, visit, listener);
            memo.remember(outcome);
            return outcome;
        });
    }

    private JobOutcome replay(RunJob job, Visit visit, Consumer<JobOutcome> listener) {
        ChannelRunLog board = new ChannelRunLog(job, session, channels, workers, visit, listener);
        Party party = new LoggedParty(
                job.setup(),
                board.me(),
                board,
                workers,
                CpuMeter.off(),
                new Pace(System::nanoTime),
                progress -> listener.accept(new JobOutcome.Working(Optional.of(progress))));
        try {
            Result result =
                    workers.compute(() -> job.protocol().run(party, job.input().get()));
            return new JobOutcome.Done(Results.decode(Results.encode(result)));
        } catch (Suspension e) {
            return board.whenSuspended();
        } catch (ProtocolFault e) {
            return new JobOutcome.Failed(
                    e.describe(culprit ->
                            Contacts.of(job.roster().get(culprit - 1)).toString()),
                    true);
        } catch (Refusal e) {
            if (visit.posting() && (e.isTemporary() || e.code() == Refusal.Code.UNTRUSTED)) {
                throw e;
            }
            // A look that lacks a body while the relay is away knows only that a visit is due.
            return e.isTemporary()
                    ? new JobOutcome.Working(Optional.empty())
                    : new JobOutcome.Failed(e.getMessage(), false);
        } catch (ChannelFault | BadInputException e) {
            return new JobOutcome.Failed(String.valueOf(e.getMessage()), false);
        } catch (UncheckedIOException e) {
            throw e;
        } catch (RuntimeException | LinkageError e) {
            // A protocol's own exception might quote an input, so only its type and place are passed on.
            String place = e.getStackTrace().length == 0 ? "" : " at " + e.getStackTrace()[0];
            return new JobOutcome.Failed(
                    "The protocol " + job.protocol().name() + " has a bug: "
                            + e.getClass().getName() + place + ".",
                    false);
        }
    }

    /** Drops the key shares and checkpoints that were kept for a channel's runs. */
    public void dropSecrets(Channel channel) {
        session.vault().evict(JobProgress.scratchFolder(channel.id()));
    }

    /** This user's share of a dealt key. It is cached, so that later visits need no keyserver. */
    public static DealtShare share(Session session, KeyserverRequest.GetShare request) {

        return cachedShare(session, request).orElseGet(() -> {
            Bytes share = session.secrets()
                    .sealing()
                    .open(request.dealId(), session.keyserver().call(request))
                    .orElseThrow(() -> new Refusal(
                            Refusal.Code.UNTRUSTED, "The keyserver sent a key share that is not sealed to you."));
            session.vault().cache(shareFile(request), share);
            return DealtShare.of(share);
        });
    }

    static Optional<DealtShare> cachedShare(Session session, KeyserverRequest.GetShare request) {
        return session.vault().cached(shareFile(request)).map(DealtShare::of);
    }

    private static String shareFile(KeyserverRequest.GetShare request) {
        return JobProgress.scratchFolder(request.channel()) + "/"
                + request.dealId().hex();
    }
}
