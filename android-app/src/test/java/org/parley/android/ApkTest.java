package org.parley.android;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.codehaus.mojo.animal_sniffer.Clazz;
import org.codehaus.mojo.animal_sniffer.SignatureChecker;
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
    private final Set<Dex.Member> used = new HashSet<>();
    private ZipFile apk;

    @Before
    public void readDex() throws IOException {
        Assume.assumeFalse("-Dapk.skip has left the APK out.", Boolean.getBoolean("apk.skip"));
        apk = new ZipFile(TARGET.resolve("parley.apk").toFile());
        for (int number = 1; apk.getEntry(dexName(number)) != null; number++) {
            Dex dex = new Dex(read(apk, dexName(number)));
            dex.defined().forEach(defined::add);
            dex.mentioned().forEach(mentioned::add);
            dex.members().forEach(used::add);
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

    /** A JVM has all of these, so no other test would notice. The build checks only Parley's own direct calls. */
    @Test
    public void whatItUsesOfThePlatformIsInAndroid8OrNeverReachedThere() throws IOException {
        Map<String, Clazz> api;
        try (InputStream in = Files.newInputStream(TARGET.resolve("tools/android-8.signature"))) {
            api = SignatureChecker.loadClasses(in);
        }
        // Bouncy Castle and Netty name javax.naming for LDAP and for checks of host names, and Parley uses neither.
        assertThat(used.stream()
                        .filter(member -> member.owner().matches("(android|java|javax(?!/naming/))/.*"))
                        .filter(member -> !has(api, member.owner(), member.signature()))
                        .map(member -> member.owner() + "." + member.signature().split("[(#]", 2)[0]))
                .containsExactlyInAnyOrder(
                        // Behind a look at the version.
                        "android/view/View.setAccessibilityHeading",
                        // In an annotation's own annotation.
                        "java/lang/annotation/ElementType.MODULE",
                        // In Bouncy Castle's SSLSession.getValueNames and its sockets. Netty uses neither.
                        "java/util/concurrent/ConcurrentHashMap.keySet",
                        "javax/net/ssl/SSLSocketFactory.createSocket");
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

    private static boolean has(Map<String, Clazz> api, String owner, String signature) {
        Clazz type = api.get(owner);
        return type != null
                && (type.getSignatures().contains(signature)
                        || (!signature.startsWith("<init>")
                                && Stream.concat(
                                                Stream.ofNullable(type.getSuperClass()),
                                                Stream.ofNullable(type.getSuperInterfaces())
                                                        .flatMap(Stream::of))
                                        .anyMatch(parent -> has(api, parent, signature))));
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
