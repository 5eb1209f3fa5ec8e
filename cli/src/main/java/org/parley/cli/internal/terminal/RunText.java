package org.parley.cli.internal.terminal;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.parley.api.Result;
import org.parley.client.run.RunStatus;
import org.parley.client.run.StockLevel;

/** A run's status as text and as JSON. */
public final class RunText {
    private RunText() {}

    public static Map<String, @Nullable Object> json(RunStatus run) {
        Map<String, @Nullable Object> json = new LinkedHashMap<>();
        json.put("id", run.id());
        json.put("title", run.title());
        json.put("protocol", run.protocol());
        json.put("state", Wording.spelling(run.state()));
        json.put("parties", Wording.emails(run.parties()));
        json.put("size", run.setup().size());
        json.put("parameters", run.setup().parameters());
        json.put("reveals", run.reveals());
        json.put("waitingFor", Wording.emails(run.waitingFor()));
        json.put("wantedSize", run.wantedSize().isPresent() ? run.wantedSize().getAsInt() : null);
        json.put("result", run.result().map(Result::fields).orElse(null));
        json.put("problem", run.problem().orElse(null));
        return json;
    }

    public static Map<String, Object> json(StockLevel level) {
        return new TreeMap<>(Map.of("partner", level.partner().email(), "kind", level.kind(), "left", level.left()));
    }

    /** One line on where the run stands and what to do about it. */
    public static String summary(RunStatus run) {
        String id = Wording.shortId(run.id());
        return switch (run.state()) {
            case INVITED -> "invited by " + run.parties().get(0) + "; see `parley run show " + id + "`";
            case YOUR_TURN -> "your turn; run `parley sync`";
            case WAITING -> run.problem().orElse("waiting for " + Wording.names(run.waitingFor()));
            case DONE -> "done; see `parley run show " + id + "`";
            case NEEDS_PROTOCOL, FAILED, CANCELLED ->
                Wording.spelling(run.state()) + ": " + run.problem().orElse("");
        };
    }

    public static String news(RunStatus run) {
        return "Run " + Wording.shortId(run.id()) + " (" + run.protocol() + "): " + summary(run);
    }

    public static List<String> terms(RunStatus run) {
        List<String> lines = new ArrayList<>();
        lines.add("Run " + run.id() + ": " + run.protocol() + ", up to "
                + run.setup().size() + " lines each");
        if (!run.title().isEmpty()) {
            lines.add("Title: " + run.title());
        }
        run.replaces().ifPresent(id -> lines.add("Starts again: " + id));
        for (int party : run.setup().everyone()) {
            lines.add("Party " + party + ": " + run.parties().get(party - 1));
        }
        run.setup()
                .parameters()
                .forEach((name, value) -> lines.add("Parameter " + name + ": "
                        + (name.equals("candidates") ? value.replace("\n", "; ") : brief(value))));
        lines.add("Reveals: " + run.reveals());
        return lines;
    }

    private static String howToJoin(String protocol) {
        return switch (protocol) {
            case "triples" -> "join with `parley run join %s`";
            case "yao" -> "join with `parley run join %s --circuit FILE --input FILE`";
            case "l1" -> "read the program with `parley l1 show %s`";
            default -> "join with `parley run join %s --input FILE`";
        };
    }

    /** A circuit or a program is too long to show among the terms. */
    private static String brief(String value) {
        long lines = value.lines().count();
        return lines > 1 && value.length() > 80 ? lines + " lines, which --json shows" : value;
    }

    public static List<String> details(RunStatus run) {
        List<String> lines = new ArrayList<>(terms(run));
        lines.add("State: "
                + switch (run.state()) {
                    case INVITED -> "invited; " + howToJoin(run.protocol()).formatted(Wording.shortId(run.id()));
                    case DONE -> "done";
                    default -> summary(run);
                });
        if (run.wantedSize().isPresent() && !run.state().hasEnded()) {
            lines.add("A size of " + run.wantedSize().getAsInt()
                    + " is asked for; the starter grants it with `parley run restart " + Wording.shortId(run.id())
                    + "`");
        }
        run.result().map(ResultText::of).ifPresent(lines::addAll);
        return lines;
    }
}
