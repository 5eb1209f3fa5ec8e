package org.parley.multiset.internal.plan;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.parley.crypto.JointKeys;
import org.parley.multiset.internal.plan.Level.Method;
import org.parley.multiset.internal.plan.Level.Stage;

/** Adds the work, bytes and rounds of one level to an {@link Estimate}. It follows the steps of the package {@code run}. */
final class Pricing {
    /** A proof costs about as much, in work and in bytes, as this many more shares. */
    private static final int PROOF = 6;

    private static final double SHARE_SIZE = 0.6;

    private final Settings settings;
    private final Layout layout;
    private final Prices prices;
    private final List<Integer> committee;
    private final boolean search;
    private final int elementBytes;
    private final Level level;
    private final Estimate estimate;

    Pricing(Settings settings, Layout layout, boolean search, int elementBytes, Level level, Estimate estimate) {
        this.settings = settings;
        this.layout = layout;
        this.prices = settings.prices();
        this.committee = settings.committee();
        this.search = search;
        this.elementBytes = elementBytes;
        this.level = level;
        this.estimate = estimate;
    }

    /** What a schedule costs before its first level: the key, if the parties make it, and reading their inputs. */
    void addStart(int elements) {
        double work = elements * prices.element();
        Optional<JointKeys> joint = settings.jointKeys();
        if (joint.isPresent()) {
            int length = joint.get().contributionBytes() + joint.get().secretBytes();
            estimate.post((double) length * settings.parties(), length);
            estimate.addRounds(1);
            work += settings.parties() * prices.multiply();
        }
        charge(WorkKind.ENCRYPT, settings.everyone(), work);
    }

    void addLevel(boolean startsBatch) {
        estimate.addLevel();
        if (startsBatch) {
            boolean probes = level.method() == Method.PROBE || level.method() == Method.PRIVATE_PROBE;
            estimate.addRounds(probes ? 3 : level.inputs().isEmpty() ? 0 : 1);
        }
        for (Stage stage : level.inputs()) {
            postBins(WorkKind.ENCRYPT, stage.senders(), stage.coefficients(), stage.coefficients() * prices.encrypt());
        }
        for (LookupTable table : level.tables()) {
            int cells = table.shape().cells();
            stream(WorkKind.ENCRYPT, List.of(table.own().party()), cells, cells * prices.encrypt());
        }
        level.stages().forEach(this::addStage);
        if (level.readers().isEmpty()) {
            return;
        }
        if (level.method() == Method.PROBE) {
            addProbes();
        } else if (level.method() == Method.PRIVATE_PROBE) {
            addPrivateProbes();
        } else if (level.method() == Method.DECRYPT) {
            addDecryption();
        }
        if (level.hasOneReader() && level.method() != Method.PROBE) {
            addAnnouncement();
        } else {
            addPublishing();
        }
    }

    private void addStage(Stage stage) {
        if (stage.polys().get(0) instanceof Poly.Product product) {
            addProduct(WorkKind.COMBINE, product.base().map(Poly::degree).orElse(0), product.factors());
            return;
        }
        double cost = 0;
        for (Poly mixture : stage.polys()) {
            for (Poly.Reduction operand : ((Poly.Mixture) mixture).operands()) {
                double terms = (operand.of().degree() + 1.0) * (mixture.degree() / 2.0 + 1);
                double products = operand.by() + 1.0;
                cost += settings.literal()
                        ? products * (terms * prices.term() + mixture.degree() * prices.sum())
                        : terms * (prices.term() + products * prices.add() / 10) + mixture.degree() * prices.sum();
            }
        }
        postBins(
                WorkKind.COMBINE,
                stage.senders(),
                stage.coefficients(),
                cost + stage.coefficients() * prices.encrypt());
        estimate.addRounds(1);
    }

    private void addProduct(WorkKind kind, double startDegree, List<Own> factors) {
        double finalDegree =
                startDegree + factors.stream().mapToDouble(this::capacity).sum();
        double degree = startDegree;
        for (Own factor : factors) {
            int own = capacity(factor);
            estimate.charge(
                    level.score(),
                    kind,
                    List.of(factor.party()),
                    productWork(degree, own),
                    productWork(finalDegree - own, own));
            degree += own;
            postBins(kind, List.of(factor.party()), (long) degree + 1, 0);
            estimate.addRounds(1);
        }
    }

    private double productWork(double degree, int factor) {
        double terms = degree == 0 ? 0 : (degree + 1) * (factor + 1);
        return layout.bins()
                * (terms * prices.productTerm() + (degree + factor + 1) * (prices.sum() + prices.encrypt()));
    }

    private void addProbes() {
        addEvaluation(true);
        double slots = level.readers().stream().mapToDouble(level::slotsOf).sum();
        estimate.post(slots * ciphertextBytes() * (level.hasOneReader() ? 1 : 2), 0);
        List<Integer> blinders = level.blinders(settings);
        charge(WorkKind.BLIND, blinders, slots * (prices.multiply() + prices.encrypt()));
        estimate.post(blinders.size() * slots * ciphertextBytes(), slots * ciphertextBytes());
        open(
                WorkKind.SHARE,
                WorkKind.READ,
                slots,
                committee,
                level.hasOneReader() ? settings.everyone() : level.readers());
        estimate.addRounds(1);
    }

    private void addPrivateProbes() {
        addEvaluation(false);
        for (int reader : level.readers()) {
            double slots = (double) level.slotsOf(reader);
            List<Integer> helpers = settings.helpersOf(reader);
            stream(WorkKind.PROBE, List.of(reader), slots, 0);
            stream(WorkKind.BLIND, helpers, slots, slots * (prices.multiply() + prices.encrypt()));
            open(WorkKind.SHARE, WorkKind.READ, slots, helpers, List.of(reader));
            charge(WorkKind.SHARE, helpers, slots * helpers.size() * prices.add());
            charge(WorkKind.READ, List.of(reader), slots * prices.makeShare());
        }
        estimate.addRounds(1);
    }

    private void addEvaluation(boolean blinded) {
        double held = 0;
        for (Question question : level.questions()) {
            Map<Integer, Integer> termsByOrder = new HashMap<>();
            question.conditions()
                    .forEach(condition -> termsByOrder.merge(
                            condition.by(), condition.of().degree() - condition.by() + 1, Math::max));
            double terms =
                    termsByOrder.values().stream().mapToDouble(count -> count).sum();
            double summands = layout.bins()
                    * question.conditions().stream()
                            .mapToDouble(condition -> condition.of().degree() + 1)
                            .sum();
            held += summands + (question.conditions().size() > 1 ? layout.bins() * terms : 0);
            double each = terms * prices.term() + prices.sum() + prices.encrypt();
            if (!question.tables().isEmpty()) {
                LookupTable.Shape shape = question.tables().get(0).shape();
                held += shape.cells();
                summands += (double) shape.cells() * question.tables().size();
                double lookUp = shape.columns() * prices.add() + prices.encrypt();
                each = blinded || terms > 0 ? each + lookUp + prices.multiply() - prices.sum() : lookUp;
            }
            for (Own reader : question.readers()) {
                charge(WorkKind.PROBE, List.of(reader.party()), summands * prices.add() + reader.size() * each);
            }
        }
        estimate.hold(held * ciphertextBytes());
    }

    private void addDecryption() {
        double coefficients = 0;
        for (Question question : level.questions()) {
            double width = question.conditions().stream()
                    .mapToDouble(condition -> condition.of().degree() + 1)
                    .sum();
            for (Own reader : question.readers()) {
                double tests = reader.size() + (search ? 0.0 : question.bounds().size());
                charge(WorkKind.READ, List.of(reader.party()), tests * width * prices.term() / 2);
            }
            coefficients += layout.bins() * width;
        }
        estimate.hold(coefficients * ciphertextBytes() / 2);
        open(WorkKind.SHARE, WorkKind.READ, coefficients, committee, level.readers());
        estimate.addRounds(1);
    }

    private void addPublishing() {
        Estimate once = new Estimate(settings);
        Pricing publishing = new Pricing(settings, layout, search, elementBytes, level, once);
        if (level.hasOneReader()) {
            publishing.addAnnouncement();
        } else {
            level.questions().stream()
                    .filter(question -> !question.readers().isEmpty())
                    .forEach(question -> publishing.addShuffle(question.published(), level.publishesEveryCopy()));
            if (search) {
                stream(WorkKind.READ, level.readers(), 1, prices.encrypt());
                estimate.addRounds(level.readers().size() + 1L);
                open(WorkKind.READ, WorkKind.READ, 1, committee, settings.everyone());
            }
        }
        estimate.addPublishing(once);
    }

    private void addAnnouncement() {
        double length = (double) level.announcementBytes(elementBytes);
        estimate.post(length, Math.min(length, (double) layout.partSize() * ciphertextBytes()));
        estimate.addRounds(1);
    }

    private void addShuffle(Question question, boolean everyCopy) {
        double blocks = Math.ceil(
                (2.0 * Integer.BYTES + elementBytes) / settings.costs().blockBytes());
        double rows = 0;
        double claimed = 0;
        double allClaimed =
                question.readers().stream().mapToDouble(this::capacity).sum();
        if (!everyCopy) {
            addProduct(WorkKind.OFFER, 0, question.readers());
            estimate.hold(layout.bins() * allClaimed * ciphertextBytes());
        }
        for (Own reader : question.readers()) {
            double encrypting = reader.size() * ((blocks + 1) * 2 * prices.encrypt() + blocks * prices.block());
            double forEachClaim = everyCopy ? 0 : reader.size() * prices.term();
            List<Integer> sender = List.of(reader.party());
            estimate.charge(
                    level.score(),
                    WorkKind.OFFER,
                    sender,
                    encrypting + claimed * forEachClaim,
                    encrypting + (allClaimed - capacity(reader)) * forEachClaim);
            stream(WorkKind.OFFER, sender, reader.size() * (blocks + 1), 0);
            rows += reader.size();
            claimed += capacity(reader);
        }
        stream(
                WorkKind.SHUFFLE,
                committee,
                rows * (blocks + 1),
                rows * (prices.multiply() + (blocks + 1) * prices.encrypt()));
        estimate.hold(2 * rows * ciphertextBytes());
        open(WorkKind.OPEN, WorkKind.OPEN, rows, committee, settings.everyone());
        open(
                WorkKind.OPEN,
                WorkKind.OPEN,
                blocks
                        * (everyCopy
                                ? question.bounds().size()
                                : question.bounds().distinct()),
                committee,
                settings.everyone());
        estimate.addRounds(3L + committee.size());
    }

    private void open(
            WorkKind sharing, WorkKind reading, double ciphertexts, List<Integer> senders, List<Integer> learners) {
        stream(sharing, senders, (ciphertexts + PROOF) * SHARE_SIZE, (ciphertexts + PROOF) * prices.makeShare());
        charge(reading, learners, (ciphertexts + PROOF / 2.0) * committee.size() * prices.checkShare());
    }

    /** Each sender posts so many ciphertexts, in as many parts as it takes. */
    private void stream(WorkKind kind, List<Integer> senders, double ciphertexts, double work) {
        charge(kind, senders, work);
        estimate.post(
                senders.size() * ciphertexts * ciphertextBytes(),
                Math.min(ciphertexts, layout.partSize()) * ciphertextBytes());
    }

    /** The same for each bin. A bin is never cut. */
    private void postBins(WorkKind kind, List<Integer> senders, long ciphertexts, double work) {
        stream(kind, senders, (double) layout.bins() * ciphertexts, layout.bins() * work);
        estimate.post(0, (double) ciphertexts * ciphertextBytes());
    }

    private void charge(WorkKind kind, List<Integer> parties, double work) {
        if (work > 0) {
            estimate.charge(level.score(), kind, parties, work);
        }
    }

    private int capacity(Own own) {
        return layout.capacity(own.bounds());
    }

    private int ciphertextBytes() {
        return settings.costs().ciphertextBytes();
    }
}
