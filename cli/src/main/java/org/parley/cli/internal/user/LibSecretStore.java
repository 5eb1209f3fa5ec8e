package org.parley.cli.internal.user;

import com.microsoft.credentialstorage.SecretStore;
import com.microsoft.credentialstorage.model.StoredCredential;
import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.Pointer;
import com.sun.jna.ptr.PointerByReference;
import org.jspecify.annotations.Nullable;

/**
 * The Secret Service, through GNOME's libsecret. The credential library's own binding is not used: it passes a schema
 * that is shorter than libsecret's struct, which corrupts the heap. A process makes a few calls, so errors are not freed.
 */
final class LibSecretStore implements SecretStore<StoredCredential> {
    private static final String ENTRY = "entry";
    private static final String COLLECTION = "default";

    interface Functions extends Library {
        Pointer secret_schema_new(String name, int flags, @Nullable Object... attributes);

        @Nullable
        Pointer secret_service_get_sync(int flags, @Nullable Pointer cancel, @Nullable Pointer error);

        @Nullable
        Pointer secret_collection_for_alias_sync(
                Pointer service, String alias, int flags, @Nullable Pointer cancel, @Nullable Pointer error);

        boolean secret_collection_get_locked(Pointer collection);

        boolean secret_password_store_sync(
                Pointer schema,
                String collection,
                String label,
                String password,
                @Nullable Pointer cancel,
                @Nullable Pointer error,
                @Nullable Object... attributes);

        @Nullable
        Pointer secret_password_lookup_sync(
                Pointer schema, @Nullable Pointer cancel, PointerByReference error, @Nullable Object... attributes);

        boolean secret_password_clear_sync(
                Pointer schema, @Nullable Pointer cancel, @Nullable Pointer error, @Nullable Object... attributes);

        void secret_password_free(Pointer password);

        void g_object_unref(Pointer object);
    }

    /** Held for good: JNA unloads a library that is no longer referred to, and GLib hangs if one is loaded twice. */
    private static final Functions LIBRARY = Native.load("secret-1", Functions.class);

    private static final Pointer SCHEMA = LIBRARY.secret_schema_new("org.parley.Vault", 0, ENTRY, 0, null);

    /** Whether there is a default collection that can be used without asking the user. */
    boolean isUnlocked() {
        Pointer service = LIBRARY.secret_service_get_sync(0, null, null);
        if (service == null) {
            return false;
        }
        Pointer collection = LIBRARY.secret_collection_for_alias_sync(service, COLLECTION, 0, null, null);
        boolean unlocked = collection != null && !LIBRARY.secret_collection_get_locked(collection);
        if (collection != null) {
            LIBRARY.g_object_unref(collection);
        }
        LIBRARY.g_object_unref(service);
        return unlocked;
    }

    /** If the entry is locked, this brings up the desktop's dialog for unlocking it. */
    @Override
    public @Nullable StoredCredential get(String entry) {
        PointerByReference error = new PointerByReference();
        Pointer password = LIBRARY.secret_password_lookup_sync(SCHEMA, null, error, ENTRY, entry, null);
        if (error.getValue() != null) {
            throw new IllegalStateException("The Secret Service has failed.");
        }
        if (password == null) {
            return null;
        }
        StoredCredential found =
                new StoredCredential(entry, password.getString(0).toCharArray());
        LIBRARY.secret_password_free(password);
        return found;
    }

    @Override
    public boolean add(String entry, StoredCredential secret) {
        return LIBRARY.secret_password_store_sync(
                SCHEMA, COLLECTION, entry, new String(secret.getPassword()), null, null, ENTRY, entry, null);
    }

    @Override
    public boolean delete(String entry) {
        return LIBRARY.secret_password_clear_sync(SCHEMA, null, null, ENTRY, entry, null);
    }

    @Override
    public boolean isSecure() {
        return true;
    }
}
