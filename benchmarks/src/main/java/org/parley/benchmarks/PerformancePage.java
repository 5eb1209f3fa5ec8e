package org.parley.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The Markdown files in a folder, in which the text between {@code <!-- begin NAME -->} and {@code <!-- end NAME -->} is generated. */
public record PerformancePage(Path folder) {
    private static final List<String> FILES = List.of("performance.md", "performance-tables.md");

    /** Replaces a section's text, on whichever page has it, and prints it. */
    public void write(String section, String text) throws IOException {
        System.out.println(text + "\n");
        String begin = "<!-- begin " + section + " -->";
        for (String name : FILES) {
            Path file = folder.resolve(name);
            String page = Files.readString(file);
            int from = page.indexOf(begin);
            int to = page.indexOf("<!-- end " + section + " -->");
            if (0 <= from && from < to) {
                Files.writeString(file, page.substring(0, from) + begin + "\n\n" + text + "\n\n" + page.substring(to));
                return;
            }
        }
        throw new IOException(FILES + " lack the markers of the section " + section + ".");
    }

    /** The project's folder. */
    public Path checkout() {
        return folder.toAbsolutePath().resolve("..").normalize();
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
