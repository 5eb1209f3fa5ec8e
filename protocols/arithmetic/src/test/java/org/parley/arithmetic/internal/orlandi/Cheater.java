package org.parley.arithmetic.internal.orlandi;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.parley.api.Draft;
import org.parley.api.Party;
import org.parley.api.ProtocolFault;
import org.parley.arithmetic.Programs;

/** Runs in which party 1 cheats. */
final class Cheater {
    private Cheater() {}

    /** A party that changes its message and note in the step whose name ends in {@code suffix}, and is honest otherwise. */
    @SuppressWarnings("unchecked") // The test knows the types of the step that it names.
    static <M, N> Party changing(Party party, String suffix, BiFunction<String, Draft<M, N>, Draft<M, N>> change) {
        return (Party) Proxy.newProxyInstance(
                Party.class.getClassLoader(), new Class<?>[] {Party.class}, (self, method, arguments) -> {
                    boolean direct = method.getName().equals("send");
                    if ((direct || method.getName().equals("post"))
                            && arguments[direct ? 1 : 0] instanceof String step
                            && step.endsWith(suffix)) {
                        Supplier<?> honest = (Supplier<?>) arguments[arguments.length - 1];
                        arguments[arguments.length - 1] = (Supplier<?>) () -> {
                            Object made = honest.get();
                            Draft<?, ?> draft = made instanceof Draft<?, ?> noted ? noted : new Draft<>(made, null);
                            Broadcast.Echoed<M> message = (Broadcast.Echoed<M>) draft.message();
                            Draft<M, N> changed = change.apply(step, new Draft<>(message.body(), (N) draft.note()));
                            Object echoed = new Broadcast.Echoed<>(message.echo(), changed.message());
                            return made instanceof Draft ? new Draft<>(echoed, changed.note()) : echoed;
                        };
                    }
                    try {
                        return method.invoke(party, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
    }

    static <M> Party changingMessage(Party party, String suffix, UnaryOperator<M> change) {
        return Cheater.<M, Object>changing(
                party, suffix, (step, draft) -> new Draft<>(change.apply(draft.message()), draft.note()));
    }

    /** How each honest party ends: with its result, or with its fault's message. One that is left waiting is absent. */
    static Collection<String> outcomes(int parties, Consumer<Party> cheater, Function<Party, Object> honest) {
        Map<Integer, String> outcomes = new ConcurrentHashMap<>();
        try {
            Programs.run(parties, party -> {
                try {
                    if (party.index() == 1) {
                        cheater.accept(party);
                    } else {
                        outcomes.put(party.index(), "result " + honest.apply(party));
                    }
                } catch (ProtocolFault e) {
                    outcomes.put(party.index(), e.getMessage());
                }
                return true;
            });
        } catch (ProtocolFault e) {
            assertThat(e).hasMessageContaining("stuck");
        }
        outcomes.remove(1);
        return outcomes.values();
    }
}
