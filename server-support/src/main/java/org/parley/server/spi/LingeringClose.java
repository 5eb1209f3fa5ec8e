package org.parley.server.spi;

import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.channel.socket.SocketChannel;
import io.netty.util.ReferenceCountUtil;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/**
 * Closes the sending side first, and discards input until the client closes too. Closing a socket that has unread input
 * resets it, and the reset can destroy the alert or refusal that tells the client what it did wrong.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Whatever fails here, the timer closes the socket.
final class LingeringClose extends ChannelDuplexHandler {
    private static final Duration LINGER = Duration.ofSeconds(2);

    private final SocketChannel channel;
    private boolean closing;

    LingeringClose(SocketChannel channel) {
        this.channel = channel;
    }

    /** Closes a channel that has this handler, without waiting for its client. */
    static void closeAtOnce(Channel channel) {
        ChannelHandlerContext own = channel.pipeline().context(LingeringClose.class);
        if (own != null) {
            own.close();
        }
    }

    @Override
    public void close(ChannelHandlerContext context, ChannelPromise promise) {
        channel.closeFuture().addListener(closed -> promise.trySuccess());
        if (closing || !channel.isActive()) {
            return;
        }
        closing = true;
        channel.config().setAutoRead(true);
        context.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(sent -> channel.shutdownOutput());
        Future<?> timer = context.executor().schedule(() -> context.close(), LINGER.toMillis(), TimeUnit.MILLISECONDS);
        channel.closeFuture().addListener(closed -> timer.cancel(false));
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        if (closing) {
            ReferenceCountUtil.release(message);
        } else {
            context.fireChannelRead(message);
        }
    }
}
