package org.parley.l1;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.parley.l1.spi.RunFailure;
import org.parley.l1.spi.Source;
import org.parley.l1.spi.SourceException;
import org.parley.l1.spi.Translation;

class MistakesTest {
    private static void translate(String text, String... others) {
        Translation.of(Programs.source(text, others), 2, Programs.BUILTINS);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            int x = ;                              | 1:9: expected a value, not ';'
            int x = 1¶output(x);                   | 1:9: expected ';' after a number
            output("a);                            | 1:8: this string is not closed
            output("\\q");                         | 1:9: unknown escape
            output(“a”);                           | 1:8: unexpected character '“' (U+201C); a string stands
            ¶ /* open                              | 2:2: this comment is never closed
            if (true) {¶ output(1);                | 1:11: this block is never closed
            int x = 007;                           | 1:9: a number has
            float x;                               | 1:1: 'float' is no type
            1 + 2;                                 | 1:1: this does nothing
            int a[1][1][1];                        | 1:12: an array has one or two dimensions
            int a[2] = {1, 2};                     | 1:5: give an array either
            int a = {1};                           | 1:9: only an array
            int a[1]; a[rand(1)] += 1;             | 1:22: the target would be computed twice
            void v;                                | 1:6: only a function can be void
            { int f() {} }                         | 1:3: includes and functions belong at the top
            int32 k = pow(2, 4);                   | 1:11: expected int32, not int; intToInt32
            if (1) {}                              | 1:5: expected bool, not int32
            bool b = true + 1;                     | 1:15: '+' is not defined for bool and int32
            int x; x = x >>> 1;                    | 1:14: '>>>' is not defined for int and int32
            pubk a; output(a == a);                | 1:18: '==' is not defined for pubk and pubk
            output(!1);                            | 1:8: '!' is not defined for int32
            output(true ? 1 : false);              | 1:13: one branch is int32
            int x; x[0] = 1;                       | 1:9: int is not an array
            id() = 1;                              | 1:6: only a variable
            int total; output(totl);               | 1:19: unknown variable 'totl'; did you mean 'total'?
            1: int x; output(x);                   | 1:18: unknown variable 'x'; player 2 has none
            f(); void f() {}                       | 1:1: unknown function 'f'
            void unused() { ouput(1); }            | 1:17: unknown function 'ouput'; did you mean 'output'?
            send(2, 5);                            | 1:1: send takes (int32, string, any), not (int32, int32)
            void f(int a) {} f();                  | 1:18: f takes 1 arguments, not 0
            output(flush());                       | 1:8: flush returns no value
            int x; bool x;                         | 1:13: 'x' is declared already, at main.l1:1:5
            void f() {} void f() {}                | 1:18: the function 'f' is defined already
            int f() { 1: return 1; } f();          | 1:5: for player 2, 'f' can end without returning int
            void f() { return 1; }                 | 1:12: this function returns no value
            void f() { < return; > }               | 1:14: return belongs in a function
            for (int32 i = 0; ; i++) < i = 2; >    | 1:28: a parallel block has only a copy
            3: output(1);                          | 1:1: this is code for player 3, but there are 2
            1: { 2: output(1); }                   | 1:6: nobody would run this
            include "none.l1";                     | 1:9: cannot include none.l1: there is no such file
            include "../secret";                   | 1:9: an included file needs a relative path
            include "/etc/hosts";                  | 1:9: an included file needs a relative path
            """)
    void aMistakeIsReportedWithItsPlace(String text, String message) {
        assertThatThrownBy(() -> translate(text.replace('¶', '\n')))
                .isInstanceOf(SourceException.class)
                .hasMessageStartingWith("main.l1:" + message);
    }

    @Test
    void theReportShowsTheLineOfTheFileThatHasTheMistake() {
        assertThatThrownBy(() -> translate("include \"a.l1\";", "a.l1", "int a;\r\n\ta = true;\r\n"))
                .isInstanceOfSatisfying(
                        SourceException.class,
                        e -> assertThat(e.report())
                                .containsExactly("a.l1:2:6: expected int, not bool", "     a = true;", "         ^"));
    }

    @Test
    void includesCanNeitherCircleNorGoOnForEver() {
        assertThatThrownBy(() -> translate("include \"a\";", "a", "include \"b\";", "b", "\ninclude \"./a\";"))
                .hasMessage("b:2:9: include cycle: a → b → a");
        assertThatThrownBy(() -> Source.read("m", "include \"x\";", name -> "include \"x" + name + "\";"))
                .hasMessageContaining("limit of 20");
    }

    @ParameterizedTest
    @ValueSource(strings = {"(", "{", "< ", "x = !", "x = 1 + ", "if (x) ", "x[", "f(", "1: ", "x[0]"})
    void nestingPastTheLimitIsRefused(String opener) {
        String text = opener.equals("x[0]") ? "x" + "[0]".repeat(20_000) : opener.repeat(20_000);

        assertThatThrownBy(() -> translate(text)).hasMessageContaining("nested deeper than the limit of 100");
    }

    @Test
    void nestingUpToTheLimitCompiles() {
        assertThat(Programs.output("int x = 1;" + "< ".repeat(90) + "x++;" + " >".repeat(90) + "output(x"
                        + " + x".repeat(90) + ");"))
                .containsExactly("182");
    }

    @Test
    void whatIsTooLargeForJavaIsReportedInTheSource() {
        assertThatThrownBy(() -> Programs.run(2, "\nvoid f() {" + "output(1);".repeat(8000) + "} f();"))
                .isInstanceOf(SourceException.class)
                .hasMessageStartingWith("main.l1:2:6: too large for Java");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            int a[1]; output(a[4711]);             | an index is out of bounds
            output(4711 / (id() - 1));             | division by zero
            output(inv(4711, 9422));               | has no inverse
            int a[-4711];                          | an array has 0 to
            pubk k; output(encrypt(k, 4711));      | a key is used before it is set
            < forever(4711); >                     | calls are nested too deep
            output(stringToInt("4711x"));          | the string is not a whole number
            send(4711, "x", 1);                    | there is no such player
            generatePaillier(1024);                | a key has 2048 to 8192 bits
            shamirShare(1, 4711, 8191);            | Shamir sharing needs at least 3 players
            gcOpen(4711);                          | expected a garbled number
            stopBenchmark("x");                    | has not been started
            loadInt("/etc/hosts");                 | it was given no file of that name
            """)
    void aFailureNamesItsLineButNoValue(String statement, String complaint) {
        assertThatThrownBy(() -> Programs.run(
                        2, "void forever(int n) { forever(n); }\n1: { " + statement + " }\n2: gcConstant(0, 1);"))
                .isInstanceOfSatisfying(
                        RunFailure.class,
                        e -> assertThat(e.report().get(0))
                                .startsWith(statement.contains("forever") ? "main.l1:1:" : "main.l1:2:")
                                .contains("player 1 failed", complaint)
                                .doesNotContain("4711"));
    }
}
