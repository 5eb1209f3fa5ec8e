package org.parley.it;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/** The command line of an earlier release, run in this process from its own jar. */
final class EarlierRelease implements AutoCloseable {
    final Path jar;
    private final URLClassLoader classes;

    EarlierRelease(Path jar) throws IOException {
        this.jar = jar;
        this.classes = new URLClassLoader(new URL[] {jar.toUri().toURL()}, ClassLoader.getPlatformClassLoader());
    }

    Cli in(Path home, Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        ClassLoader before = Thread.currentThread().getContextClassLoader();
        Thread.currentThread().setContextClassLoader(classes);
        try {
            Class<?> main = classes.loadClass("org.parley.cli.internal.Main");
            java.lang.reflect.Method run = Stream.of(main.getMethods())
                    .filter(method -> method.getName().equals("run"))
                    .findFirst()
                    .orElseThrow();
            Object terminal = run.getParameterTypes()[0]
                    .getConstructor(PrintWriter.class, PrintWriter.class, Map.class)
                    .newInstance(new PrintWriter(out), new PrintWriter(err), Map.of("PARLEY_HOME", home.toString()));
            int exit = (Integer) run.invoke(
                    null, terminal, Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
            return new Cli(exit, out.toString(), err.toString());
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(jar.toString(), e);
        } finally {
            Thread.currentThread().setContextClassLoader(before);
        }
    }

    @Override
    public void close() throws IOException {
        classes.close();
    }
}
