package org.parley.it;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.conditions.ArchConditions.be;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.codeUnits;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.domain.properties.HasModifiers;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
    static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("-tests.jar"))
            .importPackages("org.parley");
    private static final String BELOW_RUNS =
            "wire api client.text client.files client.vault client.account client.channel";
    private static final String[] PROTOCOLS = packages("api crypto multiset tally arithmetic garbled l1");

    private static String[] packages(String names) {
        return Stream.of(names.split(" ", -1))
                .map(name -> "org.parley." + name + "..")
                .toArray(String[]::new);
    }

    @ParameterizedTest(name = "{0} uses only {1}")
    @CsvSource({
        "api, api",
        "crypto, crypto",
        "gmp, crypto",
        "multiset, api crypto",
        "tally, api crypto",
        "arithmetic, api crypto",
        "garbled, api crypto",
        "l1, api crypto arithmetic garbled",
        "wire, wire",
        "server, wire",
        "relay, wire server",
        "keyserver, wire server crypto",
        "client, wire api crypto multiset tally",
        "app, client api wire",
        "desktop, app client api wire",
        "client.text, api",
        "client.files, api client.text",
        "client.calendar, api client.files",
        "client.vault, wire api client.text",
        "client.account, wire api client.files client.text client.vault",
        "client.channel, wire api client.text client.vault client.account",
        "client.run, " + BELOW_RUNS,
        "client.friends, client.run " + BELOW_RUNS,
        "client.chat, client.run " + BELOW_RUNS,
        "client.recovery, client.meeting client.chat client.run " + BELOW_RUNS,
        "client.meeting, client.run client.calendar tally " + BELOW_RUNS
    })
    void dependenciesPointOneWay(String part, String mayUse) {
        noClasses()
                .that()
                .resideInAnyPackage(packages(part))
                .should()
                .dependOnClassesThat(
                        resideInAPackage("org.parley..").and(not(resideInAnyPackage(packages(part + " " + mayUse)))))
                .check(PRODUCT);
    }

    @Test
    void theCommandLinesPackagesFormNoCircle() {
        slices().matching("org.parley.cli.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void thePublicApiNamesNothingInternal() {
        codeUnits()
                .that(describe("are public API", (JavaCodeUnit unit) -> isApi(unit.getOwner()) && isVisible(unit)))
                .should(be(describe(
                        "free of internal types",
                        (JavaCodeUnit unit) -> unit.getAllInvolvedRawTypes().stream()
                                .noneMatch(type -> type.getPackageName().matches("org\\.parley.*\\.internal.*")))))
                .check(PRODUCT);
    }

    static boolean isApi(JavaClass type) {
        return !type.getPackageName().matches(".*\\.(internal|spi)\\b.*")
                && isVisible(type)
                && type.getEnclosingClass().map(ArchitectureTest::isApi).orElse(true);
    }

    private static boolean isVisible(HasModifiers element) {
        return element.getModifiers().contains(JavaModifier.PUBLIC)
                || element.getModifiers().contains(JavaModifier.PROTECTED);
    }

    @Test
    void aProtocolTouchesNoSocketFileOrClock() {
        noClasses()
                .that()
                .resideInAnyPackage(PROTOCOLS)
                // L1 runs javac, and has time-outs and benchmarks, whose clock readings go through notes.
                .and()
                .resideOutsideOfPackage("org.parley.l1.spi.host")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.net..", "java.nio.file..", "java.nio.channels..", "io.netty..")
                .orShould()
                .dependOnClassesThat()
                .haveNameMatching(
                        "java\\.io\\.(File.*|RandomAccessFile)|java\\.time\\.(Clock|Instant|.*Date.*)|java\\.util\\.Date")
                .orShould()
                .callMethod(System.class, "currentTimeMillis")
                .orShould()
                .callMethod(System.class, "nanoTime")
                .check(PRODUCT);
    }

    @Test
    void nothingDrawsFromAWeakSourceOfRandomness() {
        noClasses()
                .should()
                .callConstructor(Random.class)
                .orShould()
                .callConstructor(Random.class, long.class)
                .orShould()
                .callMethod(Math.class, "random")
                .orShould()
                .dependOnClassesThat()
                .haveNameMatching("java\\.util\\.(concurrent\\.ThreadLocalRandom|SplittableRandom)")
                .check(PRODUCT);
    }
}
