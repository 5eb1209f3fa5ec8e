package org.parley.android;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.After;
import org.junit.Assume;
import org.junit.Before;
import org.junit.Test;

/** The APK against the jars that the other tests run on, and against its own manifest. No dex can be executed here. */
public class ApkTest {
    private static final Path TARGET = Path.of("target");
    private static final Pattern NOT_LOADED = Pattern.compile(".*/|module-info\\.class|META-INF/(?!services/).*");

    private final Set<String> defined = new HashSet<>();
    private final Set<String> mentioned = new HashSet<>();
    private ZipFile apk;

    @Before
    public void readDex() throws IOException {
        Assume.assumeFalse("-Dapk.skip has left the APK out.", Boolean.getBoolean("apk.skip"));
        apk = new ZipFile(TARGET.resolve("parley.apk").toFile());
        for (int number = 1; apk.getEntry(dexName(number)) != null; number++) {
            index(ByteBuffer.wrap(read(apk, dexName(number))).order(ByteOrder.LITTLE_ENDIAN));
        }
    }

    @After
    public void close() throws IOException {
        if (apk != null) {
            apk.close();
        }
    }

    @Test
    public void itHoldsEveryClassServiceAndResourceOfTheAppAndItsLibraries() throws IOException {
        List<String> jars = new ArrayList<>(
                List.of(Files.readString(TARGET.resolve("runtime.classpath")).split(File.pathSeparator, -1)));
        try (DirectoryStream<Path> own = Files.newDirectoryStream(TARGET, "parley-android-app-*.jar")) {
            own.forEach(jar -> jars.add(jar.toString()));
        }
        for (String path : jars) {
            try (ZipFile jar = new ZipFile(path)) {
                for (String name : jar.stream()
                        .map(ZipEntry::getName)
                        .filter(NOT_LOADED.asMatchPredicate().negate())
                        .toList()) {
                    if (name.endsWith(".class")) {
                        assertThat(defined.contains(name.replaceAll("\\.class$", "")))
                                .as(name)
                                .isTrue();
                    } else if (name.startsWith("META-INF/services/")) {
                        assertThat(providers(apk, name)).containsAll(providers(jar, name));
                    } else {
                        assertThat(read(apk, name)).as(name).isEqualTo(read(jar, name));
                    }
                }
            }
        }
        assertThat(providers(apk, "META-INF/services/org.parley.api.Protocol"))
                .anyMatch(name -> name.contains(".tally."))
                .anyMatch(name -> name.contains(".multiset."));
    }

    @Test
    public void everyComponentAndEveryClassThatParleyOrItsCryptographyNamesIsThere() throws IOException {
        List<String> components = Pattern.compile("android:name=\"(\\.[\\w.]+)\"")
                .matcher(Files.readString(Path.of("src/main/AndroidManifest.xml")))
                .results()
                .map(match -> ("org.parley.android" + match.group(1)).replace('.', '/'))
                .toList();
        assertThat(components).isNotEmpty().allMatch(defined::contains);
        assertThat(mentioned.stream()
                        .filter(name ->
                                name.matches("org/(parley|bouncycastle|msgpack)/.*") && !defined.contains(name)))
                .isEmpty();
    }

    @Test
    public void itNeedsNoNativeCodeAndNoRecordsOfThePlatform() {
        assertThat(mentioned.stream()
                        .filter(name ->
                                name.matches("com/sun/jna/.*|org/parley/gmp/.*|java/lang/Record|java/lang/runtime/.*")))
                .isEmpty();
        assertThat(apk.stream().map(ZipEntry::getName)).noneMatch(name -> name.endsWith(".so"));
    }

    @Test
    public void itsResourcesAreThoseLinkedAndTheirTableIsNotCompressed() throws IOException {
        try (ZipFile linked = new ZipFile(TARGET.resolve("resources.apk").toFile())) {
            for (String name : linked.stream().map(ZipEntry::getName).toList()) {
                assertThat(read(apk, name)).as(name).isEqualTo(read(linked, name));
            }
        }
        assertThat(apk.getEntry("resources.arsc").getMethod()).isEqualTo(ZipEntry.STORED);
    }

    private static String dexName(int number) {
        return "classes" + (number == 1 ? "" : number) + ".dex";
    }

    /** The header gives the count and place of the strings (at 56), the types (64) and the classes (96). */
    private void index(ByteBuffer dex) {
        List<String> types = IntStream.range(0, dex.getInt(64))
                .map(type -> dex.getInt(dex.getInt(68) + 4 * type))
                .mapToObj(string -> stringAt(dex, dex.getInt(dex.getInt(60) + 4 * string)))
                .map(descriptor -> descriptor.replaceAll("^\\[*L|;$", ""))
                .toList();
        mentioned.addAll(types);
        IntStream.range(0, dex.getInt(96))
                .forEach(each -> defined.add(types.get(dex.getInt(dex.getInt(100) + 32 * each))));
    }

    /** A length in bytes of seven bits, the text, and a zero. */
    private static String stringAt(ByteBuffer dex, int offset) {
        int start = offset + 1;
        while (dex.get(start - 1) < 0) {
            start++;
        }
        StringBuilder text = new StringBuilder();
        for (int at = start; dex.get(at) != 0; at++) {
            text.append((char) dex.get(at));
        }
        return text.toString();
    }

    private static List<String> providers(ZipFile zip, String name) throws IOException {
        return new String(read(zip, name), UTF_8)
                .lines()
                .map(line -> line.replaceAll("#.*", "").strip())
                .filter(line -> !line.isEmpty())
                .toList();
    }

    private static byte[] read(ZipFile zip, String name) throws IOException {
        assertThat(zip.getEntry(name)).as(name).isNotNull();
        try (InputStream in = zip.getInputStream(zip.getEntry(name))) {
            return in.readAllBytes();
        }
    }
}
