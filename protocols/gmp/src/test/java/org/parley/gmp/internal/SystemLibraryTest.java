package org.parley.gmp.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.math.BigInteger;
import java.net.URL;
import java.net.URLClassLoader;
import org.junit.jupiter.api.Test;
import org.parley.crypto.spi.modular.Backend;
import org.parley.crypto.spi.modular.Backend.Residue;

class SystemLibraryTest {
    @Test
    void fallsBackToTheSystemsLibraryWhereNoneIsBundled() throws Exception {
        assumeTrue(systemHasGmp(), "this machine has no GMP of its own");
        try (URLClassLoader loader = new WithoutBundledLibrary()) {
            Backend system = (Backend) loader.loadClass(GmpBackend.class.getName())
                    .getConstructor()
                    .newInstance();
            assertThat(system.isAvailable()).isTrue();
            Residue ten = system.residues(BigInteger.valueOf(97)).apply(BigInteger.TEN);
            assertThat(ten.times(ten).value()).isEqualTo(3);
            assertThat(system.pow(BigInteger.TEN, BigInteger.TWO, BigInteger.valueOf(97)))
                    .isEqualTo(3);
        }
    }

    private static boolean systemHasGmp() {
        try {
            return com.sun.jna.NativeLibrary.getInstance("gmp", ClassLoader.getPlatformClassLoader()) != null;
        } catch (UnsatisfiedLinkError e) {
            return false;
        }
    }

    /** Loads this module and jna-gmp afresh, as on a platform for which the jar holds no library. */
    private static final class WithoutBundledLibrary extends URLClassLoader {
        WithoutBundledLibrary() {
            super(
                    new URL[] {homeOf(GmpBackend.class), homeOf(com.squareup.jnagmp.Gmp.class)},
                    GmpBackend.class.getClassLoader());
        }

        private static URL homeOf(Class<?> type) {
            return type.getProtectionDomain().getCodeSource().getLocation();
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (!name.startsWith("org.parley.gmp.") && !name.startsWith("com.squareup.")) {
                return super.loadClass(name, resolve);
            }
            Class<?> loaded = findLoadedClass(name);
            return loaded == null ? findClass(name) : loaded;
        }

        @Override
        public URL getResource(String name) {
            return name.contains("libgmp") ? null : super.getResource(name);
        }
    }
}
