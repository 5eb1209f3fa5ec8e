package org.parley.wire.spi.rpc;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageCodec;
import java.util.List;
import java.util.Optional;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.Limits;

/**
 * Frames on a stream: a four-byte big-endian length, then that much MessagePack.
 *
 * <p>A bad frame raises one {@link Refusal}, wrapped by Netty. All that follows it is dropped, since its boundaries can
 * no longer be trusted.
 */
public final class FrameCodec extends ByteToMessageCodec<Frame> {
    private final int maxValues;
    private int limit = Limits.FRAME_BYTES;
    private boolean broken;

    public FrameCodec() {
        this(Limits.VALUES);
    }

    public FrameCodec(int maxValues) {
        super(Frame.class);
        this.maxValues = maxValues;
    }

    /** Lowers the size of the frames that are read from now on. */
    public void acceptAtMost(int bytes) {
        limit = bytes;
    }

    /** The refusal among an exception's causes, if there is one. */
    public static Optional<Refusal> refusalIn(Throwable thrown) {
        for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
            if (cause instanceof Refusal refusal) {
                return Optional.of(refusal);
            }
        }
        return Optional.empty();
    }

    /** A frame's MessagePack, or a refusal if that is too large. */
    public static byte[] encoded(Frame frame) {
        byte[] encoded = frame.toFields().encode().toArray();
        checkLength(encoded.length, Limits.FRAME_BYTES);
        return encoded;
    }

    @Override
    protected void encode(ChannelHandlerContext context, Frame frame, ByteBuf out) {
        byte[] encoded = encoded(frame);
        out.writeInt(encoded.length).writeBytes(encoded);
    }

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
        if (broken) {
            in.skipBytes(in.readableBytes());
            return;
        }
        if (in.readableBytes() < Integer.BYTES) {
            return;
        }
        try {
            long length = in.getUnsignedInt(in.readerIndex());
            checkLength(length, limit);
            if (in.readableBytes() >= Integer.BYTES + length) {
                byte[] encoded = new byte[in.readInt()];
                in.readBytes(encoded);
                out.add(Frame.from(Fields.decode(Bytes.of(encoded), maxValues)));
            }
        } catch (Refusal e) {
            broken = true;
            throw e;
        }
    }

    private static void checkLength(long length, int limit) {
        if (length > limit) {
            throw new Refusal(
                    Refusal.Code.TOO_LARGE, "A frame of " + length + " bytes is over the limit of " + limit + ".");
        }
    }
}
