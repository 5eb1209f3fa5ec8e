package org.parley.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A Markdown file in which the text between {@code <!-- begin NAME -->} and {@code <!-- end NAME -->} is generated. */
public record PerformancePage(Path file) {
    /** Replaces a section's text and prints it. */
    public void write(String section, String text) throws IOException {
        System.out.println(text + "\n");
        String begin = "<!-- begin " + section + " -->";
        String page = Files.readString(file);
        int from = page.indexOf(begin);
        int to = page.indexOf("<!-- end " + section + " -->");
        if (from < 0 || to < from) {
            throw new IOException(file + " lacks the markers of the section " + section + ".");
        }
        Files.writeString(file, page.substring(0, from) + begin + "\n\n" + text + "\n\n" + page.substring(to));
    }

    /** The project's folder. */
    public Path checkout() {
        return file.toAbsolutePath().resolve("../..").normalize();
    }

    /** One sentence on the hardware and software that is measuring. */
    public static String machine() throws IOException {
        Path cpuInfo = Path.of("/proc/cpuinfo");
        String processor = (Files.isReadable(cpuInfo) ? Files.readAllLines(cpuInfo) : List.<String>of())
                .stream()
                        .filter(line -> line.startsWith("model name"))
                        .map(line -> line.substring(line.indexOf(':') + 1).strip())
                        .findFirst()
                        .orElse(System.getProperty("os.arch"));
        return "Measured on %d cores of %s, with %s, Java %s and %s."
                .formatted(
                        Runtime.getRuntime().availableProcessors(),
                        processor,
                        System.getProperty("os.name"),
                        System.getProperty("java.version"),
                        org.parley.crypto.spi.modular.Backends.best().name());
    }
}
