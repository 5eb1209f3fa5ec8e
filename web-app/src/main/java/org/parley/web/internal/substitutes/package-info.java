/** Classes that a browser lacks, or has its own form of. Below this package they stand under the names that they replace, with {@code Web} in front. */
package org.parley.web.internal.substitutes;
