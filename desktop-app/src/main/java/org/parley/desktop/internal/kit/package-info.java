/**
 * The parts that every screen is made of. They show all text as text, give each control an accessible name, and work
 * by keyboard.
 */
@NullMarked
package org.parley.desktop.internal.kit;

import org.jspecify.annotations.NullMarked;
