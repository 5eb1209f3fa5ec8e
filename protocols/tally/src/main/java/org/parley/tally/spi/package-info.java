/**
 * The tally as pure functions on a <i>chain</i>: the list of its steps, which a caller builds from a log's signed headers
 * without downloading a body. Start at {@link org.parley.tally.spi.ProvenTally}. {@link
 * org.parley.tally.spi.TallyDriver} takes the steps of format 1, which have no proofs.
 *
 * <p>A chain is answers, changes, withdrawals and removals of slots in any order, then a closing and its finishes, then any
 * fallbacks, each a closing and its finishes. Proofs bind the hash of the chain before them, so other entries of the log
 * void no step, and a bad last link can simply be left out.
 *
 * <p>The caller must:
 *
 * <ul>
 *   <li>take each link's action, sender and id from signed data, and check a body against that signature;
 *   <li>decide who may answer, remove, close or finish, how many hold keys, and how many fallbacks there are;
 *   <li>show a guest the senders of the links that added a layer, before they answer;
 *   <li>append a step only directly behind the chain that it was computed from;
 *   <li>record a closing as revealed before it sends a finish, and finish no other closing but that one's fallbacks.
 * </ul>
 */
@NullMarked
package org.parley.tally.spi;

import org.jspecify.annotations.NullMarked;
