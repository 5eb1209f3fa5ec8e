package org.parley.server.spi;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.parley.wire.Refusal;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.pki.Certificate;
import org.parley.wire.spi.pki.Credentials;
import org.parley.wire.spi.pki.Role;
import org.parley.wire.spi.rpc.Frame;
import org.parley.wire.spi.rpc.WebChallenge;

/** The server's side of the {@link WebChallenge}. It lets no frame pass, and leaves the pipeline once the client is known. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write surfaces as the channel going inactive.
final class WebHandshake extends SimpleChannelInboundHandler<Frame> {
    private final String origin;
    private final Credentials own;
    private final ServerContext site;
    private final WebSocketFrames frames;
    private WebChallenge.@Nullable Begin begin;
    private final WebChallenge.Offer offer;
    private @Nullable Future<?> deadline;
    private boolean failed;

    WebHandshake(String origin, Credentials own, ServerContext site, WebSocketFrames frames) {
        this.origin = origin;
        this.own = own;
        this.site = site;
        this.frames = frames;
        this.offer = new WebChallenge.Offer(Bytes.random(WebChallenge.NONCE_BYTES), own.certificate(), own.authority());
    }

    @Override
    public void handlerAdded(ChannelHandlerContext context) {
        deadline = context.executor()
                .schedule(
                        () -> fail(context, site.past(Limit.HANDSHAKE_SECONDS, Refusal.Code.UNAVAILABLE, "Try again.")),
                        site.limit(Limit.HANDSHAKE_SECONDS),
                        TimeUnit.SECONDS);
    }

    @Override
    public void handlerRemoved(ChannelHandlerContext context) {
        if (deadline != null) {
            deadline.cancel(false);
        }
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, Frame frame) {
        if (failed) {
            return;
        }
        try {
            String expected = begin == null ? WebChallenge.Begin.OPERATION : WebChallenge.Prove.OPERATION;
            if (!(frame instanceof Frame.Call call)
                    || call.id() <= Frame.CONNECTION
                    || !call.operation().equals(expected)) {
                throw Refusal.malformed("a WebSocket begins with the calls challenge and prove");
            }
            if (begin == null) {
                begin = WebChallenge.Begin.from(call.arguments());
                context.writeAndFlush(new Frame.Success(call.id(), offer.toFields()));
            } else {
                finish(context, call.id(), begin, WebChallenge.Prove.from(call.arguments()));
            }
        } catch (Refusal e) {
            fail(context, e);
        }
    }

    private void finish(ChannelHandlerContext context, long id, WebChallenge.Begin begun, WebChallenge.Prove proof) {
        WebChallenge.Transcript transcript = new WebChallenge.Transcript(origin, begun, offer, proof.certificate());
        if (proof.certificate().isPresent()) {
            Certificate shown = proof.certificate().get();
            if (shown.role() != Role.USER || !transcript.isSignedBy(shown, proof.signature())) {
                throw new Refusal(
                        Refusal.Code.UNTRUSTED,
                        "That is not a user's certificate with its signature for this connection.");
            }
            frames.acceptFullSize();
        }
        // If the client is turned away here, that refusal is the last frame, and the answer below is not sent.
        context.fireUserEventTriggered(new PeerIdentified(proof.certificate()));
        if (!frames.isClosing()) {
            Bytes signature = transcript.signedAs(own.certificate().role(), own.key());
            context.writeAndFlush(new Frame.Success(id, proof.reply().write().apply(signature)));
        }
        context.pipeline().remove(this);
    }

    private void fail(ChannelHandlerContext context, Refusal refusal) {
        failed = true;
        context.fireExceptionCaught(refusal);
    }
}
