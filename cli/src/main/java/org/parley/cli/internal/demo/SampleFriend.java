package org.parley.cli.internal.demo;

import java.io.UncheckedIOException;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.Predicate;
import org.parley.api.BadInputException;
import org.parley.client.Client;
import org.parley.client.chat.Chat;
import org.parley.client.friends.Friend;
import org.parley.client.meeting.Answer;
import org.parley.client.meeting.Meeting;
import org.parley.client.meeting.MeetingAction;
import org.parley.client.meeting.Rule;
import org.parley.client.meeting.Slot;
import org.parley.wire.Refusal;

/** A stand-in for a person in {@code parley demo --gui} or {@code --web}: accepts requests, answers at random, agrees and replies. */
public final class SampleFriend {
    private static final String REPLY = "I am a sample friend. Invite me to a meeting, and I will answer by myself.";

    private final Client client;
    private final Predicate<Meeting> closes;
    private final SecureRandom random = new SecureRandom();
    private final Semaphore news = new Semaphore(0);

    private SampleFriend(Client client, Predicate<Meeting> closes) {
        this.closes = closes;
        this.client = client;
    }

    /** Has the client behave like one for as long as it is open. */
    public static void animate(Client client) {
        animate(client, meeting -> false);
    }

    /** The same, for an organiser who closes a meeting as soon as it {@code closes}. */
    static void animate(Client client, Predicate<Meeting> closes) {
        SampleFriend friend = new SampleFriend(client, closes);
        client.meetings().watch(meeting -> friend.news.release());
        client.friends().watch(friends -> friend.news.release());
        client.chats().watch(chat -> friend.news.release());
        client.stayOnline(trouble -> {});
        Thread thread = new Thread(friend::live, "parley-sample-friend");
        thread.setDaemon(true);
        thread.start();
    }

    private void live() {
        while (true) {
            news.acquireUninterruptibly();
            news.drainPermits();
            try {
                react();
            } catch (BadInputException e) {
                // The meeting has moved on meanwhile, and that news is on its way.
            } catch (Refusal | UncheckedIOException e) {
                return;
            }
        }
    }

    private void react() {
        client.friends().list().stream()
                .filter(friend -> friend.status() == Friend.Status.ASKS)
                .forEach(friend -> client.friends().accept(friend.contact().email()));
        for (Meeting meeting : client.meetings().list()) {
            switch (meeting.task()) {
                case ANSWER -> answer(meeting);
                case AGREE -> client.meetings().agree(meeting.id());
                case PICK ->
                    client.meetings().pick(meeting.id(), meeting.winners().get(0));
                default -> {
                    if (meeting.actions().contains(MeetingAction.CLOSE) && closes.test(meeting)) {
                        client.meetings().close(meeting.id());
                    }
                }
            }
        }
        for (Chat chat : client.chats().list()) {
            if (chat.kind() == Chat.Kind.FRIEND && chat.unread() > 0 && chat.writable()) {
                client.chats().markRead(chat.id());
                client.chats().send(chat.id(), REPLY);
            }
        }
    }

    /** As a guest where it can be one. */
    private void answer(Meeting meeting) {
        Answer answer = randomAnswer(meeting);
        meeting.keyChoice()
                .ifPresentOrElse(
                        choice -> client.meetings().answerAsGuest(meeting.id(), answer, choice.keyholders()),
                        () -> client.meetings().answer(meeting.id(), answer));
    }

    /** Where one "no" rules a slot out, it is free for five in six, so that most meetings find a time. */
    private Answer randomAnswer(Meeting meeting) {
        List<Slot> slots = meeting.slots();
        List<Slot> order = new ArrayList<>(slots);
        Collections.shuffle(order, random);
        if (meeting.method().rule() == Rule.AVAILABILITY) {
            int yeses = (slots.size() + 1) / 2;
            return Answer.availability(slots, order.subList(0, yeses), order.subList(yeses, yeses + slots.size() / 4));
        }
        return new Answer(
                slots,
                order.stream()
                        .limit(slots.size() - slots.size() / 6)
                        .map(List::of)
                        .toList());
    }
}
