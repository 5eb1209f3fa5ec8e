package org.parley.client.meeting.internal;

import java.util.OptionalInt;
import org.parley.api.ProtocolFault;
import org.parley.client.channel.internal.Channel;
import org.parley.client.meeting.internal.state.MeetingEvent;
import org.parley.client.meeting.internal.state.MeetingState;
import org.parley.client.vault.internal.Vault;
import org.parley.tally.spi.BadLinkException;
import org.parley.wire.spi.Fields;

/** Works out from the signed bodies whether an objection holds. Every member comes to the same verdict, and keeps it. */
record ObjectionJudge(Channel channel, Vault vault) {
    /** Throws what fetching a body throws: one that is withheld blames nobody. */
    MeetingEvent.ObjectionJudged judge(MeetingState state, int link) {
        EpochTally epoch = new EpochTally(channel, state);
        String file = "findings/" + channel.id() + "-objection-"
                + epoch.idOf(epoch.chain().links().get(link).origin()).hex();
        Fields verdict = vault.cached(file).map(Fields::decode).orElseGet(() -> {
            Fields found = new Fields();
            badLink(epoch, link).ifPresent(bad -> found.put("bad", bad));
            vault.cache(file, found.encode());
            return found;
        });
        return new MeetingEvent.ObjectionJudged(
                verdict.has("bad") ? OptionalInt.of(verdict.integer("bad", 0, link)) : OptionalInt.empty());
    }

    private static OptionalInt badLink(EpochTally epoch, int link) {
        try {
            epoch.tally(EpochTally.ON_THIS_THREAD).verifyStep(epoch.links(), link);
            return OptionalInt.empty();
        } catch (BadLinkException e) {
            return OptionalInt.of(e.link());
        } catch (IllegalArgumentException | ProtocolFault e) {
            // Nobody honest takes a step under a key that is none, or asks for a fallback after a result that cannot be
            // read.
            return OptionalInt.of(link);
        }
    }
}
