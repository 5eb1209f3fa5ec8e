package org.parley.multiset.internal.run;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.parley.multiset.Multiset;

/**
 * What one party knows once a level is decrypted.
 *
 * @param own for each question, the part of its value that is among this party's candidates
 * @param sizes the size of each question's value, where the decryption showed that to everyone
 */
record LevelResult(Supplier<List<Multiset>> own, Optional<List<Integer>> sizes) {}
