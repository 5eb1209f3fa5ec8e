package org.parley.android.internal.platform;

import android.content.Context;
import android.content.Intent;

/** The pages that an intent can name. Each takes one argument, such as a meeting's id. */
public enum Route {
    HOME,
    /** The home page, for a notification: unlike {@link #HOME}, it can name an account. */
    NOTICE,
    ADD_SERVER,
    RENAME,
    CONFIRM,
    RESTORE,
    BACKUP,
    PERSONAL_LINK,
    USE_PERSONAL_LINK,
    MOVED,
    DELETE,
    JOIN,
    PROPOSAL,
    COPY,
    MEETING,
    ANSWER,
    INVITATION,
    REMINDER,
    RESULT,
    INVITE,
    ADD_FRIEND,
    FRIEND,
    SAFETY,
    CHAT,
    NEW_GROUP,
    GROUP;

    public static final String ROUTE = "route";
    public static final String ARGUMENT = "argument";

    /** The extra that names the page's account. Without it, a page belongs to the account that is shown. */
    public static final String ACCOUNT = "account";

    public Intent intent(Context context, String argument) {
        // Activities are named as in the manifest, since they are built on the pages that lead to them.
        Intent intent = new Intent()
                .setClassName(
                        context, "org.parley.android.internal." + (this == HOME ? "HomeActivity" : "PageActivity"));
        // The system tells intents apart by their action, not their extras. It also logs it, so no argument is in
        // there.
        return intent.setAction(name() + "/" + argument.hashCode())
                .putExtra(ROUTE, name())
                .putExtra(ARGUMENT, argument);
    }
}
