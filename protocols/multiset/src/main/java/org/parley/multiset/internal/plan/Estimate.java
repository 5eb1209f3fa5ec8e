package org.parley.multiset.internal.plan;

import static java.util.stream.Collectors.toList;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.parley.crypto.Costs;
import org.parley.multiset.internal.plan.Level.Stage;

/**
 * The worst-case cost of a schedule, and the limits on it. Work is counted in multiplications of a ciphertext by a
 * random scalar.
 */
public final class Estimate {
    private static final int MAX_MINUTES_FOR_A_PARTY = 15;
    private static final int MAX_MEBIBYTES = 128;
    private static final int MAX_MEBIBYTES_IN_A_MESSAGE = 16;
    private static final int MAX_LEVELS = 10_000;

    private static final double ENCRYPT = 0.2;
    private static final double TERM = 0.15;
    private static final double ADD = 0.01;
    private static final double MAKE_SHARE = 0.8;
    private static final double CHECK_SHARE = 0.25;
    /** A proof costs about as much, in work and in bytes, as this many more shares. */
    private static final int PROOF = 6;

    private final Settings settings;
    private final Costs costs;
    private final List<Integer> committee;
    private final List<Integer> everyone;
    private final boolean search;
    private final int elementBytes;
    private final double[] work;
    private double bytes;
    private double longestMessage;
    private int levels;
    private long rounds;
    /** Only one level's result is published, so only the dearest of them counts. */
    private @Nullable Estimate publishing;

    Estimate(Settings settings, boolean search, int elementBytes) {
        this.settings = settings;
        this.costs = settings.costs();
        this.committee = settings.committee();
        this.everyone = IntStream.rangeClosed(1, settings.parties()).boxed().collect(toList());
        this.search = search;
        this.elementBytes = elementBytes;
        this.work = new double[settings.parties() + 1];
    }

    public Optional<String> excess() {
        if (busiestSeconds() > 60 * MAX_MINUTES_FOR_A_PARTY) {
            return Optional.of(
                    "one party would compute for more than the limit of " + MAX_MINUTES_FOR_A_PARTY + " minutes");
        }
        if (bytes() > (long) MAX_MEBIBYTES << 20) {
            return Optional.of("it would post more than the limit of " + MAX_MEBIBYTES + " MiB");
        }
        if (Math.max(longestMessage, publishing == null ? 0 : publishing.longestMessage)
                > MAX_MEBIBYTES_IN_A_MESSAGE << 20) {
            return Optional.of("one message would be longer than the limit of " + MAX_MEBIBYTES_IN_A_MESSAGE + " MiB");
        }
        return levels > MAX_LEVELS
                ? Optional.of("it would try more than the limit of " + MAX_LEVELS + " scores")
                : Optional.empty();
    }

    public long rounds() {
        return rounds + (publishing == null ? 0 : publishing.rounds);
    }

    public double bytes() {
        return bytes + (publishing == null ? 0 : publishing.bytes);
    }

    double totalSeconds() {
        return Arrays.stream(work).sum() * costs.multiplyMicros() / 1e6
                + (publishing == null ? 0 : publishing.totalSeconds());
    }

    double busiestSeconds() {
        return Arrays.stream(work).max().orElse(0) * costs.multiplyMicros() / 1e6
                + (publishing == null ? 0 : publishing.busiestSeconds());
    }

    void add(Level level, boolean startsBatch) {
        levels++;
        if (startsBatch) {
            rounds += level.method() == Level.Method.PROBE ? 3 : level.inputs().isEmpty() ? 0 : 1;
        }
        level.inputs()
                .forEach(stage -> post(stage.senders(), (double) stage.coefficients(), stage.coefficients() * ENCRYPT));
        level.stages().forEach(this::addStage);
        if (level.readers().isEmpty()) {
            return;
        }
        if (level.method() == Level.Method.PROBE) {
            addProbes(level);
        } else if (level.method() == Level.Method.DECRYPT) {
            addDecryption(level);
        }
        if (level.hasOneReader() && level.method() != Level.Method.PROBE) {
            addAnnouncement(level);
        } else {
            addPublishing(level);
        }
    }

    private void addStage(Stage stage) {
        if (stage.polys().get(0) instanceof Poly.Product product) {
            addProduct(product.base().map(Poly::degree).orElse(0), product.factors());
            return;
        }
        double cost = 0;
        for (Poly mixture : stage.polys()) {
            for (Poly.Reduction operand : ((Poly.Mixture) mixture).operands()) {
                double terms = (operand.of().degree() + 1.0) * (mixture.degree() / 2.0 + 1);
                double products = operand.by() + 1.0;
                cost += settings.literal()
                        ? products * (terms * TERM + mixture.degree() * 0.6)
                        : terms * (TERM + products * ADD / 10) + mixture.degree() * 0.6;
            }
        }
        post(stage.senders(), (double) stage.coefficients(), cost + stage.coefficients() * ENCRYPT);
        rounds++;
    }

    private void addProduct(double startDegree, List<Own> factors) {
        double degree = startDegree;
        for (Own factor : factors) {
            double terms = degree == 0 ? 0 : (degree + 1) * (factor.size() + 1);
            degree += factor.size();
            post(List.of(factor.party()), degree + 1, terms * TERM + (degree + 1) * (0.6 + ENCRYPT));
            rounds++;
        }
    }

    private void addProbes(Level level) {
        double slots = 0;
        for (Question question : level.questions()) {
            Map<Integer, Integer> degreeByOrder = new HashMap<>();
            question.conditions()
                    .forEach(condition -> degreeByOrder.merge(
                            condition.by(), condition.of().degree() - condition.by() + 1, Math::max));
            double terms =
                    degreeByOrder.values().stream().mapToDouble(count -> count).sum();
            double summands = question.conditions().stream()
                    .mapToDouble(condition -> condition.of().degree() + 1)
                    .sum();
            for (Own reader : question.readers()) {
                work[reader.party()] += summands * ADD + reader.size() * (terms * TERM + 0.6 + ENCRYPT);
                slots += reader.size();
            }
        }
        bytes += slots * costs.ciphertextBytes() * (level.hasOneReader() ? 1 : 2);
        post(level.blinders(settings), slots, slots * (1 + ENCRYPT));
        open(slots, level.hasOneReader() ? everyone : level.readers());
    }

    private void addDecryption(Level level) {
        double coefficients = 0;
        for (Question question : level.questions()) {
            for (Own reader : question.readers()) {
                double tests = reader.size() + (search ? 0.0 : question.bounds().size());
                work[reader.party()] +=
                        tests * (question.conditions().get(0).of().degree() + 1) * TERM / 2;
            }
            coefficients += question.conditions().stream()
                    .mapToDouble(condition -> condition.of().degree() + 1)
                    .sum();
        }
        open(coefficients, level.readers());
    }

    private void addPublishing(Level level) {
        Estimate once = new Estimate(settings, search, elementBytes);
        if (level.hasOneReader()) {
            once.addAnnouncement(level);
        } else {
            level.questions().stream()
                    .filter(question -> !question.readers().isEmpty())
                    .forEach(question -> once.addShuffle(question, level.method()));
            if (search) {
                post(level.readers(), 1, ENCRYPT);
                rounds += level.readers().size();
                open(1, everyone);
            }
        }
        if (publishing == null || once.bytes > publishing.bytes) {
            publishing = once;
        }
    }

    private void addAnnouncement(Level level) {
        double length = (double) level.distinctElements() * (Integer.BYTES + elementBytes)
                + level.questions().stream()
                        .mapToDouble(question ->
                                2.0 * Integer.BYTES * question.bounds().distinct())
                        .sum();
        bytes += length;
        longestMessage = Math.max(longestMessage, length);
        rounds++;
    }

    private void addShuffle(Question question, Level.Method method) {
        boolean everyCopy = method == Level.Method.COLLECT;
        double blocks = Math.ceil((2.0 * Integer.BYTES + elementBytes) / costs.blockBytes());
        double rows = 0;
        if (!everyCopy) {
            addProduct(0, question.readers());
        }
        for (Own reader : question.readers()) {
            post(
                    List.of(reader.party()),
                    reader.size() * (blocks + 1),
                    reader.size() * ((blocks + 1) * 2 * ENCRYPT + (everyCopy ? 0 : rows * TERM)));
            rows += reader.size();
        }
        post(committee, rows * (blocks + 1), rows * (1 + (blocks + 1) * ENCRYPT));
        rounds += 1L + committee.size();
        open(rows, everyone);
        open(blocks * (everyCopy ? question.bounds().size() : question.bounds().distinct()), everyone);
    }

    private void open(double ciphertexts, List<Integer> learners) {
        post(committee, (ciphertexts + PROOF) * 0.6, (ciphertexts + PROOF) * MAKE_SHARE);
        learners.forEach(party -> work[party] += (ciphertexts + PROOF / 2.0) * committee.size() * CHECK_SHARE);
        rounds++;
    }

    private void post(List<Integer> senders, double ciphertexts, double cost) {
        senders.forEach(party -> work[party] += cost);
        bytes += senders.size() * ciphertexts * costs.ciphertextBytes();
        longestMessage = Math.max(longestMessage, ciphertexts * costs.ciphertextBytes());
    }
}
