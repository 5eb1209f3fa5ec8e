package org.parley.l1.internal.compiler;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.parley.crypto.spi.Lists;
import org.parley.l1.internal.syntax.Expr;
import org.parley.l1.internal.syntax.Stmt;
import org.parley.l1.internal.syntax.Type;
import org.parley.l1.spi.SourceException;

/** Checks one routine's statements for one player, and writes them as Java. Other players' code is left out. */
final class Statements {
    /** Whether the next statement can be reached. After an endless loop only Java thinks so. */
    private enum Flow {
        GOES_ON,
        ENDLESS,
        RETURNS
    }

    private final Unit unit;
    private final Routine routine;
    private final List<Scope.Variable> loopIndexes = new ArrayList<>();
    private Scope scope;
    private int depth = 2;

    Statements(Unit unit, Routine routine) {
        this.unit = unit;
        this.routine = routine;
        this.scope = unit.globals;
    }

    void program(List<Stmt> statements) {
        sequence(statements, true);
    }

    /**
     * Parallel blocks that follow one another run together, and a barrier stands before whatever comes next.
     *
     * @param joining false if these statements are themselves part of such a row
     */
    private Flow sequence(List<Stmt> statements, boolean joining) {
        Flow flow = Flow.GOES_ON;
        Optional<Stmt> spawning = Optional.empty();
        for (Stmt statement : mine(statements)) {
            if (flow == Flow.RETURNS) {
                // One player may well return before code that the others go on to.
                break;
            }
            boolean spawns = spawns(statement);
            if (!spawns) {
                spawning.ifPresent(last -> line("barrier();", last));
            }
            spawning = spawns && joining ? Optional.of(statement) : Optional.empty();
            Flow next = statement(statement, !spawns);
            flow = next == Flow.GOES_ON ? flow : next;
        }
        spawning.ifPresent(last -> line("barrier();", last));
        return flow;
    }

    /** The statements that this player runs, without their labels. */
    private List<Stmt> mine(List<Stmt> statements) {
        return statements.stream()
                .flatMap(statement -> {
                    if (statement instanceof Stmt.ForPlayer labelled) {
                        return labelled.player() == unit.player
                                ? mine(List.of(labelled.body())).stream()
                                : Stream.empty();
                    }
                    return statement instanceof Stmt.Block block && block.body().isEmpty()
                            ? Stream.empty()
                            : Stream.of(statement);
                })
                .toList();
    }

    /** Whether all that the statement does is start parallel blocks. */
    private boolean spawns(Stmt statement) {
        if (statement instanceof Stmt.Block block) {
            return allSpawn(block.body());
        } else if (statement instanceof Stmt.For loop) {
            return allSpawn(List.of(loop.body()));
        } else if (statement instanceof Stmt.If branch) {
            return allSpawn(
                    Stream.concat(Stream.of(branch.yes()), branch.no().stream()).toList());
        }
        return statement instanceof Stmt.Parallel;
    }

    private boolean allSpawn(List<Stmt> statements) {
        List<Stmt> mine = mine(statements);
        return !mine.isEmpty() && mine.stream().allMatch(this::spawns);
    }

    private Flow statement(Stmt statement, boolean joining) {
        if (statement instanceof Stmt.Declarations declarations) {
            declarations.each().forEach(this::declare);
        } else if (statement instanceof Stmt.Evaluation evaluation) {
            line(expressions().effect(evaluation.expression()) + ";", statement);
        } else if (statement instanceof Stmt.Definition definition) {
            define(definition);
        } else if (statement instanceof Stmt.Parallel parallel) {
            parallel(parallel);
        } else if (statement instanceof Stmt.Return exit) {
            return exit(exit);
        } else if (statement instanceof Stmt.If branch) {
            return branch("if", branch, joining);
        } else if (statement instanceof Stmt.For loop) {
            return within(scope.inner(Scope.Kind.BLOCK), () -> forLoop(loop, joining));
        } else if (statement instanceof Stmt.While loop) {
            braces("while (" + repeat(loop.condition()) + ") ", loop, loop.body(), true);
            return after(loop.condition());
        } else {
            return braces("", statement, statement, joining);
        }
        return Flow.GOES_ON;
    }

    private void declare(Stmt.Declaration declaration) {
        Type type = declaration.type();
        String value = initialValue(declaration);
        Scope.Variable variable = scope.declare(declaration);
        if (variable.isGlobal()) {
            unit.fields.add(new Routine.Line(
                    1, "private " + Code.spelling(type) + " " + variable.java() + ";", declaration.at()));
            line(variable.java() + " = " + value + ";", declaration);
        } else {
            line(local(variable, value) + ";", declaration);
        }
    }

    private String local(Scope.Variable variable, String value) {
        String type = Code.spelling(variable.type());
        return unit.isBoxed(variable)
                ? type + "[] " + variable.java() + " = {" + value + "}"
                : type + " " + variable.java() + " = " + value;
    }

    private String initialValue(Stmt.Declaration declaration) {
        Type type = declaration.type();
        if (declaration.value().isPresent()) {
            return expressions().value(declaration.value().get(), type).java();
        } else if (!declaration.sizes().isEmpty()) {
            return declaration.sizes().stream()
                    .map(size -> expressions().value(size, Type.INT32).java())
                    .collect(joining(", ", "array(" + Code.spelling(type) + ".class, ", ")"));
        } else if (type.isArray()) {
            return "new " + Code.spelling(type) + " {}";
        }
        return switch (type.base()) {
            case BOOL -> "false";
            case INT32 -> "0";
            case INT -> "big(0)";
            case STRING -> "\"\"";
            default -> "null";
        };
    }

    private void define(Stmt.Definition definition) {
        if (unit.functions.containsKey(definition.name())) {
            throw definition.at().error("the function '" + definition.name() + "' is defined already");
        }
        Routine function = new Routine(
                scope.javaName(definition.name()),
                definition.result(),
                Lists.map(definition.parameters(), Stmt.Declaration::type));
        unit.functions.put(definition.name(), function);
        try {
            new Statements(unit, function).function(definition);
        } catch (SourceException e) {
            function.mistake = e;
        }
    }

    private void function(Stmt.Definition definition) {
        scope = scope.inner(Scope.Kind.BLOCK);
        List<String> parameters = new ArrayList<>();
        for (Stmt.Declaration parameter : definition.parameters()) {
            Scope.Variable variable = scope.declare(parameter);
            String given = unit.isBoxed(variable) ? scope.javaName(parameter.name()) : variable.java();
            parameters.add(Code.spelling(parameter.type()) + " " + given);
            if (unit.isBoxed(variable)) {
                line(local(variable, given) + ";", parameter);
            }
        }
        routine.lines.add(
                0,
                new Routine.Line(
                        1,
                        "private " + Code.spelling(routine.result) + " " + routine.java + "("
                                + String.join(", ", parameters) + ") {",
                        definition.at()));
        Flow flow = sequence(definition.body(), true);
        if (!routine.callees.isEmpty()) {
            routine.lines.add(1, new Routine.Line(depth, "leaveIfStopped();", definition.at()));
        }
        if (!routine.result.equals(Type.VOID) && flow == Flow.GOES_ON) {
            throw definition
                    .at()
                    .error("for player " + unit.player + ", '" + definition.name() + "' can end without returning "
                            + routine.result);
        } else if (!routine.result.equals(Type.VOID) && flow == Flow.ENDLESS) {
            line("throw new AssertionError(\"The loop never ends.\");", definition);
        }
        routine.lines.add(new Routine.Line(1, "}", definition.at()));
    }

    private Flow exit(Stmt.Return exit) {
        if (routine.equals(unit.main) || scope.isParallelTo(unit.globals)) {
            throw exit.at().error("return belongs in a function, outside its parallel blocks");
        } else if (exit.value().isPresent() == routine.result.equals(Type.VOID)) {
            throw exit.at().error("this function returns " + (exit.value().isPresent() ? "no value" : routine.result));
        }
        line(
                exit.value()
                        .map(value -> "return "
                                + expressions().value(value, routine.result).java() + ";")
                        .orElse("return;"),
                exit);
        return Flow.RETURNS;
    }

    private Flow branch(String keyword, Stmt.If branch, boolean joining) {
        Flow yes = braces(
                keyword + " ("
                        + expressions().value(branch.condition(), Type.BOOL).java() + ") ",
                branch,
                branch.yes(),
                joining);
        if (mine(branch.no().stream().toList()).isEmpty()) {
            return Flow.GOES_ON;
        }
        routine.lines.remove(routine.lines.size() - 1);
        Stmt other = branch.no().orElseThrow();
        Flow no = other instanceof Stmt.If next && !(joining && spawns(next))
                ? branch("} else if", next, joining)
                : braces("} else ", other, other, joining);
        return Collections.min(List.of(yes, no));
    }

    private Flow forLoop(Stmt.For loop, boolean joining) {
        int header = routine.lines.size();
        sequence(List.of(loop.start()), true);
        // Java's header takes one declaration. More stand before it, in a block that keeps them to the loop.
        List<Routine.Line> starts = routine.lines.subList(header, routine.lines.size());
        boolean inline = starts.size() <= 1;
        String start = inline && !starts.isEmpty() ? starts.remove(0).java() : ";";
        if (!inline) {
            starts.replaceAll(line -> new Routine.Line(line.depth() + 1, line.java(), line.at()));
            starts.add(0, new Routine.Line(depth++, "{", loop.at()));
        }
        String condition = repeat(loop.condition());
        String updates = loop.updates().stream().map(expressions()::effect).collect(joining(", "));
        int outerIndexes = loopIndexes.size();
        for (Expr update : loop.updates()) {
            if (update instanceof Expr.Assignment assignment && assignment.target() instanceof Expr.Name name) {
                loopIndexes.add(scope.find(name.name()).orElseThrow());
            }
        }
        braces("for (" + start + " " + condition + "; " + updates + ") ", loop, loop.body(), joining);
        loopIndexes.subList(outerIndexes, loopIndexes.size()).clear();
        if (!inline) {
            depth--;
            line("}", loop);
        }
        return after(loop.condition());
    }

    /** Each loop index that the block uses is copied before the block starts. */
    private void parallel(Stmt.Parallel parallel) {
        Scope inner = scope.inner(Scope.Kind.PARALLEL);
        Map<Scope.Variable, Scope.Variable> originals = new LinkedHashMap<>();
        for (Scope.Variable index : new LinkedHashSet<>(loopIndexes)) {
            if (scope.find(index.name()).equals(Optional.of(index))) {
                originals.put(inner.declareCopy(index, index.name() + "$at" + parallel.site()), index);
            }
        }
        int start = routine.lines.size();
        line("parallel(" + parallel.site() + ", () -> {", parallel);
        indented(inner, parallel.body(), true);
        line("});", parallel);
        originals.forEach((copy, index) -> {
            if (unit.usedCopies.contains(copy)) {
                routine.lines.add(
                        start,
                        new Routine.Line(
                                depth, local(copy, expressions().use(index).java()) + ";", parallel.at()));
            }
        });
    }

    private Flow braces(String header, Stmt owner, Stmt body, boolean joining) {
        line(header + "{", owner);
        List<Stmt> mine = mine(List.of(body));
        Flow flow = indented(
                scope.inner(Scope.Kind.BLOCK),
                mine.size() == 1 && mine.get(0) instanceof Stmt.Block block ? block.body() : mine,
                joining);
        line("}", owner);
        return flow;
    }

    private Flow indented(Scope inner, List<Stmt> body, boolean joining) {
        depth++;
        Flow flow = within(inner, () -> sequence(body, joining));
        depth--;
        return flow;
    }

    private Flow within(Scope inner, Supplier<Flow> work) {
        Scope outer = scope;
        scope = inner;
        Flow flow = work.get();
        scope = outer;
        return flow;
    }

    private String repeat(Expr condition) {
        return "repeat(" + expressions().value(condition, Type.BOOL).java() + ")";
    }

    private static Flow after(Expr loopCondition) {
        return loopCondition instanceof Expr.Truth truth && truth.value() ? Flow.ENDLESS : Flow.GOES_ON;
    }

    private Expressions expressions() {
        return new Expressions(unit, routine, scope);
    }

    private void line(String java, Stmt from) {
        routine.lines.add(new Routine.Line(depth, java, from.at()));
    }
}
