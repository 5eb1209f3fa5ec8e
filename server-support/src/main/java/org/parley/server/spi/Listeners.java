package org.parley.server.spi;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Address;

/** Opens listening sockets. */
final class Listeners {
    private Listeners() {}

    static EventLoopGroup newLoop(String name) {
        return new NioEventLoopGroup(
                Runtime.getRuntime().availableProcessors(), new DefaultThreadFactory(name + "-io", true));
    }

    /** Binds a socket, which accepts nobody until it is {@linkplain #open opened}. A failure also stops the loop. */
    @SuppressWarnings("FutureReturnValueIgnored") // Nothing is left to do if closing fails.
    static Channel bind(
            String name, InetSocketAddress bind, EventLoopGroup loop, BiConsumer<SocketChannel, InetAddress> accept) {
        ChannelFuture bound = new ServerBootstrap()
                .group(loop)
                .channel(NioServerSocketChannel.class)
                .option(ChannelOption.SO_BACKLOG, 1024)
                .option(ChannelOption.AUTO_READ, false)
                .childHandler(new ChannelInitializer<SocketChannel>() {
                    @Override
                    protected void initChannel(SocketChannel channel) {
                        InetSocketAddress remote = channel.remoteAddress();
                        if (remote == null) {
                            channel.close();
                        } else {
                            accept.accept(channel, remote.getAddress());
                        }
                    }
                })
                // The JDK sets SO_REUSEADDR wherever that is safe, so a restart gets its port back at once.
                .bind(bind)
                .awaitUninterruptibly();
        if (!bound.isSuccess()) {
            loop.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
            String reason = bind.isUnresolved() ? "unknown host" : bound.cause().getMessage();
            throw new Refusal(
                    Refusal.Code.UNAVAILABLE,
                    "The " + name + " cannot listen on " + new Address(bind.getHostString(), bind.getPort()) + " ("
                            + reason + "). Choose another address or port, or stop the program that has it.",
                    bound.cause());
        }
        return bound.channel();
    }

    static void open(Channel listener) {
        listener.config().setAutoRead(true);
    }
}
