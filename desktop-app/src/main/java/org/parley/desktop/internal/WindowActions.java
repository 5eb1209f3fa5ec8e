package org.parley.desktop.internal;

/** What one account's screens ask of the window, which holds all accounts. */
interface WindowActions {
    /** Shows the account that is now the chosen one, or the welcome if none is left. */
    void showAccount();

    /** Asks before it joins by the link, with whichever account that is for. The link may be empty. */
    void join(String link);

    /** Asks the user to register on a further server. The link may be empty. */
    void addServer(String link);

    void quit();
}
