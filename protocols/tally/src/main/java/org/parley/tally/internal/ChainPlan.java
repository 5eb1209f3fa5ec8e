package org.parley.tally.internal;

import static org.parley.tally.internal.Format.require;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.parley.tally.spi.BadLinkException;
import org.parley.tally.spi.ChainTerms;
import org.parley.tally.spi.DealtKey;
import org.parley.tally.spi.TallyAction;
import org.parley.tally.spi.TallyAction.AddAnswer;
import org.parley.tally.spi.TallyAction.ChangeAnswer;
import org.parley.tally.spi.TallyAction.CloseAnswers;
import org.parley.tally.spi.TallyAction.FinishClosing;
import org.parley.tally.spi.TallyAction.RemoveSlots;
import org.parley.tally.spi.TallyLink;
import org.parley.tally.spi.TallyRule;

/** All that follows from a chain's headers: that each link may come where it does, and what its body must hold and build on. */
public final class ChainPlan {
    static final int NO_LINK = -1;

    private final ChainTerms terms;
    private final List<TallyLink> links;
    private final ChainLimits limits;
    private final List<Stage> stages = new ArrayList<>();
    private final List<byte[]> hashes = new ArrayList<>();
    private final List<Integer> layerLinks = new ArrayList<>();
    private final List<Integer> closings = new ArrayList<>();
    private final Map<BigInteger, Sender> senders = new HashMap<>();
    private final Map<Integer, Integer> undone = new HashMap<>();
    private long answerBytes;
    private long changeBytes;

    /**
     * Where the tally stands between two links.
     *
     * @param slots those that are not removed, nor left out by the latest closing
     * @param lastShift the link that holds the latest state of the answers
     * @param finishes the links that have finished the latest closing
     */
    record Stage(List<Integer> slots, ScoreLadder ladder, int layers, int lastShift, List<Integer> finishes) {}

    private static final class Sender {
        int standing = NO_LINK;
        int layer = NO_LINK;
        int steps;
        boolean required;
    }

    /** Throws {@link BadLinkException} for the first link that is out of order. */
    public ChainPlan(ChainTerms terms, List<TallyLink> links) {
        this.terms = terms;
        this.links = List.copyOf(links);
        this.limits = new ChainLimits(
                terms.dealtKey().map(DealtKey::quorum).orElse(0),
                terms.dealtKey().map(DealtKey::holders).orElse(0));
        stages.add(new Stage(terms.slots(), ScoreLadder.start(terms.rule(), terms.levels()), 0, NO_LINK, List.of()));
        hashes.add(ChainHashes.start(terms));
        for (int link = 0; link < links.size(); link++) {
            try {
                stages.add(next(link));
                count(link);
            } catch (IllegalArgumentException e) {
                throw new BadLinkException(link, String.valueOf(e.getMessage()));
            }
            hashes.add(ChainHashes.next(position(link), links.get(link).id()));
        }
    }

    public byte[] hash() {
        return hashes.get(links.size());
    }

    /** How many links at the start have this hash; none, if it is another chain's. */
    public int lengthOf(Optional<byte[]> prefixHash) {
        int length = links.size();
        while (length > 0 && !Arrays.equals(hashes.get(length), prefixHash.orElse(null))) {
            length--;
        }
        return length;
    }

    public int firstClosing() {
        return closings.get(0);
    }

    /** Whether the first {@code length} links end in a closing with all of its finishes. */
    public boolean isOpenAt(int length) {
        Stage stage = before(length);
        return !stage.finishes().isEmpty()
                && stage.finishes().size()
                        == terms.dealtKey().map(DealtKey::quorum).orElse(stage.layers());
    }

    public long bodyBytes(int link) {
        TallyAction action = link(link).action();
        Stage before = before(link);
        Stage after = before(link + 1);
        int slots = before.slots().size();
        if (action instanceof FinishClosing) {
            return limits.finishBytes(
                    before.ladder(), slots, before.layers(), before.finishes().size());
        } else if (after.lastShift() != link) {
            return 0;
        }
        return ChainLimits.headBytes(after.layers())
                + (undoneBy(link) == NO_LINK
                        ? 0
                        : ChainLimits.shiftBytes(before.ladder().withoutAnswer(), slots, false))
                + (enters(link) ? ChainLimits.answerBytes(after.ladder(), slots, addsLayer(link)) : 0);
    }

    byte[] hashBefore(int link) {
        return hashes.get(link);
    }

    ChainTerms terms() {
        return terms;
    }

    TallyLink link(int link) {
        return links.get(link);
    }

    Stage before(int link) {
        return stages.get(link);
    }

    /** The hash of the terms, the links before this one, its sender and its action, which every proof in it binds. */
    byte[] position(int link) {
        return ChainHashes.position(hashes.get(link), link(link));
    }

    /** The link whose answer a change or a withdrawal takes back. */
    int undoneBy(int link) {
        return undone.getOrDefault(link, NO_LINK);
    }

    /** Whether a link brings a new answer. */
    boolean enters(int link) {
        return link(link).action() instanceof AddAnswer || link(link).action() instanceof ChangeAnswer;
    }

    boolean addsLayer(int link) {
        return before(link + 1).layers() > before(link).layers();
    }

    /** The link that added a layer. */
    int linkOf(int layer) {
        return layerLinks.get(layer);
    }

    /** The layer of a link's sender. */
    int layerOf(int link) {
        return senderOf(link).layer;
    }

    private Sender senderOf(int link) {
        byte[] id = link(link).sender();
        return senders.computeIfAbsent(new BigInteger(1, id).setBit(Byte.SIZE * id.length), any -> new Sender());
    }

    private Stage next(int link) {
        TallyAction action = link(link).action();
        if (action instanceof FinishClosing) {
            return finish(link);
        } else if (action instanceof CloseAnswers closing) {
            return close(link, closing.less());
        }
        require(closings.isEmpty(), "it comes after the closing");
        if (action instanceof RemoveSlots removal) {
            return without(before(link), removal.slots());
        }
        return action instanceof AddAnswer answer ? answer(link, answer) : undo(link);
    }

    private Stage answer(int link, AddAnswer answer) {
        Sender sender = senderOf(link);
        Stage before = before(link);
        require(sender.standing == NO_LINK, "its sender has answered already");
        require(
                before.ladder().standing() < TallyTerms.MAX_PEOPLE,
                "a tally takes up to " + TallyTerms.MAX_PEOPLE + " people");
        require(answer.required() || terms.rule() != TallyRule.MIN, "the rule min takes no optional people");
        if (answer.layerHash().isPresent()) {
            require(!terms.dealtKey().isPresent(), "a tally with a quorum has no layers");
            require(sender.layer == NO_LINK, "its sender has a layer already");
            sender.layer = layerLinks.size();
            layerLinks.add(link);
        }
        require(terms.dealtKey().isPresent() || !layerLinks.isEmpty(), "a guest cannot answer before any keyholder");
        sender.standing = link;
        sender.required = answer.required();
        return new Stage(
                before.slots(), before.ladder().withAnswer(answer.required()), layerLinks.size(), link, List.of());
    }

    private Stage undo(int link) {
        Sender sender = senderOf(link);
        Stage before = before(link);
        require(sender.standing != NO_LINK, "its sender has no answer standing");
        require(!sender.required, "a required person's answer cannot be taken back");
        undone.put(link, sender.standing);
        sender.standing = enters(link) ? link : NO_LINK;
        return new Stage(
                before.slots(),
                enters(link) ? before.ladder() : before.ladder().withoutAnswer(),
                before.layers(),
                link,
                List.of());
    }

    private Stage close(int link, Set<Integer> less) {
        require(before(link).ladder().standing() > 0, "no answer stands");
        require(closings.isEmpty() ? less.isEmpty() : isOpenAt(link), "a fallback must follow a result");
        require(
                closings.size() <= ChainLimits.MAX_FALLBACKS,
                "a tally has up to " + ChainLimits.MAX_FALLBACKS + " fallbacks");
        closings.add(link);
        return without(before(firstClosing()), less);
    }

    private Stage finish(int link) {
        Stage before = before(link);
        Sender sender = senderOf(link);
        require(!closings.isEmpty(), "it comes before the closing");
        require(!isOpenAt(link), "no further finish is needed");
        require(terms.dealtKey().isPresent() || sender.layer != NO_LINK, "its sender holds no key");
        require(
                before.finishes().stream()
                        .noneMatch(earlier ->
                                Arrays.equals(link(earlier).sender(), link(link).sender())),
                "its sender has finished already");
        List<Integer> finishes = new ArrayList<>(before.finishes());
        finishes.add(link);
        return new Stage(before.slots(), before.ladder(), before.layers(), before.lastShift(), finishes);
    }

    private static Stage without(Stage stage, Set<Integer> slots) {
        List<Integer> left = new ArrayList<>(stage.slots());
        left.removeAll(slots);
        require(left.size() + slots.size() == stage.slots().size(), "it names a slot that the tally does not have");
        require(!left.isEmpty(), "it leaves no slot");
        return new Stage(left, stage.ladder(), stage.layers(), stage.lastShift(), List.of());
    }

    private void count(int link) {
        Stage after = before(link + 1);
        if (after.lastShift() != link) {
            return;
        }
        int changes = senderOf(link).steps++;
        if (changes == 0) {
            answerBytes += bodyBytes(link);
        } else {
            changeBytes += bodyBytes(link);
        }
        // A withdrawal is always possible, or a decline could hold the tally up.
        require(
                changes <= ChainLimits.MAX_CHANGES || !enters(link),
                "an answer can be changed up to " + ChainLimits.MAX_CHANGES + " times");
        require(changeBytes <= ChainLimits.MAX_CHANGE_BYTES || !enters(link), "the tally has no room for more changes");
        require(
                limits.fits(answerBytes, after.ladder(), after.slots().size(), after.layers()),
                "the tally would grow too large");
    }
}
