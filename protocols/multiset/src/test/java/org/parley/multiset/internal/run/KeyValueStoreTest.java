package org.parley.multiset.internal.run;

import static java.math.BigInteger.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.parley.crypto.spi.Lists;
import org.parley.crypto.spi.Seed;
import org.parley.crypto.spi.curve.Curve;
import org.parley.multiset.internal.plan.LookupTable;

class KeyValueStoreTest {
    private static final BigInteger MODULUS = Curve.SECP256K1.order();
    private static final byte[] SALT = new byte[32];

    private static BigInteger lookUp(List<BigInteger> cells, KeyValueStore.Row row) {
        return Arrays.stream(row.cells)
                .mapToObj(cells::get)
                .reduce(row.value.negate(), BigInteger::add)
                .mod(MODULUS);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 33, 700, 5000})
    void onlyItsKeysAddUpAndNoCellShowsWhetherItIsUsed(int keys) {
        KeyValueStore store = new KeyValueStore(LookupTable.Shape.holding(keys), SALT, MODULUS);
        IntFunction<List<KeyValueStore.Row>> copy =
                number -> Lists.tabulate(keys, i -> store.row(new ElementCopy("e" + i, number), SALT, i));
        List<BigInteger> cells = store.solve(copy.apply(1), new Seed(SALT));

        assertThat(copy.apply(1)).allMatch(row -> lookUp(cells, row).signum() == 0);
        assertThat(copy.apply(2)).noneMatch(row -> lookUp(cells, row).signum() == 0);
        assertThat(cells).doesNotHaveDuplicates().doesNotContain(ZERO);
    }

    @Test
    void aTableThatCannotBeFilledAndABinThatOverflowsStopTheRun() {
        List<ElementCopy> slots = Lists.tabulate(9, i -> new ElementCopy("e" + i, 1));
        KeyValueStore tooSmall = new KeyValueStore(new LookupTable.Shape(2, 2), SALT, MODULUS);

        assertThatThrownBy(() -> tooSmall.solve(Lists.map(slots, slot -> tooSmall.row(slot, SALT, 0)), new Seed(SALT)))
                .hasMessageEndingWith("Start a new run.");
        assertThatThrownBy(() -> new Bins(2, SALT).padded(slots, 4)).hasMessageEndingWith("Start a new run.");
    }
}
