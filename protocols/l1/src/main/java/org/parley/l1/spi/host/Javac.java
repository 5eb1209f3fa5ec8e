package org.parley.l1.spi.host;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;
import org.parley.api.BadInputException;
import org.parley.api.Codec;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.Seed;
import org.parley.garbled.Circuit;
import org.parley.l1.Library;
import org.parley.l1.internal.runtime.Program;
import org.parley.l1.spi.Translation;

/** Compiles and loads generated programs, in memory. */
public final class Javac {
    private static final class Generated extends SimpleJavaFileObject {
        private final Translation translation;
        private final ByteArrayOutputStream bytecode = new ByteArrayOutputStream();

        Generated(Translation translation) {
            super(URI.create("memory:///" + translation.className() + ".java"), Kind.SOURCE);
            this.translation = translation;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return translation.java();
        }

        @Override
        public OutputStream openOutputStream() {
            return bytecode;
        }
    }

    private static final class Loader extends ClassLoader {
        Loader(ClassLoader parent) {
            super(parent);
        }

        @SuppressWarnings("BanClassLoader") // The class is compiled from source that the user has accepted.
        Class<? extends Program> define(byte[] bytecode) {
            return defineClass(null, bytecode, 0, bytecode.length).asSubclass(Program.class);
        }
    }

    private Javac() {}

    /**
     * The class of each translation. Ask {@link Jdk} first whether there is a compiler.
     *
     * @param loader finds the libraries
     * @throws SourceException if a program is over one of Java's limits
     */
    public static List<Class<? extends Program>> compile(
            List<Translation> translations, List<Library> libraries, ClassLoader loader) {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        List<Generated> sources = Lists.map(translations, Generated::new);
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        List<String> options = List.of(
                "-classpath",
                classPath(libraries),
                "-sourcepath",
                "",
                "-proc:none",
                "-nowarn",
                "-XDstringConcat=inline");
        try (JavaFileManager files = inMemory(compiler.getStandardFileManager(diagnostics, Locale.ROOT, UTF_8))) {
            if (!compiler.getTask(new StringWriter(), files, diagnostics, options, null, sources)
                    .call()) {
                throw refusal(diagnostics);
            }
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot compile the program", e);
        }
        return Lists.map(sources, source -> new Loader(loader).define(source.bytecode.toByteArray()));
    }

    /** A program has no inner classes, so each source is the place for its one class. */
    private static JavaFileManager inMemory(JavaFileManager files) {
        return new ForwardingJavaFileManager<>(files) {
            @Override
            public JavaFileObject getJavaFileForOutput(
                    Location location, String name, JavaFileObject.Kind kind, FileObject source) {
                return (Generated) source;
            }
        };
    }

    private static BadInputException refusal(DiagnosticCollector<JavaFileObject> diagnostics) {
        for (Diagnostic<? extends JavaFileObject> diagnostic : diagnostics.getDiagnostics()) {
            if (diagnostic.getKind() == Diagnostic.Kind.ERROR && diagnostic.getSource() instanceof Generated source) {
                String complaint = diagnostic.getCode().startsWith("compiler.err.limit")
                        ? "too large for Java (" + diagnostic.getMessage(Locale.ROOT)
                                + "); split it into smaller functions, or load data from a file"
                        : "Java refuses the generated code: " + diagnostic.getMessage(Locale.ROOT);
                return source.translation
                        .origin((int) diagnostic.getLineNumber())
                        .<BadInputException>map(at -> at.error(complaint))
                        .orElse(new BadInputException(complaint));
            }
        }
        return new BadInputException("Java cannot compile the program.");
    }

    private static String classPath(List<Library> libraries) {
        return Stream.concat(
                        Stream.of(Program.class, Codec.class, Seed.class, Circuit.class, Nullable.class),
                        libraries.stream().map(Library::getClass))
                .map(Javac::location)
                .distinct()
                .collect(joining(File.pathSeparator));
    }

    private static String location(Class<?> type) {
        try {
            return Path.of(type.getProtectionDomain()
                            .getCodeSource()
                            .getLocation()
                            .toURI())
                    .toString();
        } catch (URISyntaxException e) {
            throw new IllegalStateException("Cannot find the jar of " + type.getName() + ".", e);
        }
    }
}
