package org.parley.l1;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.parley.l1.Programs.output;
import static org.parley.l1.Programs.run;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.parley.api.Input;
import org.parley.crypto.spi.Lists;
import org.parley.l1.spi.Builtins;
import org.parley.l1.spi.Executable;
import org.parley.l1.spi.WholeNumbers;

class LibrariesTest {
    /** Has a method that L1 has no types for. */
    public static final class Unfit implements Library {
        public static double half(double value) {
            return value / 2;
        }
    }

    private static List<String> load(String call, String text) {
        return run(
                        Programs.compile(Programs.source("1: output(" + call + "(\"f\"));"), 2),
                        Programs.simulator(),
                        player -> Map.of("f", text))
                .get(0);
    }

    @Test
    void javaAddsFunctionsAndSchemes() {
        assertThat(output("""
                bool grid[1][1];
                output(gcd(12, 18) + javaType(grid) + javaType(1) + (swap(id()) + id()));
                send(0, "key", transparentKey(101));
                pubk key = readPubk("key");
                output(heAdd(key, encrypt(key, 2), encrypt(key, 3)) / 101);
                """)).containsExactly("6boolean[][]Integer3", "5");
        assertThatThrownBy(() -> new Builtins(List.of(new Unfit()))).hasMessageContaining("L1 cannot call");
        assertThatThrownBy(() -> new Builtins(List.of(new Extras(), new Extras())))
                .hasMessageContaining("has already");
    }

    @Test
    void numbers() {
        assertThat(output("""
                int p = nextPrime(pow(2, 100));
                output(mod(-7, 5) + " " + inv(3, 10) + " " + modPow(2, 10, 1000) + " " + modPow(3, -1, 10) + " " + zToI(9, 10) + " " + bitLength(255));
                output(modPow(5, p - 1, p) + " " + modPow(5, 0, p) + " " + inv(-1, p) % p * (p - 1) % p + " " + (p - pow(2, 100)));
                bool seen[3]; for (int32 i = 0; i < 200; i++) seen[rand(3)] = true; output(seen);
                int32 list[] = {3, -1, 2}; output(sorted(list) + "" + list);
                """))
                .containsExactly("3 7 24 7 -1 8", "1 1 1 277", "[true, true, true]", "[-1, 2, 3][3, -1, 2]");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void encryptionAddsAndScalesUpToItsModulus(int degree) {
        assertThat(output("""
                1: {
                    prvk secret = generateDamgardJurik(2048, %d);
                    pubk key = getPublicKey(secret);
                    int n = getModulus(key);
                    int m = rand(n);
                    int sum = heAdd(key, heMultiply(key, encrypt(key, m), -3), heAdd(key, encrypt(secret, n - 1), heConstant(key, 10)));
                    broadcast("ok", "" + (decrypt(secret, sum) == mod(9 - 3 * m, n)) + decrypt(secret, encrypt(key, 0))
                        + (encrypt(key, 1) != encrypt(key, 1)) + (encrypt(secret, 1) != encrypt(secret, 1))
                        + (bitLength(getModulus(secret)) + 9) / 2048 + (bitLength(getCiphertextModulus(key)) + 9) / 2048);
                    send(1, "ok", readString("echo"));
                }
                2: { string ok = readString("ok"); send(1, "echo", ok); send(2, "ok", ok); }
                output(readString("ok"));
                """.formatted(degree))).containsExactly("true0truetrue" + degree + (degree + 1));
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 4, 5})
    void shamirSharesMultiplyAgainAndAgain(int players) {
        List<List<String>> output = run(players, """
                int p = pow(2, 127) - 1;
                int product = 1;
                for (int32 owner = 1; owner <= players(); owner++) product = shamirMultiply(product, shamirShare(owner, -id() - 1, p), p);
                output(zToI(shamirOpen(2 * product + 1, p), p));
                output(shamirShare(1, 0, p));
                """);

        int product = IntStream.rangeClosed(1, players).reduce(1, (all, id) -> all * (-id - 1));
        assertThat(Lists.map(output, lines -> lines.get(0))).containsOnly(String.valueOf(2 * product + 1));
        assertThat(Lists.map(output, lines -> lines.get(1)))
                .doesNotHaveDuplicates()
                .doesNotContain("0");
    }

    @Test
    void additiveSharesAddAndMultiply() {
        assertThat(run(3, """
                int m = pow(2, 64);
                int a = additiveShare(1, id() == 1 ? -6 : 0, m);
                int b = additiveShare(3, id() == 3 ? 7 : 0, m);
                output(zToI(additiveOpen(additiveMultiply(a, b, m) + a, m), m) + " " + (a != m - 6 && a != 0));
                """)).containsOnly(List.of("-48 true"));
    }

    @Test
    void garbledOperationsWorkInBlocksThatInterleaveDifferently() {
        assertThat(output("""
                int results[4][12];
                for (int32 i = 0; i < 4; i++) <
                    1: for (int32 j = i; j < 4; j++) modPow(2, 3, 5);
                    int a = gcInput(1, id() == 1 ? 200 : -1, 8);
                    int b = gcInput(2, id() == 2 ? 197 + i : -1, 8);
                    int all[] = {gcAdd(a, b), gcSubtract(b, a), gcMultiply(a, b), gcDivide(a, b), gcRemainder(a, b), gcLess(b, a),
                        gcLessOrEqual(a, b), gcEqual(a, b), gcMin(a, b), gcMax(a, b), gcSelect(gcEqual(a, b), gcConstant(9, 4), a),
                        gcResize(gcShiftLeft(gcShiftRight(b, 1), 2), 8)};
                    for (int32 j = 0; j < 12; j++) results[i][j] = gcOpen(all[j]);
                >
                output(results[0]); output(results[3]);
                int sum = gcFromShare(id() == 1 ? -5 : 47, 40);
                output(additiveOpen(gcToShare(sum), pow(2, gcBits(sum))) + " " + (gcOpenTo(2, sum) == 42 * (id() - 1)));
                """))
                .containsExactly(
                        "[141, 253, 39400, 1, 3, 1, 0, 0, 197, 200, 200, 136]",
                        "[144, 0, 40000, 1, 0, 0, 1, 1, 200, 200, 9, 144]",
                        "42 true");
    }

    @Test
    void aBristolFileIsApplied() throws IOException {
        String adder = Files.readString(Programs.EXAMPLES.resolveSibling("circuits/add4.txt"));
        Executable program = Programs.compile(
                Programs.source(
                        "int in[] = {gcInput(1, 9, 4), gcInput(2, 5, 4)}; output(gcOpen(gcCircuit(\"c\", in)[0]));"),
                2);

        assertThat(run(program, Programs.simulator(), player -> Map.of("c", adder)))
                .containsOnly(List.of("14"));
    }

    @Test
    void filesAreLoadedAsPeopleSaveThem() {
        assertThat(load("loadInt", "9".repeat(200))).containsExactly("9".repeat(200));
        assertThat(load("loadInt32", "Weight\r\n−7\r\n")).containsExactly("-7");
        assertThat(load("loadInt32Array", "\uFEFFPay\r\n\"1,234,000\";\r\n\r\n2.0\r\n"))
                .containsExactly("[1234000, 2]");
        assertThat(load("loadIntMatrix", "a;b\n1; \"-2\";\n;;\n3;4;\n")).containsExactly("[[1, -2], [3, 4]]");
        assertThat(load("loadIntMatrix", "1.0,20.00\n3.0,100")).containsExactly("[[1, 20], [3, 100]]");
        assertThat(load("loadIntMatrix", "1,0;20,00")).containsExactly("[[1, 20]]");
        assertThat(load("loadInt32Matrix", "1  2\n3 4")).containsExactly("[[1, 2], [3, 4]]");
        assertThat(load("loadStringArray", " a b \r\n\r\nc")).containsExactly("[a b, c]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            loadInt         | 1/2          | must hold exactly one number
            loadIntArray    | 1/2.5        | line 2: not a whole number
            loadIntArray    | 1.000        | line 1: the mark before the last three digits
            loadInt32Array  | 1/2147483648 | line 2: a number is too large
            loadIntMatrix   | 1,2/3        | line 2: has 1 columns
            loadIntMatrix   | 1;2.000      | line 1: column 2 is not a whole number
            loadIntMatrix   | 1;2,5        | line 1: column 2 is not a whole number
            """)
    void aFileThatCouldBeMisreadIsRefused(String function, String text, String complaint) {
        assertThatThrownBy(() -> WholeNumbers.check(function, Input.of(text.split("/", -1))))
                .hasMessageContaining(complaint);
    }

    @Test
    void theReferenceNamesEveryStandardFunction() throws IOException {
        String page = Files.readString(Programs.EXAMPLES.resolve("../../docs/l1.md"));

        assertThat(new Builtins(List.of()).names())
                .filteredOn(name -> !name.startsWith("read"))
                .allSatisfy(name -> assertThat(page).containsPattern("`" + name + "[`(]"));
    }
}
