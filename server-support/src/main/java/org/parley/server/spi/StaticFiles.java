package org.parley.server.spi;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;
import org.parley.wire.spi.Bytes;

/** The files of the browser app: class-path resources, each read and compressed once, when it is first asked for. */
final class StaticFiles implements AutoCloseable {
    /** Nothing is decoded and no part starts with a dot, so a name cannot lead out of the folder. */
    private static final Pattern NAME = Pattern.compile("(?:\\w[\\w.-]{0,99}/){0,8}\\w[\\w.-]{0,99}");

    private static final Map<String, String> TYPES = Map.of(
            "html",
            "text/html; charset=utf-8",
            "js",
            "text/javascript; charset=utf-8",
            "css",
            "text/css; charset=utf-8",
            "wasm",
            "application/wasm",
            "svg",
            "image/svg+xml",
            "png",
            "image/png",
            "webmanifest",
            "application/manifest+json",
            "properties",
            "text/plain; charset=utf-8",
            "txt",
            "text/plain; charset=utf-8");

    private final String folder;
    private final Map<String, Content> loaded = new ConcurrentHashMap<>();
    private final ExecutorService reader = Pools.bounded("web-files", 1, 4096);

    /** A file in one encoding. All answers share its bytes, which lie outside the heap so that none copies them. */
    record Encoded(ByteBuf shared, String tag) {
        static Encoded of(byte[] bytes) {
            ByteBuffer direct =
                    ByteBuffer.allocateDirect(bytes.length).put(bytes).flip();
            return new Encoded(
                    Unpooled.unreleasableBuffer(Unpooled.wrappedBuffer(direct)),
                    '"' + Bytes.of(bytes).sha256().slice(0, 16).hex() + '"');
        }
    }

    /** A file, compressed too if that makes it smaller. */
    record Content(String type, Encoded plain, Optional<Encoded> gzipped) {
        static Content of(String type, byte[] bytes) {
            ByteArrayOutputStream packed = new ByteArrayOutputStream();
            try (OutputStream out = new GZIPOutputStream(packed)) {
                out.write(bytes);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return new Content(
                    type,
                    Encoded.of(bytes),
                    packed.size() < bytes.length ? Optional.of(Encoded.of(packed.toByteArray())) : Optional.empty());
        }
    }

    StaticFiles(String folder) {
        this.folder = folder;
    }

    /** Adds a file that is no resource. */
    void put(String name, Content content) {
        loaded.put(name, content);
    }

    /** Does not block. */
    CompletableFuture<Optional<Content>> find(String name) {
        Content known = loaded.get(name);
        String type = TYPES.get(name.substring(name.lastIndexOf('.') + 1));
        if (known != null
                || type == null
                || !name.contains(".")
                || !NAME.matcher(name).matches()) {
            return CompletableFuture.completedFuture(Optional.ofNullable(known));
        }
        return CompletableFuture.supplyAsync(() -> load(name, type), reader);
    }

    private Optional<Content> load(String name, String type) {
        if (!loaded.containsKey(name)) {
            try (InputStream in = StaticFiles.class.getResourceAsStream(folder + name)) {
                if (in != null) {
                    put(name, Content.of(type, in.readAllBytes()));
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return Optional.ofNullable(loaded.get(name));
    }

    @Override
    public void close() {
        reader.shutdownNow();
    }
}
