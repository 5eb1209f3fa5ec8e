package org.parley.tally.internal;

import java.util.ArrayList;
import java.util.List;
import org.parley.crypto.spi.Lists;
import org.parley.tally.spi.ProvenTally;
import org.parley.tally.spi.TallyRule;

/**
 * The scores that a slot can have with some answers standing, from the lowest up. A state holds one ciphertext for each such
 * rung: 1 if the slot's score reaches it and 0 if not, so all 0 once the slot is ruled out.
 *
 * @param cut whether {@link TallyRule#AVAILABILITY} has stopped counting yeses. Until then its scores are pairs (can come, yes).
 */
record ScoreLadder(TallyRule rule, int levels, int standing, int required, boolean cut) {
    /** In a map from new rungs to old ones: this rung is not reached, whatever the score was. */
    static final int NONE = -1;

    record Score(int points, int yeses) {}

    static ScoreLadder start(TallyRule rule, int levels) {
        return new ScoreLadder(rule, levels, 0, 0, false);
    }

    ScoreLadder withAnswer(boolean isRequired) {
        return new ScoreLadder(
                rule,
                levels,
                standing + 1,
                required + (isRequired ? 1 : 0),
                cut || standing >= ProvenTally.MOST_ANSWERS_WITH_YESES);
    }

    ScoreLadder withoutAnswer() {
        return new ScoreLadder(rule, levels, standing - 1, required, cut);
    }

    /** How many different things one can say of a slot. */
    int options() {
        return rule == TallyRule.ATTENDANCE ? 2 : levels + 1;
    }

    boolean countsYeses() {
        return rule == TallyRule.AVAILABILITY && !cut;
    }

    int rungs() {
        return rungOf(highest(), highest()) + 1;
    }

    /** The first rung that can win: any but the score 0, at which nobody comes. */
    int firstWinning() {
        return lowest() == 0 ? 1 : 0;
    }

    int winningRungs() {
        return rungs() - firstWinning();
    }

    List<Score> scores() {
        List<Score> scores = new ArrayList<>();
        for (int points = lowest(); points <= highest(); points++) {
            for (int yeses = 0; yeses <= (countsYeses() ? points : 0); yeses++) {
                scores.add(new Score(points, yeses));
            }
        }
        return scores;
    }

    /** For each option, the map from the rungs of {@code next}, which has one answer more or less, to those that they copy. */
    List<int[]> mapsTo(ScoreLadder next) {
        List<Score> scores = next.scores();
        int direction = next.standing - standing;
        return Lists.tabulate(
                options(),
                option -> scores.stream()
                        .mapToInt(score -> {
                            if ((option == 0 && next.required > required)
                                    || (rule == TallyRule.MIN && score.points() > option)) {
                                return NONE;
                            }
                            int points = switch (rule) {
                                case MIN -> 0;
                                case SUM -> option;
                                case ATTENDANCE, AVAILABILITY -> Math.min(option, 1);
                            };
                            return rungOf(
                                    score.points() - direction * points,
                                    score.yeses() - direction * (option == 2 ? 1 : 0));
                        })
                        .toArray());
    }

    /** The lowest rung at or above a score, which need not be a possible one. */
    private int rungOf(int points, int yeses) {
        if (points > highest()) {
            return NONE;
        } else if (points < lowest()) {
            return 0;
        } else if (!countsYeses()) {
            return points - lowest();
        }
        return yeses > points
                ? rungOf(points + 1, 0)
                : (points * (points + 1) - lowest() * (lowest() + 1)) / 2 + Math.max(0, yeses);
    }

    private int lowest() {
        return rule == TallyRule.MIN ? 1 : required;
    }

    private int highest() {
        return switch (rule) {
            case MIN -> levels;
            case SUM -> standing * levels;
            case ATTENDANCE, AVAILABILITY -> standing;
        };
    }
}
