package org.parley.server.spi;

import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.ChannelPromise;
import io.netty.handler.codec.MessageToMessageCodec;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.netty.handler.codec.http.websocketx.CorruptedWebSocketFrameException;
import io.netty.handler.codec.http.websocketx.PingWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PongWebSocketFrame;
import io.netty.handler.codec.http.websocketx.TextWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocket13FrameDecoder;
import io.netty.handler.codec.http.websocketx.WebSocketCloseStatus;
import io.netty.handler.codec.http.websocketx.WebSocketDecoderConfig;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import java.io.ByteArrayOutputStream;
import java.util.List;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Fields;
import org.parley.wire.spi.Limits;
import org.parley.wire.spi.rpc.Frame;
import org.parley.wire.spi.rpc.FrameCodec;

/** Frames on a WebSocket: one in each binary message. At first they may be only as large as those of an anonymous client. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write or close surfaces as the channel going inactive.
final class WebSocketFrames extends MessageToMessageCodec<WebSocketFrame, Frame> {
    private final ChannelPipeline pipeline;
    private ByteArrayOutputStream message = new ByteArrayOutputStream();
    private int limit = Limits.ANONYMOUS_FRAME_BYTES;
    private boolean closing;

    WebSocketFrames(ChannelPipeline pipeline) {
        super(WebSocketFrame.class, Frame.class);
        this.pipeline = pipeline;
    }

    /** What the pipeline's decoder must start with. It refuses a larger piece by its header. */
    static WebSocketDecoderConfig anonymousDecoding() {
        return decoding(Limits.ANONYMOUS_FRAME_BYTES);
    }

    private static WebSocketDecoderConfig decoding(int limit) {
        return WebSocketDecoderConfig.newBuilder()
                .maxFramePayloadLength(limit)
                .closeOnProtocolViolation(false)
                .build();
    }

    /** Call it only while a frame is being passed on, when the decoder stands between two messages. */
    void acceptFullSize() {
        limit = Limits.FRAME_BYTES;
        pipeline.replace(WebSocket13FrameDecoder.class, "full-size", new WebSocket13FrameDecoder(decoding(limit)));
    }

    boolean isClosing() {
        return closing;
    }

    @Override
    protected void encode(ChannelHandlerContext context, Frame frame, List<Object> out) {
        out.add(new BinaryWebSocketFrame(Unpooled.wrappedBuffer(FrameCodec.encoded(frame))));
    }

    @Override
    protected void decode(ChannelHandlerContext context, WebSocketFrame piece, List<Object> out) {
        if (closing || piece instanceof PongWebSocketFrame) {
            return;
        }
        if (piece instanceof CloseWebSocketFrame) {
            context.channel().close();
        } else if (piece instanceof PingWebSocketFrame) {
            if (context.channel().isWritable()) {
                context.writeAndFlush(new PongWebSocketFrame(piece.content().retain()));
            }
        } else if (piece instanceof TextWebSocketFrame) {
            throw Refusal.malformed("a WebSocket's messages must be binary");
        } else if (message.size() + piece.content().readableBytes() > limit) {
            throw tooLarge();
        } else {
            message.writeBytes(ByteBufUtil.getBytes(piece.content()));
            if (piece.isFinalFragment()) {
                Bytes whole = Bytes.of(message.toByteArray());
                message = new ByteArrayOutputStream();
                out.add(Frame.from(Fields.decode(whole, Limits.CALL_VALUES)));
            }
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        if (cause instanceof CorruptedWebSocketFrameException corrupted) {
            context.fireExceptionCaught(
                    corrupted.closeStatus().equals(WebSocketCloseStatus.MESSAGE_TOO_BIG)
                            ? tooLarge()
                            : Refusal.malformed("not the WebSocket protocol"));
        } else {
            context.fireExceptionCaught(cause);
        }
    }

    @Override
    public void close(ChannelHandlerContext context, ChannelPromise promise) {
        if (!closing) {
            closing = true;
            context.writeAndFlush(new CloseWebSocketFrame(WebSocketCloseStatus.NORMAL_CLOSURE));
        }
        context.close(promise);
    }

    private Refusal tooLarge() {
        return new Refusal(Refusal.Code.TOO_LARGE, "A frame is over the limit of " + limit + " bytes.");
    }
}
