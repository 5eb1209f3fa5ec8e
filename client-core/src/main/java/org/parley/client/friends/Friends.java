package org.parley.client.friends;

import java.util.List;
import java.util.function.Consumer;
import org.parley.client.account.Subscription;

/** The user's friends, the same on all their devices. Methods that change something talk to the servers and block. */
public interface Friends {
    /** By the entries fetched so far: requests to answer first, then by name. */
    List<Friend> list();

    /** Asks the servers who is online and whether anyone's keys have changed, and returns the list. */
    List<Friend> check();

    /** Asks someone, or accepts if they have asked already. */
    Friend add(String email);

    /** Accepts a request or, after a key change, the new keys. */
    Friend accept(String email);

    /** Ends a friendship, turns a request down or takes one back, or lifts a block. Chat history stays. */
    void remove(String email);

    /** Hides someone's requests and chat lines, and whatever they start that this user has not taken part in. They are not told. */
    void block(String email);

    /** Sixty digits that are the same on both people's devices unless someone is between them. */
    String safetyNumber(String email);

    /** Records that the safety number, as the other person has read it out, matches. Refused if it does not. */
    void verify(String email, String safetyNumber);

    /** Tells of changes, on the thread that learns of them. The listener must not block. */
    Subscription watch(Consumer<List<Friend>> listener);
}
