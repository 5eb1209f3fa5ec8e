package org.parley.l1.spi;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.parley.api.BadInputException;
import org.parley.crypto.spi.Lists;
import org.parley.l1.PrivateKey;
import org.parley.l1.PublicKey;
import org.parley.l1.internal.compiler.Routine;
import org.parley.l1.internal.compiler.Unit;
import org.parley.l1.internal.runtime.Context;
import org.parley.l1.internal.runtime.Program;
import org.parley.l1.internal.syntax.Position;

/** One player's Java program. */
public final class Translation {
    private static final int MAX_PLAYERS = 100;

    /** A call that loads a file which the source names. */
    public record Load(Position at, String function, String file) {}

    private final int player;
    private final List<String> lines = new ArrayList<>();
    private final TreeMap<Integer, Position> positions = new TreeMap<>();
    private final List<Load> loads = new ArrayList<>();

    private Translation(Source source, Unit unit) {
        player = unit.player;
        Set<Routine> reached = unit.main.reach();
        List<Routine> functions =
                unit.functions.values().stream().filter(reached::contains).toList();
        Stream.concat(functions.stream(), Stream.of(unit.main)).forEach(routine -> loads.addAll(routine.loads));

        lines.add("// Player " + player + " of " + source.name().replaceAll("[^\\w .-]", "_")
                + ", written by the L1 compiler for this release of Parley.");
        Stream.concat(
                        Stream.of(BigInteger.class, PrivateKey.class, PublicKey.class, Context.class, Program.class),
                        reached.stream()
                                .flatMap(routine -> routine.libraries.stream())
                                .filter(Unit::isImported))
                .map(type -> "import " + type.getName() + ";")
                .distinct()
                .sorted()
                .forEach(lines::add);
        lines.addAll(List.of("", "public final class " + className() + " extends Program {"));
        add(unit.fields);
        lines.addAll(List.of("", "    public " + className() + "(Context me) {", "        super(me);", "    }"));
        for (Routine function : functions) {
            lines.add("");
            add(function.lines);
        }
        lines.addAll(List.of("", "    @Override", "    public void run() {"));
        add(unit.main.lines);
        lines.addAll(List.of("    }", "}"));
    }

    /**
     * Every player's program.
     *
     * @throws SourceException at the first mistake in any player's code
     */
    public static List<Translation> of(Source source, int players, Builtins builtins) {
        if (players < 2 || players > MAX_PLAYERS) {
            throw new BadInputException("An L1 program has 2 to " + MAX_PLAYERS + " players, not " + players + ".");
        }
        source.checkPlayers(players);
        List<Unit> units = Lists.tabulate(players, i -> Unit.translate(source, i + 1, builtins));
        units.get(0).functions.forEach((name, function) -> {
            if (function.mistake != null
                    && units.stream().allMatch(unit -> requireNonNull(unit.functions.get(name)).mistake != null)) {
                throw function.mistake;
            }
        });
        return Lists.map(units, unit -> new Translation(source, unit));
    }

    public int player() {
        return player;
    }

    public String className() {
        return "Player" + player;
    }

    public String java() {
        return String.join("\n", lines) + "\n";
    }

    public List<Load> loads() {
        return loads;
    }

    /** Where a line of the Java, or else the next one that has an origin, comes from. */
    public Optional<Position> origin(int javaLine) {
        return Optional.ofNullable(positions.ceilingEntry(javaLine)).map(Map.Entry::getValue);
    }

    private void add(List<Routine.Line> more) {
        for (Routine.Line line : more) {
            lines.add("    ".repeat(line.depth()) + line.java());
            positions.put(lines.size(), line.at());
        }
    }
}
