package org.parley.server.spi;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.ssl.SslHandshakeCompletionEvent;
import java.util.Optional;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.parley.wire.spi.Limits;
import org.parley.wire.spi.pki.Certificate;
import org.parley.wire.spi.rpc.FrameCodec;

/** Tells who a TLS connection's client is, once that is known. */
final class TlsHandshake extends ChannelInboundHandlerAdapter {
    private final SslHandler ssl;
    private final FrameCodec frames;

    TlsHandshake(SslHandler ssl, FrameCodec frames) {
        this.ssl = ssl;
        this.frames = frames;
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event instanceof SslHandshakeCompletionEvent handshake && handshake.isSuccess()) {
            Optional<Certificate> shown = shown();
            if (shown.isEmpty()) {
                frames.acceptAtMost(Limits.ANONYMOUS_FRAME_BYTES);
            }
            context.fireUserEventTriggered(new PeerIdentified(shown));
        } else {
            context.fireUserEventTriggered(event);
        }
    }

    private Optional<Certificate> shown() {
        try {
            return Optional.of(Certificate.of(ssl.engine().getSession().getPeerCertificates()[0]));
        } catch (SSLPeerUnverifiedException e) {
            return Optional.empty();
        }
    }
}
