package org.parley.benchmarks.browser;

import java.nio.file.Path;
import java.util.List;
import org.parley.client.Client;
import org.parley.client.ClientSettings;
import org.parley.client.meeting.Answer;
import org.parley.client.meeting.Slot;

/** One visit in a new JVM. It prints the milliseconds from when it has connected. */
public final class JvmVisit {
    private JvmVisit() {}

    /** Takes the user's folder and, if they are to say yes to every slot, the meeting's id. */
    public static void main(String[] arguments) {
        try (Client client =
                Client.open(ClientSettings.in(Path.of(arguments[0]))).orElseThrow()) {
            client.refresh();
            long start = System.nanoTime();
            if (arguments.length > 1) {
                List<Slot> slots = client.meetings().get(arguments[1]).slots();
                client.meetings().answer(arguments[1], Answer.availability(slots, slots, List.of()));
            }
            client.sync();
            System.out.println((System.nanoTime() - start) / 1_000_000);
        }
    }
}
