package org.parley.client.account;

/** Closing this ends a listener's notifications. */
public interface Subscription extends AutoCloseable {
    @Override
    void close();
}
