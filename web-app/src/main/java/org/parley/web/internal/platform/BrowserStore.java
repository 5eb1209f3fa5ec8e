package org.parley.web.internal.platform;

import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.parley.client.vault.spi.BlobStore;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.Fields;
import org.teavm.jso.JSObject;

/** The blobs of one folder in IndexedDB, which all tabs share. */
public record BrowserStore(WorkerHost host, String root) implements BlobStore {
    @Override
    public Optional<byte[]> read(String name) throws IOException {
        return call("read", path(name)).map(content -> ((Bytes) content).toArray());
    }

    @Override
    public boolean exists(String name) {
        try {
            return call("exists", path(name)).equals(Optional.of(true));
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    @Override
    public void write(String name, byte[] content, boolean durable) throws IOException {
        call("write", path(name), Bytes.of(content), durable);
    }

    @Override
    public List<String> list(String folder) throws IOException {
        return ((List<?>) call("list", path(folder)).orElseThrow())
                .stream().map(String::valueOf).sorted().collect(toList());
    }

    @Override
    public void move(String from, String to) throws IOException {
        call("move", path(from), path(to));
    }

    @Override
    public void delete(String name) throws IOException {
        call("remove", path(name));
    }

    @Override
    public <T> T exclusively(Supplier<T> work) throws IOException {
        call("lock");
        try {
            return work.get();
        } finally {
            call("unlock");
        }
    }

    @Override
    public String locationOf(String name) {
        return host.origin() + " (IndexedDB)";
    }

    private String path(String name) {
        return name.isEmpty() ? root : root + "/" + name;
    }

    private Optional<Object> call(String function, Object... arguments) throws IOException {
        JSObject outcome =
                host.store(function, JsValues.toJs(List.of(arguments))).await();
        Fields ended = (Fields) JsValues.fromJs(outcome);
        if (ended.has("failure")) {
            throw new IOException(ended.text("failure"));
        }
        return Optional.ofNullable(ended.values().get("value"));
    }
}
