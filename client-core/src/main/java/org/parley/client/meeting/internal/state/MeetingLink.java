package org.parley.client.meeting.internal.state;

import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.rpc.Token;

/** The secrets of a meeting's link: the seed lets its holder into the channel, and the token lets them register. */
public record MeetingLink(Bytes seed, Token token) {
    @Override
    public String toString() {
        return "MeetingLink[redacted]";
    }
}
