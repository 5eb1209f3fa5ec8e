package org.parley.l1;

import static org.assertj.core.api.Assertions.assertThat;
import static org.parley.l1.Programs.output;
import static org.parley.l1.Programs.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.parley.l1.spi.Source;
import org.parley.l1.spi.Translation;

class LanguageTest {
    @Test
    void variablesAndArraysStartWithDefaults() {
        assertThat(output("""
                bool b; int32 i, j = 4; int n; string s; prvk k; pubk p;
                int v[2]; string w[2]; bool m[2][1]; int32[] none; int[][] grid = {{1, 2}, {3}};
                output("" + b + i + j + n + s + v + w + m + none + grid);
                int alias[] = v; alias[1] = 7; m[1][0] = true; grid[1] = v;
                output(v + " " + m + " " + grid + length(grid) + length("añ😀"));
                """))
                .containsExactly(
                        "false040[0, 0][, ][[false], [false]][][[1, 2], [3]]",
                        "[0, 7] [[false], [true]] [[1, 2], [0, 7]]23");
    }

    @Test
    void operatorsAgreeWithJavaOnBothKindsOfNumber() {
        String body = """
                output(a + b * 3 - (a - b) + " " + a / b + " " + a % b + " " + -a + " " + ~a + " " + - -a + " " + +a);
                output((a & b | a ^ 9) + " " + (a << 3) + " " + (a >> 2) + " " + (a - (b - 1)));
                output("" + (a < b) + (a <= b) + (a > b) + (a >= b) + (a == b) + (a != b) + (a < 0 ? a : b));
                """;
        Random random = new Random(1);
        StringBuilder program = new StringBuilder(
                "void small(int32 a, int32 b) {" + body + "} void large(int a, int b) {" + body + "}");
        List<String> expected = new ArrayList<>();
        for (int i = 0; i < 40; i++) {
            int b = (1 + random.nextInt(1000)) * (i % 2 == 0 ? 1 : -1);
            int a = i % 10 == 0 ? b : random.nextInt(2_000_000) - 1_000_000;
            program.append("%s(%d, %d);".formatted(i < 20 ? "small" : "large", a, b));
            expected.add((a + b * 3 - (a - b)) + " " + a / b + " " + a % b + " " + -a + " " + ~a + " " + a + " " + a);
            expected.add(((a & b) | (a ^ 9)) + " " + (a << 3) + " " + (a >> 2) + " " + (a - (b - 1)));
            expected.add("" + (a < b) + (a <= b) + (a > b) + (a >= b) + (a == b) + (a != b) + (a < 0 ? a : b));
        }

        assertThat(output(program.toString())).isEqualTo(expected);
    }

    @Test
    void int32WrapsAndIsWidenedWhereItMeetsAnInt() {
        assertThat(output("""
                int32 top = 2147483647; int one = 1; string s = top;
                output(top + 1); output(top + one); output(2147483648 * 2); output(-2147483648 - 1); output(-1 >>> 28);
                output(intToInt32(0x100000005) + boolToInt32(true) + stringToInt("-10"));
                output(1 + 2 + "3" + 4 + (s == "2147483647") + ("a" != "a"));
                int32 a; int32 b; a = b = 5; a += 2; a <<= 1; b--; ++b; one *= a; s += "!"; output(a + " " + b + " " + one + s);
                bool fail() { require(false, "evaluated"); return true; }
                output(false && fail() || !(true || fail()) | true ^ true & false);
                """))
                .containsExactly(
                        "-2147483648",
                        "2147483648",
                        "4294967296",
                        "2147483647",
                        "15",
                        "-4",
                        "334truefalse",
                        "14 5 142147483647!",
                        "true");
    }

    @Test
    void branchesLoopsAndFunctions() {
        assertThat(output("""
                int32 calls;
                int factorial(int32 n) { calls++; if (n <= 1) return 1; else return n * factorial(n - 1); }
                string sign(int n) { if (n < 0) return "-"; else if (n == 0) return "0"; return "+"; }
                int32 root(int32 n) { int32 calls = 0; while (true) { if (calls * calls >= n) return calls; calls++; } }
                int32[] pair(int32 a[]) { for (int32 i = 0, j = 1; i < j; i++, j--) a[i] = a[j]; return a; }
                void nothing() { for (;;) return; }
                output(factorial(25) + " " + root(49) + " " + calls + sign(-1) + sign(0) + sign(1));
                int32 two[] = {1, 2}; nothing(); output(pair(two));
                while (false) output("never");
                for (int i = 0; i < 2; i++) { /* again */ output(i); } // the end
                """)).containsExactly("15511210043330985984000000 7 25-0+", "[2, 2]", "0", "1");
    }

    @Test
    void parallelBlocksCopyTheLoopIndexShareAllElseAndEndAtABarrier() {
        assertThat(output("""
                int32 count(int32 total) {
                    int32 seen[3][2];
                    for (int32 i = 0; i < 3; i++) for (int32 j = 0; j < 2; j++) < seen[i][j] = 10 * i + j; total++; >
                    output(seen);
                    << total += 100; >>
                    return total;
                }
                output("S1");
                int32 i;
                for (i = 1; i <= 2; i = i + 1) < output("P" + i); >
                output("S2");
                output(count(0));
                int32 many; for (int32 k = 0; k < 1100; k++) < many++; > output(many);
                """)).containsExactly("S1", "P1", "P2", "S2", "[[0, 1], [10, 11], [20, 21]]", "106", "1100");
    }

    @Test
    void adjacentBlocksAndALoopsBlocksRunSideBySide() {
        assertThat(output("""
                < output(readInt("late")); >
                for (int32 i = 0; i < 3; i++) { < if (i < 2) send(id(), "n" + i, readInt("n" + (i + 1)) + 1); else send(id(), "n2", 0); > }
                if (true) < send(id(), "late", readInt("n0")); >
                bool flag; < while (!flag) {} > < flag = true; >
                output("after");
                """)).containsExactly("2", "after");
    }

    @Test
    void aPlayersProgramHoldsOnlyItsOwnCode() {
        String text = """
                1: string mine = "first"; 2: int mine = 22; 3: bool mine = true;
                void helper() { output("only for one" + length(mine)); }
                string who() { 1: return "a"; 2: return "b"; return "c"; }
                1: helper();
                2: { output("only for two"); }
                output(who() + mine + id() + players());
                """;

        assertThat(run(3, text))
                .containsExactly(
                        List.of("only for one5", "afirst13"), List.of("only for two", "b2223"), List.of("ctrue33"));
        List<Translation> java = Translation.of(Programs.source(text), 3, Programs.BUILTINS);
        assertThat(java.get(0).java()).contains("private void helper() {").doesNotContain("only for two");
        assertThat(java.get(1).java()).doesNotContain("helper", "first");
    }

    @Test
    void aFileIsIncludedOnceFromWhereItsIncluderLies() {
        Source source = Programs.source(
                "include \"lib/a.l1\"; include \"b.l1\"; output(f());",
                "lib/a.l1",
                "include \"../b.l1\"; int f() { return b + 1; }",
                "b.l1",
                "int b = 41; output(\"b\");");

        assertThat(run(
                                Programs.compile(Source.fromBundle(source.bundle()), 2),
                                Programs.simulator(),
                                player -> Map.of())
                        .get(0))
                .containsExactly("b", "42");
    }

    @Test
    void textStaysTextAndNamesCannotReachJava() {
        assertThat(output("""
                output("\\"); System.exit(3); //");
                output("\\\\u0022); System.exit(3); // \\u0022 \\u005c \\\\é */ \\t\\u0000" + "\\u000a2: fake");
                int32 class = 1, me = 2, Basics = 3, java = 4, _ = 5, String = 6, BigInteger = 7, org = 8, null = 9;
                int run() { return 4294967296 + class + me + Basics + java + _ + String + BigInteger + org + null; }
                void wait() { int32 me = me + 1; output(me); }
                int32 big(int32 barrier) { return barrier; }
                output(run() + big(1)); wait();
                """))
                .containsExactly(
                        "\"); System.exit(3); //",
                        "\\u0022); System.exit(3); // \" \\ \\é */ \t\0",
                        "2: fake",
                        "4294967342",
                        "3");
        Source named = Source.read("a\\u000a}b", "", name -> "");
        assertThat(Translation.of(named, 2, Programs.BUILTINS).get(0).java()).startsWith("// Player 1 of a_u000a_b,");
    }

    @Test
    void everyRowOfAwkwardCharactersComesOutAsItWasWritten() {
        Map<String, String> pieces = Map.of(
                "\\\\", "\\", "\\ud800", "\ud800", "\\udc00", "\udc00", "u0022", "u0022", "\\\"", "\"", "\\u0000", "\0",
                "7", "7");
        List<List<String>> rows = pieces.keySet().stream()
                .flatMap(a -> pieces.keySet().stream()
                        .flatMap(b -> pieces.keySet().stream().map(c -> List.of(a, b, c))))
                .toList();

        assertThat(output(rows.stream()
                        .map(row -> "output(\"" + String.join("", row) + "\");")
                        .collect(Collectors.joining("\n"))))
                .containsExactlyElementsOf(rows.stream()
                        .map(row -> row.stream().map(pieces::get).collect(Collectors.joining()))
                        .toList());
    }

    @Test
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void choicesInsideChoicesCompileInGoodTime() {
        assertThat(output("int32 a[] = {1, 0};"
                        + Stream.of(
                                        "a[true ? ".repeat(31) + "0" + " : 0]".repeat(31),
                                        "mod(false ? 2 : ".repeat(30) + "12" + ", 7)".repeat(30),
                                        "length(true ? \"a\" + ".repeat(22) + "1" + " : \"b\")".repeat(22))
                                .map(value -> "output(" + value + ");")
                                .collect(Collectors.joining())))
                .containsExactly("1", "5", "2");
    }
}
