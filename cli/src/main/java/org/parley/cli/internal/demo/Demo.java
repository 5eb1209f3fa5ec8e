package org.parley.cli.internal.demo;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.parley.api.BadInputException;
import org.parley.api.Input;
import org.parley.api.Protocols;
import org.parley.api.Result;
import org.parley.api.Setup;
import org.parley.cli.internal.server.Installation;
import org.parley.cli.internal.terminal.Terminal;
import org.parley.client.Client;
import org.parley.client.meeting.Method;
import org.parley.client.run.RunStatus;

/** The story that {@code parley demo} tells, with real servers and clients in a temporary folder. */
public final class Demo {
    private record User(String name, List<String> ranking) {
        String email() {
            return Sandbox.emailOf(name);
        }
    }

    private static final List<User> USERS = List.of(
            new User("Ada", List.of("Mon 10:00", "Tue 14:00", "Thu 16:00", "Fri 09:00")),
            new User("Ben", List.of("Wed 11:00", "Thu 16:00", "Tue 14:00", "Mon 10:00")),
            new User("Cleo", List.of("Thu 16:00", "Fri 09:00", "Mon 10:00", "Tue 14:00")),
            new User("Dev", List.of("Tue 14:00", "Wed 11:00", "Thu 16:00")));
    private static final User INTERRUPTED = USERS.get(2);
    private static final Map<String, String> SCORES = Map.of(
            "mr-sb", "the lowest rank that anyone gave it",
            "mr-rb", "the lowest rank that anyone gave it",
            "sr-sb", "the sum of the ranks that it was given",
            "sr-rb", "the sum of the ranks that it was given");
    private static final int RANKS = 4;
    private static final Duration PATIENCE = Duration.ofMinutes(15);

    private final Terminal terminal;
    private final String protocol;
    private final Map<String, String> parameters;
    private final Map<User, Client> clients = new ConcurrentHashMap<>();
    private final Map<User, CompletableFuture<RunStatus>> endings = new LinkedHashMap<>();
    private final CompletableFuture<RunStatus> interruption = new CompletableFuture<>();
    private final Set<String> shown = ConcurrentHashMap.newKeySet();
    private final Sandbox sandbox;

    public Demo(Sandbox sandbox, Terminal terminal, String protocol, Map<String, String> parameters) {
        this.sandbox = sandbox;
        this.terminal = terminal;
        this.protocol = protocol;
        this.parameters = parameters;
        USERS.forEach(user -> endings.put(user, new CompletableFuture<>()));
    }

    /** Refuses what the demo cannot run, before anything is started. */
    public static void check(String protocol, Map<String, String> parameters) {
        if (protocol.equals(Method.TALLY)) {
            if (!parameters.isEmpty()) {
                throw new BadInputException("The tally takes no --cryptosystem or --key-bits.");
            }
            return;
        } else if (!SCORES.containsKey(protocol)) {
            throw new BadInputException("The demo runs " + String.join(", ", new TreeSet<>(SCORES.keySet()))
                    + " and tally, not " + protocol + ".");
        }
        new Setup(USERS.size(), RANKS, parameters)
                .check(Protocols.installed(Demo.class.getClassLoader()).named(protocol));
    }

    public void run() {
        Installation running = sandbox.servers();
        terminal.say("A keyserver listens at " + running.link().keyserver() + " and a relay at "
                + running.link().relays().get(0) + ".");
        terminal.say("");
        terminal.say("Four sample users register. Each ranks meeting times, best first, and shows that to nobody:");
        for (User user : USERS) {
            clients.put(user, sandbox.register(user.name()));
            terminal.say(String.format("  %-5s %s", user.name(), String.join("  >  ", user.ranking())));
        }
        terminal.say("");
        terminal.say(
                "They run " + protocol + " over mutual TLS, each with one share of a key that they make together:");
        startRun();
        interruptAndResume(running);

        List<Result> results =
                endings.values().stream().map(Demo::resultOf).distinct().toList();
        if (results.size() != 1) {
            throw new IllegalStateException("The users' results differ.");
        }
        clients.values().forEach(Client::close);
        terminal.say("");
        showResult(results.get(0));
        terminal.print("");
        List<String> times = USERS.stream()
                .flatMap(user -> user.ranking().stream())
                .distinct()
                .toList();
        RelayView.describe(running.relaySettings(), times).forEach(terminal::print);
    }

    private void startRun() {
        User starter = USERS.get(0);
        List<User> others = USERS.subList(1, USERS.size());
        String id = client(starter)
                .runs()
                .start(
                        protocol,
                        others.stream().map(User::email).toList(),
                        OptionalInt.of(RANKS),
                        parameters,
                        Input.of(starter.ranking()))
                .id();
        others.forEach(user -> client(user).runs().join(id, Input.of(user.ranking())));
        Client stopping = client(INTERRUPTED);
        stopping.runs().watch(run -> {
            if (run.stepsTaken() >= 2 || run.state().hasEnded()) {
                stopping.close();
                interruption.complete(run);
            }
        });
        USERS.forEach(this::goOnline);
    }

    private void interruptAndResume(Installation running) {
        RunStatus stopped = await(interruption);
        terminal.say("  ! " + INTERRUPTED.name() + "'s client stops after " + stopped.stepsTaken()
                + " steps, and so does the relay.");
        running.stopRelay();
        running.startRelay();
        clients.put(INTERRUPTED, sandbox.open(INTERRUPTED.name()));
        terminal.say("  ! Both are back, and the run resumes from the relay's store.");
        goOnline(INTERRUPTED);
    }

    private void goOnline(User user) {
        client(user).runs().watch(run -> {
            run.progress()
                    .filter(progress -> user.equals(USERS.get(0)))
                    .map(progress -> "  " + progress.activity() + ": " + progress.done() + " of " + progress.total())
                    .filter(shown::add)
                    .ifPresent(terminal::say);
            if (run.state().hasEnded()) {
                requireNonNull(endings.get(user)).complete(run);
            }
        });
        client(user).stayOnline(trouble -> {});
    }

    private void showResult(Result result) {
        List<?> winners = (List<?>) requireNonNull(result.fields().get("winners"));
        terminal.print("Agreed time: " + winners.stream().map(String::valueOf).collect(joining(" or ")));
        terminal.print("Score: " + result.fields().get("score") + ", " + SCORES.get(protocol) + " (" + RANKS
                + " is a first choice)");
    }

    private static Result resultOf(CompletableFuture<RunStatus> ending) {
        RunStatus run = await(ending);
        return run.result()
                .orElseThrow(() -> new IllegalStateException(
                        "The run has failed: " + run.problem().orElse("")));
    }

    private static RunStatus await(CompletableFuture<RunStatus> event) {
        try {
            return event.get(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException | TimeoutException | InterruptedException e) {
            throw new IllegalStateException("The run did not end within " + PATIENCE.toMinutes() + " minutes.", e);
        }
    }

    private Client client(User user) {
        return requireNonNull(clients.get(user));
    }
}
