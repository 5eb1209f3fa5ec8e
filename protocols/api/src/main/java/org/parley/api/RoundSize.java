package org.parley.api;

/** A run's size that says little about the starter's input, and leaves room for longer ones. */
final class RoundSize {
    private static final int SMALLEST = 32;
    /** From here on the steps are smaller, since the work can grow with the square of the size. */
    private static final int LARGE = 512;

    private RoundSize() {}

    /**
     * The first of 32, 128, 512, 1024, 2048, … that is at least twice the size of {@code least}. If the protocol refuses
     * so large a job, the largest size that it takes, which does not depend on the input either.
     */
    static Setup above(Setup least, Protocol<?> protocol) {
        int round = SMALLEST;
        while (round < 2 * least.size()) {
            round *= round < LARGE ? 4 : 2;
        }
        int fitting = least.size();
        int tooLarge = Math.min(round, Input.MAX_LINES) + 1;
        for (int size = tooLarge - 1; size > fitting; size = (fitting + tooLarge) / 2) {
            try {
                resized(least, size).check(protocol);
                fitting = size;
            } catch (BadInputException refused) {
                tooLarge = size;
            }
        }
        return resized(least, fitting);
    }

    private static Setup resized(Setup setup, int size) {
        return new Setup(setup.parties(), size, setup.parameters());
    }
}
