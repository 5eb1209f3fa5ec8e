package org.parley.tally.internal;

import com.google.gson.GsonBuilder;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.parley.crypto.Cryptosystems;
import org.parley.crypto.spi.Lists;
import org.parley.tally.spi.ChainTerms;
import org.parley.tally.spi.DealtKey;
import org.parley.tally.spi.ProvenTally;
import org.parley.tally.spi.TallyAction;
import org.parley.tally.spi.TallyLink;
import org.parley.tally.spi.TallyResult;
import org.parley.tally.spi.TallyRule;

/** One chain of {@code docs/tally-vectors.json}, with either its hash and result or its first bad link. */
record TallyVector(
        String name,
        String rule,
        int levels,
        List<Integer> slots,
        String context,
        Dealt dealtKey,
        List<Entry> links,
        String chainHash,
        Integer score,
        Integer yeses,
        List<Integer> winners,
        Integer badLink) {
    private static final HexFormat HEX = HexFormat.of();

    record Dealt(int quorum, int holders, String key, String roster) {}

    record Entry(
            int action, Boolean required, String layerHash, Set<Integer> slots, String sender, String id, String body) {
        static Entry of(TallyLink link) {
            TallyAction action = link.action();
            String sender = HEX.formatHex(link.sender());
            String id = HEX.formatHex(link.id());
            String body = HEX.formatHex(link.body().get());
            if (action instanceof TallyAction.AddAnswer answer) {
                return new Entry(
                        1,
                        answer.required(),
                        answer.layerHash().map(HEX::formatHex).orElse(null),
                        null,
                        sender,
                        id,
                        body);
            } else if (action instanceof TallyAction.RemoveSlots removal) {
                return new Entry(4, null, null, removal.slots(), sender, id, null);
            } else if (action instanceof TallyAction.CloseAnswers closing) {
                return new Entry(5, null, null, closing.less(), sender, id, null);
            }
            return new Entry(
                    action instanceof TallyAction.ChangeAnswer
                            ? 2
                            : action instanceof TallyAction.WithdrawAnswer ? 3 : 6,
                    null,
                    null,
                    null,
                    sender,
                    id,
                    body);
        }

        TallyLink link() {
            TallyAction kind = switch (action) {
                case 1 ->
                    new TallyAction.AddAnswer(
                            required, Optional.ofNullable(layerHash).map(HEX::parseHex));
                case 2 -> new TallyAction.ChangeAnswer();
                case 3 -> new TallyAction.WithdrawAnswer();
                case 4 -> new TallyAction.RemoveSlots(slots);
                case 5 -> new TallyAction.CloseAnswers(slots);
                default -> new TallyAction.FinishClosing();
            };
            return new TallyLink(kind, HEX.parseHex(sender), HEX.parseHex(id), () -> HEX.parseHex(body));
        }
    }

    /** Prints fresh vectors, for when the format changes. */
    public static void main(String[] arguments) {
        TallyAction guest = new TallyAction.AddAnswer(false, Optional.empty());
        OpenChain twice = new OpenChain(TallyRule.ATTENDANCE, 1, 1).keyholder(0, 1);
        new Forger(twice, 1, guest).shift(Forger.numbers(-1, 2), UnaryOperator.identity());
        OpenChain zeroed =
                new OpenChain(TallyRule.ATTENDANCE, 1, 1).keyholder(0, 1).close();
        Forger forger = new Forger(zeroed, 0, new TallyAction.FinishClosing());
        BigInteger x = new BigInteger(1, zeroed.secrets.get(0));
        forger.finish(
                forger.bodies.sheetBefore(2),
                List.of(),
                x,
                Points.timesG(x),
                Forger.numbers(0, 1),
                Forger.numbers(0, 1),
                UnaryOperator.identity());
        System.out.println(new GsonBuilder()
                .setPrettyPrinting()
                .create()
                .toJson(List.of(
                        of(
                                "a guest, a change, a removal and a withdrawal",
                                new OpenChain(TallyRule.AVAILABILITY, 2, 3)
                                        .answer(0, List.of(2, 1, 1), true, true)
                                        .keyholder(1, 0, 2, 2)
                                        .remove(13)
                                        .guest(2, 0, 0)
                                        .withdraw(1)
                                        .change(2, List.of(1, 2))
                                        .close()
                                        .finish(1, 0),
                                true),
                        of(
                                "a fallback",
                                new OpenChain(TallyRule.SUM, 2, 2)
                                        .keyholder(0, 2, 1)
                                        .close()
                                        .finish(0)
                                        .close(10)
                                        .finish(0),
                                true),
                        of(
                                "a quorum",
                                new OpenChain(TallyRule.MIN, 2, 2, Cryptosystems.deal("elgamal", 256, 3, 2), "epoch 1")
                                        .answer(0, List.of(2, 2), true, false)
                                        .answer(1, List.of(1, 2), true, false)
                                        .close()
                                        .finish(2, 0),
                                true),
                        of("an answer that counts twice", twice, false),
                        of("a finish with sigma = 0", zeroed, false))));
    }

    ProvenTally tally() {
        Optional<DealtKey> dealt = Optional.ofNullable(dealtKey)
                .map(key ->
                        new DealtKey(key.quorum(), key.holders(), HEX.parseHex(key.key()), HEX.parseHex(key.roster())));
        return new ProvenTally(
                new ChainTerms(TallyRule.valueOf(rule), levels, slots, dealt, HEX.parseHex(context)),
                OpenChain.IN_ORDER);
    }

    private static TallyVector of(String name, OpenChain chain, boolean sound) {
        ChainTerms terms = chain.terms;
        TallyResult plain = chain.plain();
        return new TallyVector(
                name,
                terms.rule().name(),
                terms.levels(),
                terms.slots(),
                HEX.formatHex(terms.context()),
                terms.dealtKey()
                        .map(key -> new Dealt(
                                key.quorum(), key.holders(), HEX.formatHex(key.key()), HEX.formatHex(key.roster())))
                        .orElse(null),
                Lists.map(chain.links, Entry::of),
                HEX.formatHex(new ChainPlan(terms, chain.links).hash()),
                sound ? plain.score().getAsInt() : null,
                plain.yeses().isPresent() ? plain.yeses().getAsInt() : null,
                sound ? plain.winners() : null,
                sound ? null : chain.links.size() - 1);
    }

    @Override
    public String toString() {
        return name;
    }
}
