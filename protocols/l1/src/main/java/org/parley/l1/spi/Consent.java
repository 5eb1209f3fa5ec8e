package org.parley.l1.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.parley.api.BadInputException;
import org.parley.api.Codec;
import org.parley.api.Input;

/**
 * What a player brings to a run over the relay: the digest of the source that they have accepted, and their files.
 *
 * <p>As an {@link Input} it is a line with the digest, and then a line of Base64 for each KiB of the files.
 */
public record Consent(String digest, Map<String, String> files) {
    static final int LINE_BYTES = 1368;
    private static final int KIB = 1024;
    private static final String PREFIX = "l1 1 accepts ";

    /** How many KiB the files take, with their names. The run's size must be one more. */
    public int kibibytes() {
        return toInput().lines().size() - 1;
    }

    public Input toInput() {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        files.forEach((name, text) -> Stream.of(name, text)
                .map(part -> part.getBytes(UTF_8))
                .forEach(bytes -> {
                    Codec.integer(0, Integer.MAX_VALUE).write(bytes.length, packed);
                    packed.writeBytes(bytes);
                }));
        byte[] bytes = packed.toByteArray();
        List<String> lines = new ArrayList<>(List.of(PREFIX + digest));
        for (int at = 0; at < bytes.length; at += KIB) {
            lines.add(Base64.getEncoder()
                    .encodeToString(Arrays.copyOfRange(bytes, at, Math.min(bytes.length, at + KIB))));
        }
        return Input.of(lines);
    }

    static Consent from(Input input) {
        List<String> lines = input.lines();
        if (lines.isEmpty() || !lines.get(0).startsWith(PREFIX)) {
            throw missing();
        }
        Map<String, String> files = new TreeMap<>();
        try {
            ByteArrayOutputStream packed = new ByteArrayOutputStream();
            lines.stream().skip(1).map(Base64.getDecoder()::decode).forEach(packed::writeBytes);
            for (ByteBuffer in = ByteBuffer.wrap(packed.toByteArray()); in.hasRemaining(); ) {
                files.put(text(in), text(in));
            }
        } catch (IllegalArgumentException e) {
            throw missing();
        }
        return new Consent(lines.get(0).substring(PREFIX.length()), files);
    }

    private static BadInputException missing() {
        return new BadInputException(
                "An L1 program runs only once you accept its source. Use `parley l1 start` or `parley l1 join`.");
    }

    private static String text(ByteBuffer in) {
        return new String(Codec.bytes(Codec.integer(0, in.remaining()).read(in)).read(in), UTF_8);
    }

    @Override
    public String toString() {
        return "Consent[redacted]";
    }
}
