package org.parley.android;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import android.security.keystore.KeyGenParameterSpec;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.Key;
import java.security.KeyStoreSpi;
import java.security.NoSuchAlgorithmException;
import java.security.Provider;
import java.security.SecureRandom;
import java.security.Security;
import java.security.cert.Certificate;
import java.security.spec.AlgorithmParameterSpec;
import java.util.Collections;
import java.util.Date;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import javax.crypto.KeyGeneratorSpi;
import javax.crypto.SecretKey;
import javax.net.ssl.SSLContext;

/**
 * Makes this JVM's providers as poor as Android 8's, lest the JDK hide a lack: Conscrypt's primitives, but no TLS 1.3 and
 * no full Bouncy Castle. It adds the Android Keystore, which Robolectric has not.
 */
final class AndroidSecurity {
    static final Map<String, SecretKey> KEYSTORE = new ConcurrentHashMap<>();

    private AndroidSecurity() {}

    static void install() {
        KEYSTORE.clear();
        List.of("SunJSSE", "SunEC", "SunJCE", "BC", "AndroidKeyStore").forEach(Security::removeProvider);
        for (Provider provider : Security.getProviders()) {
            provider.stringPropertyNames().stream()
                    .filter(name -> name.contains("SSLContext."))
                    .forEach(provider::remove);
        }
        assertThatThrownBy(() -> SSLContext.getInstance("TLSv1.3")).isInstanceOf(NoSuchAlgorithmException.class);
        Security.addProvider(new Keystore());
    }

    private static final class Keystore extends Provider {
        Keystore() {
            super("AndroidKeyStore", "1", "Keys in memory");
            offer("KeyStore", "AndroidKeyStore", Store::new);
            offer("KeyGenerator", "AES", Generator::new);
        }

        private void offer(String type, String algorithm, Supplier<Object> maker) {
            putService(new Provider.Service(this, type, algorithm, type, null, null) {
                @Override
                public Object newInstance(Object parameter) {
                    return maker.get();
                }
            });
        }
    }

    private static final class Generator extends KeyGeneratorSpi {
        private KeyGenParameterSpec spec;

        @Override
        protected void engineInit(AlgorithmParameterSpec parameters, SecureRandom random) {
            spec = (KeyGenParameterSpec) parameters;
        }

        @Override
        protected void engineInit(SecureRandom random) {
            throw new UnsupportedOperationException();
        }

        @Override
        protected void engineInit(int bits, SecureRandom random) {
            throw new UnsupportedOperationException();
        }

        @Override
        protected SecretKey engineGenerateKey() {
            byte[] key = new byte[spec.getKeySize() / 8];
            new SecureRandom().nextBytes(key);
            return KEYSTORE.compute(
                    spec.getKeystoreAlias(), (alias, old) -> new javax.crypto.spec.SecretKeySpec(key, "AES"));
        }
    }

    /** It only hands keys out. */
    @SuppressWarnings("JavaUtilDate")
    private static final class Store extends KeyStoreSpi {
        @Override
        public Key engineGetKey(String alias, char[] password) {
            return KEYSTORE.get(alias);
        }

        @Override
        public void engineLoad(InputStream in, char[] password) {}

        @Override
        public Enumeration<String> engineAliases() {
            return Collections.enumeration(KEYSTORE.keySet());
        }

        @Override
        public boolean engineContainsAlias(String alias) {
            return KEYSTORE.containsKey(alias);
        }

        @Override
        public int engineSize() {
            return KEYSTORE.size();
        }

        @Override
        public boolean engineIsKeyEntry(String alias) {
            return engineContainsAlias(alias);
        }

        @Override
        public boolean engineIsCertificateEntry(String alias) {
            return false;
        }

        @Override
        public Certificate[] engineGetCertificateChain(String alias) {
            throw unsupported();
        }

        @Override
        public Certificate engineGetCertificate(String alias) {
            throw unsupported();
        }

        @Override
        public Date engineGetCreationDate(String alias) {
            throw unsupported();
        }

        @Override
        public String engineGetCertificateAlias(Certificate certificate) {
            throw unsupported();
        }

        @Override
        public void engineSetKeyEntry(String alias, Key key, char[] password, Certificate[] chain) {
            throw unsupported();
        }

        @Override
        public void engineSetKeyEntry(String alias, byte[] key, Certificate[] chain) {
            throw unsupported();
        }

        @Override
        public void engineSetCertificateEntry(String alias, Certificate certificate) {
            throw unsupported();
        }

        @Override
        public void engineDeleteEntry(String alias) {
            throw unsupported();
        }

        @Override
        public void engineStore(OutputStream out, char[] password) {
            throw unsupported();
        }

        private static RuntimeException unsupported() {
            return new UnsupportedOperationException();
        }
    }
}
