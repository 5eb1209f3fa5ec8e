/**
 * The user's own identity, and how other people are named to them. Its internal part holds the keys and the
 * connections that are made with them.
 */
@NullMarked
package org.parley.client.account;

import org.jspecify.annotations.NullMarked;
