package org.parley.l1.internal.library;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.parley.l1.Library;
import org.parley.l1.internal.runtime.Context;
import org.parley.l1.internal.runtime.Strand;

/** Benchmark sections. Each parallel block has its own, which count the traffic of the blocks inside it too. */
public final class BenchmarkSections implements Library {
    private record Section(Strand strand, String name) {}

    private record Start(long micros, Strand.Traffic traffic) {}

    private record Running(Map<Section, Start> sections) {}

    public static void startBenchmark(Context me, String name) {
        Start before = running(me)
                .put(
                        new Section(me.strand(), name),
                        new Start(me.micros(), me.strand().traffic()));
        Basics.require(before == null, "this section has been started already");
    }

    public static void stopBenchmark(Context me, String name) {
        Start start = running(me).remove(new Section(me.strand(), name));
        if (start == null) {
            throw new IllegalArgumentException("this section has not been started in this block");
        }
        Strand.Traffic traffic = me.strand().traffic().plus(start.traffic(), -1);
        me.output(String.format(
                Locale.ROOT,
                "benchmark %s: %.1f ms, sent %d messages of %d bytes, read %d of %d bytes",
                name,
                (me.micros() - start.micros()) / 1000.0,
                traffic.messagesSent(),
                traffic.bytesSent(),
                traffic.messagesRead(),
                traffic.bytesRead()));
    }

    private static Map<Section, Start> running(Context me) {
        return me.state(Running.class, () -> new Running(new HashMap<>())).sections();
    }
}
