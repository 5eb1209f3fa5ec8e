/** Friends: who they are, whether they are online, and whether their keys are still the ones first seen. */
@NullMarked
package org.parley.client.friends;

import org.jspecify.annotations.NullMarked;
