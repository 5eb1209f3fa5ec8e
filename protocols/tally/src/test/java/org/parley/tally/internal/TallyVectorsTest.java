package org.parley.tally.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.Gson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.parley.crypto.spi.Lists;
import org.parley.tally.spi.BadLinkException;
import org.parley.tally.spi.TallyLink;
import org.parley.tally.spi.TallyResult;

class TallyVectorsTest {
    static TallyVector[] vectors() throws IOException {
        return new Gson().fromJson(Files.readString(Path.of("../../docs/tally-vectors.json")), TallyVector[].class);
    }

    @ParameterizedTest
    @MethodSource("vectors")
    void eachPublishedChainGivesItsResultOrItsBadLink(TallyVector vector) {
        List<TallyLink> chain = Lists.map(vector.links(), TallyVector.Entry::link);
        if (vector.badLink() != null) {
            assertThatThrownBy(() -> vector.tally().verify(chain, Optional.empty()))
                    .isInstanceOfSatisfying(
                            BadLinkException.class, e -> assertThat(e.link()).isEqualTo(vector.badLink()));
            return;
        }
        assertThat(HexFormat.of().formatHex(vector.tally().verify(chain, Optional.empty())))
                .isEqualTo(vector.chainHash());
        assertThat(vector.tally().read(chain, Optional.empty()))
                .hasValue(new TallyResult(
                        OptionalInt.of(vector.score()),
                        vector.yeses() == null ? OptionalInt.empty() : OptionalInt.of(vector.yeses()),
                        vector.winners()));
    }
}
