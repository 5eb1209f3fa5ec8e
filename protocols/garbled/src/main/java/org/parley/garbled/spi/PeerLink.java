package org.parley.garbled.spi;

import org.parley.api.Codec;

/** How one of the two parties reaches the other. A step's name is used once in each direction. */
public interface PeerLink {
    void send(String step, byte[] message);

    /** Waits for the message, and blames the other party if the codec refuses it. */
    <M> M receive(String step, Codec<M> message);
}
