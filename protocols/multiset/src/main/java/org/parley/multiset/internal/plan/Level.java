package org.parley.multiset.internal.plan;

import java.util.List;
import org.parley.multiset.internal.formula.Bounds;

/**
 * All that is done for one score.
 *
 * @param step starts the names of its steps
 * @param inputs the encrypted inputs that no earlier level has posted
 * @param tables the tables that no earlier level has posted
 * @param stages the products and mixtures that no earlier level has made, in an order in which they can be
 * @param readers the parties who read any question, ascending
 */
public record Level(
        String step,
        int score,
        List<Stage> inputs,
        List<LookupTable> tables,
        List<Stage> stages,
        Method method,
        List<Question> questions,
        List<Integer> readers) {
    /** How the readers learn which of their candidates are in the result. */
    public enum Method {
        /** They evaluate the encrypted conditions at their candidates; only these values are decrypted, blinded. */
        PROBE,
        /** The same, but each reader alone learns its values. */
        PRIVATE_PROBE,
        /** The result's polynomial is decrypted, and they test their candidates against it. */
        DECRYPT,
        /** The result is the union of all candidates. */
        COLLECT
    }

    /** One step, in which the senders post a share of each polynomial, or take turns on one product. */
    public record Stage(String step, List<Integer> senders, List<Poly> polys) {
        /** In one bin. */
        public long coefficients() {
            return polys.stream().mapToLong(poly -> poly.degree() + 1L).sum();
        }
    }

    /** If so, the expression itself says who holds the result, and no shuffle is needed to hide that. */
    public boolean hasOneReader() {
        return readers.size() == 1;
    }

    /** Whether a shuffle takes a row for each copy that a reader holds, rather than one for each element. */
    public boolean publishesEveryCopy() {
        return method == Method.COLLECT || method == Method.PRIVATE_PROBE;
    }

    /** A lone reader's table of elements, and for each question pairs of a place in it and a multiplicity. */
    public long announcementBytes(int elementBytes) {
        return distinctElements() * (Integer.BYTES + (long) elementBytes)
                + questions.stream()
                        .mapToLong(question ->
                                2L * Integer.BYTES * question.bounds().distinct())
                        .sum();
    }

    public long slotsOf(int party) {
        return questions.stream().mapToLong(question -> question.slotsOf(party)).sum();
    }

    /** A bound on the number of different elements in all results together. */
    public int distinctElements() {
        long results = questions.stream()
                .mapToLong(question -> question.bounds().distinct())
                .sum();
        long candidates = questions.stream()
                .flatMap(question -> question.readers().stream())
                .distinct()
                .mapToLong(reader -> reader.bounds().distinct())
                .sum();
        return Bounds.clamp(Math.min(results, candidates));
    }

    /** Who blinds the probes. A lone reader has blinded its own already, so c others are enough. */
    public List<Integer> blinders(Settings settings) {
        return hasOneReader() ? settings.helpersOf(readers.get(0)) : settings.committee();
    }
}
