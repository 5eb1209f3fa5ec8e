/** Getting an account onto the phone, looking after it, and the pages that ask for one line. */
@NullMarked
package org.parley.android.internal.account;

import org.jspecify.annotations.NullMarked;
