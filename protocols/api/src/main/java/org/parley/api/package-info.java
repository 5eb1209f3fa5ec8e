/**
 * What a protocol is written against: {@link org.parley.api.Protocol} and {@link org.parley.api.Party}. The same
 * protocol code runs in the {@link org.parley.api.Simulator} and over the relay.
 */
@NullMarked
package org.parley.api;

import org.jspecify.annotations.NullMarked;
