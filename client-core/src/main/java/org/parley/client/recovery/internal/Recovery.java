package org.parley.client.recovery.internal;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.parley.client.account.internal.Session;
import org.parley.client.channel.internal.Channel;
import org.parley.client.channel.internal.ChannelFault;
import org.parley.client.channel.internal.LostHistory;
import org.parley.client.meeting.internal.RelayMeetings;
import org.parley.client.run.internal.RelayRuns;
import org.parley.client.text.spi.Texts;
import org.parley.wire.spi.ChannelId;

/** Keeps the branches that channels have given up, and says this user's part of them again. */
public final class Recovery implements LostHistory {
    private final Session session;
    private final Map<ChannelId, LostBranches> branches = new ConcurrentHashMap<>();

    public Recovery(Session session) {
        this.session = session;
    }

    @Override
    public void keep(Channel channel) {
        branchesOf(channel.id()).keep(channel.generation(), channel.log());
    }

    @Override
    public Set<Long> generationsOf(ChannelId channel) {
        return branchesOf(channel).all().keySet();
    }

    @Override
    public void requireSafe(Channel channel) {
        forksOf(channel).forEach(Fork::requireKeysReplacedAgain);
    }

    @Override
    public void mend(Channel channel) {
        if (channel.isSuperseded()
                || channel.fault().isPresent()
                || forksOf(channel).isEmpty()) {
            return;
        }
        synchronized (this) {
            try {
                for (Fork fork : forksOf(channel)) {
                    if (!fork.lostPosts().isEmpty() && channel.log().hasMember(channel.me())) {
                        mend(fork);
                    }
                    branchesOf(channel.id()).forget(fork.generation());
                }
            } catch (ChannelFault e) {
                channel.stopAt(e);
            }
        }
    }

    private void mend(Fork fork) {
        switch (fork.current().kind()) {
            case RelayMeetings.KIND -> MeetingRecovery.mend(fork, session);
            // A party that took a step again would answer other messages with the same secrets.
            case RelayRuns.KIND -> RelayRuns.fail(fork.current(), Texts.get("restored.run"));
            default -> fork.repeat(post -> true);
        }
    }

    /** Oldest first. */
    private List<Fork> forksOf(Channel channel) {
        List<Fork> forks = new ArrayList<>();
        branchesOf(channel.id()).all().forEach((generation, entries) -> {
            if (generation != channel.generation() && channel.log().head() > 0) {
                forks.add(new Fork(channel, channel.readOnlyBranch(entries), generation));
            }
        });
        return forks;
    }

    private LostBranches branchesOf(ChannelId channel) {
        return branches.computeIfAbsent(channel, id -> new LostBranches(session.vault(), id));
    }
}
