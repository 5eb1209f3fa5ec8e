package org.parley.tally.spi;

/** A chain holds a step that no honest person sends. The message continues "sent a bad tally step: ". */
public final class BadLinkException extends RuntimeException {
    private final int link;

    public BadLinkException(int link, String complaint) {
        super(complaint);
        this.link = link;
    }

    /** The bad link's index in the chain. */
    public int link() {
        return link;
    }
}
