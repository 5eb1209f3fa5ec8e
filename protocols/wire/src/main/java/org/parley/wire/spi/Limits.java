package org.parley.wire.spi;

/** The sizes that every client and server holds to. */
public final class Limits {
    /** One frame, without its length prefix. */
    public static final int FRAME_BYTES = 1 << 20;

    /** One frame from a client that has shown no certificate. */
    public static final int ANONYMOUS_FRAME_BYTES = 16 << 10;

    /** One chunk of a body. */
    public static final int CHUNK_BYTES = 512 << 10;

    /** A body up to this size travels and is stored with its entry. */
    public static final int ATTACHMENT_BYTES = 8 << 10;

    /** One message or note. */
    public static final int BODY_BYTES = 64 << 20;

    /** One encoded header. */
    public static final int HEADER_BYTES = 96 << 10;

    /** The members of one channel. */
    public static final int MEMBERS = 1000;

    /** All who have ever been members of one channel. */
    public static final int MEMBERS_EVER = 10_000;

    /** The MessagePack values in one call. Its longest list has {@link #MEMBERS} items. */
    public static final int CALL_VALUES = 5_000;

    /** The MessagePack values in anything else. */
    public static final int VALUES = 250_000;

    private Limits() {}
}
