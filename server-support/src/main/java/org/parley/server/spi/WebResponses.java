package org.parley.server.spi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the web listener answers, with the headers that keep the page to itself. */
final class WebResponses {
    /** A worker has the policy of its own response. Only this one may compile code, as the WebAssembly loader does. */
    private static final String WORKER = "worker.js";

    private static final Pattern GZIP = Pattern.compile("(?i)gzip(?!\\s*;\\s*q=0(?:\\.0*)?$)(?:\\s*;.*)?");

    private final String pagePolicy;
    private final String workerPolicy;

    WebResponses(List<String> origins) {
        // Safari does not count WebSockets as 'self'. A policy has no way to name an IPv6 address.
        String sockets = origins.stream()
                .filter(origin -> !origin.contains("["))
                .map(origin -> origin.replaceFirst("^http", " ws"))
                .collect(joining());
        pagePolicy = policy("", sockets);
        workerPolicy = policy(" 'unsafe-eval' 'wasm-unsafe-eval'", sockets);
    }

    private static String policy(String scripts, String sockets) {
        return "default-src 'none'; script-src 'self'" + scripts + "; style-src 'self'; connect-src 'self'" + sockets
                + "; worker-src 'self'; manifest-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none';"
                + " frame-ancestors 'none'";
    }

    FullHttpResponse file(String name, StaticFiles.Content content, HttpHeaders asked) {
        Optional<StaticFiles.Encoded> gzipped = content.gzipped()
                .filter(present ->
                        listed(asked, HttpHeaderNames.ACCEPT_ENCODING).anyMatch(GZIP.asMatchPredicate()));
        StaticFiles.Encoded sent = gzipped.orElse(content.plain());
        // A proxy may have made the tag weak.
        boolean unchanged = listed(asked, HttpHeaderNames.IF_NONE_MATCH)
                .anyMatch(tag -> tag.equals(sent.tag()) || tag.equals("W/" + sent.tag()));
        FullHttpResponse response = unchanged
                ? guarded(HttpResponseStatus.NOT_MODIFIED, Unpooled.EMPTY_BUFFER)
                : guarded(HttpResponseStatus.OK, sent.shared().duplicate());
        response.headers()
                .set(HttpHeaderNames.CONTENT_SECURITY_POLICY, name.equals(WORKER) ? workerPolicy : pagePolicy)
                .set(HttpHeaderNames.CONTENT_TYPE, content.type())
                .set(HttpHeaderNames.CONTENT_LENGTH, sent.shared().readableBytes())
                .set(HttpHeaderNames.ETAG, sent.tag())
                .set(HttpHeaderNames.VARY, "Accept-Encoding");
        gzipped.ifPresent(present -> response.headers().set(HttpHeaderNames.CONTENT_ENCODING, "gzip"));
        return response;
    }

    FullHttpResponse error(HttpResponseStatus status, String sentence) {
        FullHttpResponse response = guarded(status, Unpooled.copiedBuffer(sentence + "\n", UTF_8));
        response.headers()
                .set(HttpHeaderNames.CONTENT_SECURITY_POLICY, pagePolicy)
                .set(HttpHeaderNames.CONTENT_TYPE, "text/plain; charset=utf-8")
                .set(HttpHeaderNames.CONTENT_LENGTH, response.content().readableBytes());
        return response;
    }

    private static Stream<String> listed(HttpHeaders headers, CharSequence name) {
        return headers.getAll(name).stream()
                .flatMap(value -> Stream.of(value.split(",", -1)))
                .map(String::strip);
    }

    private static FullHttpResponse guarded(HttpResponseStatus status, ByteBuf body) {
        FullHttpResponse response = new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, status, body);
        response.headers()
                .set(HttpHeaderNames.CACHE_CONTROL, "no-cache")
                .set(HttpHeaderNames.X_FRAME_OPTIONS, "DENY")
                .set("x-content-type-options", "nosniff")
                .set("referrer-policy", "no-referrer")
                .set("cross-origin-opener-policy", "same-origin")
                .set("cross-origin-resource-policy", "same-origin");
        return response;
    }
}
