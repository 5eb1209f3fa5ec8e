package org.parley.client.chat;

import java.util.List;
import java.util.function.Consumer;
import org.parley.client.account.Subscription;

/** The user's conversations. A group's or meeting's id may be cut to its first few characters. */
public interface Chats {
    /** By the entries fetched so far, the most recently active first. */
    List<Chat> list();

    Chat get(String id);

    /** All lines in order, unsent ones last. */
    List<ChatLine> history(String id);

    /** Sends a line, and tells whether it has reached the relay. If not, it is kept and sent later. */
    boolean send(String id, String text);

    /** Marks all lines fetched so far as read, on this device. */
    void markRead(String id);

    /** Starts a group with registered people. Only its starter can add and remove members. */
    Chat startGroup(String title, List<String> emails);

    /** Adds someone to a group. They can read its history. */
    Chat add(String id, String email);

    /** Removes someone from a group. What follows is under a key that they never get. */
    Chat remove(String id, String email);

    /** Leaves a group. */
    void leave(String id);

    /** Tells of each chat that has changed, on the thread that learns of it. */
    Subscription watch(Consumer<Chat> listener);
}
