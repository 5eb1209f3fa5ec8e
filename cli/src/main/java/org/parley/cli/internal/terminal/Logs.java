package org.parley.cli.internal.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.Configurator;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.ConsoleAppender;
import ch.qos.logback.core.LayoutBase;
import ch.qos.logback.core.encoder.LayoutWrappingEncoder;
import ch.qos.logback.core.spi.ContextAwareBase;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.time.Instant;
import java.util.Locale;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The log: one event a line on standard error, with named fields. Logback finds this class as a service. */
public final class Logs extends ContextAwareBase implements Configurator {
    public enum Format {
        /** {@code name=value} pairs. */
        TEXT,
        JSON
    }

    public enum Detail {
        ERROR,
        WARN,
        INFO,
        DEBUG
    }

    private static volatile Format format = Format.TEXT;

    /** Libraries stay at warnings, since below that they quote addresses and data. */
    public static void set(Format chosen, Detail detail) {
        format = chosen;
        if (LoggerFactory.getILoggerFactory() instanceof LoggerContext context) {
            context.getLogger("org.parley").setLevel(Level.valueOf(detail.name()));
        }
    }

    @Override
    public ExecutionStatus configure(LoggerContext context) {
        LayoutWrappingEncoder<ILoggingEvent> encoder = new LayoutWrappingEncoder<>();
        encoder.setCharset(UTF_8);
        encoder.setLayout(new LayoutBase<>() {
            @Override
            public String doLayout(ILoggingEvent event) {
                return line(event) + System.lineSeparator();
            }
        });
        ConsoleAppender<ILoggingEvent> console = new ConsoleAppender<>();
        console.setContext(context);
        console.setTarget("System.err");
        console.setEncoder(encoder);
        console.start();
        context.getLogger(Logger.ROOT_LOGGER_NAME).addAppender(console);
        context.getLogger(Logger.ROOT_LOGGER_NAME).setLevel(Level.WARN);
        // Parley says in its own words when the keystore fails.
        context.getLogger("com.microsoft.credentialstorage").setLevel(Level.OFF);
        return ExecutionStatus.DO_NOT_INVOKE_NEXT_IF_ANY;
    }

    private static String line(ILoggingEvent event) {
        JsonObject fields = new JsonObject();
        fields.addProperty("time", Instant.ofEpochMilli(event.getTimeStamp()).toString());
        fields.addProperty("level", event.getLevel().toString().toLowerCase(Locale.ROOT));
        fields.addProperty("source", event.getLoggerName().replaceFirst("^org\\.parley\\.(\\w+).*", "$1"));
        fields.addProperty("message", event.getFormattedMessage());
        if (event.getKeyValuePairs() != null) {
            event.getKeyValuePairs()
                    .forEach(pair -> fields.add(
                            pair.key,
                            pair.value instanceof Number number
                                    ? new JsonPrimitive(number)
                                    : new JsonPrimitive(String.valueOf(pair.value))));
        }
        if (event.getThrowableProxy() != null) {
            // Its message may quote a client's data.
            fields.addProperty("failure", event.getThrowableProxy().getClassName());
        }
        return format == Format.JSON
                ? fields.toString()
                : fields.entrySet().stream()
                        .map(field -> field.getKey() + "="
                                + field.getValue().toString().replaceFirst("^\"([\\w.:-]+)\"$", "$1"))
                        .collect(joining(" "));
    }
}
