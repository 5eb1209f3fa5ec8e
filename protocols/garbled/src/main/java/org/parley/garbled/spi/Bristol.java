package org.parley.garbled.spi;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.parley.api.BadInputException;
import org.parley.crypto.spi.Lists;
import org.parley.garbled.internal.Gates;
import org.parley.garbled.internal.Netlist;

/**
 * Reads Bristol Fashion: the numbers of gates and wires, the inputs' widths, the outputs' widths, and a gate on each
 * further line. Inputs are the first wires and outputs the last.
 */
public final class Bristol {
    private static final int UNSET = -1;
    private static final Pattern WORD = Pattern.compile("[^\\h\\v\\u200B\\uFEFF\\x1A]+");
    private static final Pattern NUMBER = Pattern.compile("[0-9]{1,9}");

    private final String source;
    private final Iterator<String> lines;
    private final Netlist net = new Netlist();
    private int lineNumber;
    private List<String> words = List.of();

    /** For each wire of the file, ours. */
    private int[] wires = {};

    private Bristol(String source, String text) {
        this.source = source;
        this.lines = text.lines().iterator();
    }

    public static Gates read(String source, String text) {
        Bristol reader = new Bristol(source, text);
        try {
            return reader.circuit();
        } catch (IllegalArgumentException e) {
            throw reader.error("too large. " + String.valueOf(e.getMessage()).replaceFirst("\\.$", ""));
        }
    }

    /** The same circuit with single spaces and no blank lines, so that copies saved differently are equal. */
    public static String tidy(String text) {
        return text.lines()
                .map(line -> String.join(" ", split(line)).toUpperCase(Locale.ROOT))
                .filter(line -> !line.isEmpty())
                .collect(joining("\n"));
    }

    private static List<String> split(String line) {
        List<String> words = new ArrayList<>();
        for (Matcher word = WORD.matcher(line); word.find(); ) {
            words.add(word.group());
        }
        return words;
    }

    private Gates circuit() {
        if (!advance() || words.size() != 2) {
            throw error("expected the number of gates and the number of wires");
        }
        int gates = number(0);
        if (number(1) > Netlist.MAX_WIRES) {
            throw error("more than the limit of " + Netlist.MAX_WIRES + " wires");
        }
        wires = new int[number(1)];
        Arrays.fill(wires, UNSET);
        int next = 0;
        for (int bits : widths("inputs")) {
            System.arraycopy(net.input(bits), 0, wires, next, bits);
            next += bits;
        }
        List<Integer> outputBits = widths("outputs");
        for (int gate = 0; gate < gates; gate++) {
            if (!advance()) {
                throw error("the file ends after " + gate + " of its " + gates + " gates");
            }
            gate();
        }
        if (advance()) {
            throw error("more gates than the " + gates + " that the first line announces");
        }
        return net.finish(outputs(outputBits));
    }

    private List<Integer> widths(String what) {
        if (!advance() || words.size() < 2 || number(0) != words.size() - 1) {
            throw error("expected the number of " + what
                    + " and then the width of each (the older Bristol Format is not read)");
        }
        List<Integer> widths = Lists.tabulate(words.size() - 1, i -> number(i + 1));
        if (widths.contains(0) || widths.stream().mapToLong(bits -> bits).sum() > wires.length) {
            throw error("the " + what + " need at least one wire each, and at most " + wires.length + " together");
        }
        return widths;
    }

    private void gate() {
        if (words.size() < 5 || words.size() != 3L + number(0) + number(1)) {
            throw error("expected a gate, such as 2 1 0 1 2 AND");
        }
        int in = number(0);
        int out = number(1);
        String kind = words.get(words.size() - 1).toUpperCase(Locale.ROOT);
        int arity = switch (kind) {
            case "XOR", "AND", "MAND" -> 2;
            case "INV", "NOT", "EQ", "EQW" -> 1;
            default -> throw error("unknown kind of gate; use XOR, AND, INV, EQ, EQW or MAND");
        };
        if (in != arity * out || (out != 1 && !kind.equals("MAND"))) {
            throw error(kind + " cannot have " + in + " inputs and " + out + " outputs");
        }
        for (int i = 0; i < out; i++) {
            int result = switch (kind) {
                case "XOR" -> net.xor(operand(0), operand(1));
                case "AND", "MAND" -> net.and(operand(i), operand(out + i));
                case "EQW" -> operand(0);
                case "EQ" -> constant();
                default -> net.not(operand(0));
            };
            wires[wire(in + i)] = result;
        }
    }

    private List<int[]> outputs(List<Integer> widths) {
        int first = wires.length - widths.stream().mapToInt(bits -> bits).sum();
        for (int wire = first; wire < wires.length; wire++) {
            if (wires[wire] == UNSET) {
                throw error("no gate sets the output wire " + wire);
            }
        }
        List<int[]> outputs = new ArrayList<>();
        for (int bits : widths) {
            outputs.add(Arrays.copyOfRange(wires, first, first + bits));
            first += bits;
        }
        return outputs;
    }

    private int constant() {
        if (number(2) > 1) {
            throw error("EQ takes the constant 0 or 1");
        }
        return number(2) == 0 ? Gates.FALSE : Gates.TRUE;
    }

    private int operand(int index) {
        int wire = wire(index);
        if (wires[wire] == UNSET) {
            throw error("wire " + wire + " is read before it is set");
        }
        return wires[wire];
    }

    private int wire(int index) {
        int wire = number(2 + index);
        if (wire >= wires.length) {
            throw error("there is no wire " + wire + "; the last is " + (wires.length - 1));
        }
        return wire;
    }

    private int number(int index) {
        if (!NUMBER.matcher(words.get(index)).matches()) {
            throw error("word " + (index + 1) + " is not a number of up to nine digits");
        }
        return Integer.parseInt(words.get(index));
    }

    private boolean advance() {
        words = List.of();
        while (words.isEmpty() && lines.hasNext()) {
            lineNumber++;
            words = split(lines.next());
        }
        return !words.isEmpty();
    }

    private BadInputException error(String complaint) {
        return new BadInputException(source + ", line " + Math.max(1, lineNumber) + ": " + complaint + ".");
    }
}
