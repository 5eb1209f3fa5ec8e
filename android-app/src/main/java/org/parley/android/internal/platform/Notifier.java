package org.parley.android.internal.platform;

import static java.util.stream.Collectors.toSet;

import android.app.Notification;
import android.app.NotificationChannel;
import android.app.NotificationManager;
import android.app.PendingIntent;
import android.content.Context;
import android.content.Intent;
import android.content.pm.PackageManager;
import android.os.Build;
import android.provider.Settings;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.parley.android.internal.R;
import org.parley.app.spi.AppAccounts;
import org.parley.app.spi.AppModel;
import org.parley.app.spi.Notifications;
import org.parley.app.spi.Words;

/** Shows the news as notifications, and takes back those that the user has dealt with. A locked screen shows none. */
public final class Notifier {
    /** To be asked for from Android 13 on. */
    public static final String PERMISSION = "android.permission.POST_NOTIFICATIONS";

    private static final String KEPT_AS = "news/1";

    private final Context context;
    private final String account;
    private final Notifications news;

    /** {@code account} is the model's {@linkplain AppAccounts#nameOf name}. */
    public Notifier(Context context, AppModel model, String account) {
        this.account = account;
        this.context = context;
        news = new Notifications(model, model.unsent().recall(KEPT_AS));
        model.unsent().follow(KEPT_AS, news::told);
        for (Notifications.Subject subject : Notifications.Subject.values()) {
            manager(context)
                    .createNotificationChannel(new NotificationChannel(
                            subject.name(),
                            Words.of("phone.channel", subject),
                            NotificationManager.IMPORTANCE_DEFAULT));
        }
    }

    public static boolean isAllowed(Context context) {
        return manager(context).areNotificationsEnabled();
    }

    /** Whether the system's own question has yet to be put, or can be put again. */
    public static boolean needsPermission(Context context) {
        return Build.VERSION.SDK_INT >= Build.VERSION_CODES.TIRAMISU
                && context.checkSelfPermission(PERMISSION) != PackageManager.PERMISSION_GRANTED;
    }

    public static Intent settings(Context context) {
        return new Intent(Settings.ACTION_APP_NOTIFICATION_SETTINGS)
                .putExtra(Settings.EXTRA_APP_PACKAGE, context.getPackageName());
    }

    /** Takes back all of that account's notifications. */
    public static void clear(Context context, String account) {
        cancelAllBut(context, account, Set.of());
    }

    /** The user has opened what the notification is about, in the account that is shown. */
    public static void seen(Context context, Notifications.Subject subject, String id) {
        AppAccounts accounts = AppProcess.of(context).accounts();
        accounts.shown()
                .flatMap(accounts::nameOf)
                .ifPresent(account -> manager(context).cancel(tag(account, subject, id), 0));
    }

    /** Without {@code aloud}, the user is looking at the app and needs no notification. */
    public void update(boolean aloud) {
        List<String> before = news.told();
        List<Notifications.Item> fresh = news.update();
        if (!news.told().equals(before)) {
            cancelAllBut(
                    context,
                    account,
                    news.current().stream()
                            .map(item -> tag(account, item.subject(), item.id()))
                            .collect(toSet()));
        }
        if (aloud) {
            fresh.forEach(this::post);
        }
    }

    private void post(Notifications.Item item) {
        Route route = switch (item.subject()) {
            case MEETING -> Route.MEETING;
            case FRIEND -> Route.FRIEND;
            case CHAT -> Route.CHAT;
            case ACCOUNT, RUN -> Route.NOTICE;
        };
        // "Private" would still show the title wherever the phone is set to show all content, as it is at first.
        manager(context)
                .notify(
                        tag(account, item.subject(), item.id()),
                        0,
                        new Notification.Builder(context, item.subject().name())
                                .setVisibility(Notification.VISIBILITY_SECRET)
                                .setSmallIcon(R.drawable.meetings)
                                .setColor(context.getColor(R.color.brand))
                                .setContentTitle(item.title())
                                .setContentText(item.text())
                                .setAutoCancel(true)
                                .setContentIntent(PendingIntent.getActivity(
                                        context,
                                        account.hashCode(),
                                        route.intent(context, item.id()).putExtra(Route.ACCOUNT, account),
                                        PendingIntent.FLAG_IMMUTABLE | PendingIntent.FLAG_UPDATE_CURRENT))
                                .build());
    }

    private static void cancelAllBut(Context context, String account, Set<String> kept) {
        Stream.of(manager(context).getActiveNotifications())
                .filter(shown -> shown.getId() == 0 && !kept.contains(shown.getTag()))
                .filter(shown -> String.valueOf(shown.getTag()).startsWith(account + "/"))
                .forEach(shown -> manager(context).cancel(shown.getTag(), 0));
    }

    private static String tag(String account, Notifications.Subject subject, String id) {
        return account + "/" + subject + "/" + id;
    }

    private static NotificationManager manager(Context context) {
        return context.getSystemService(NotificationManager.class);
    }
}
