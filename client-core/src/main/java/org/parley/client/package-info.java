/**
 * The entry point for front ends: {@link org.parley.client.Client} opens a user's folder and hands out a facade for
 * each subject. It only puts the packages below it together.
 */
@NullMarked
package org.parley.client;

import org.jspecify.annotations.NullMarked;
