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
import org.parley.app.spi.AppModel;
import org.parley.app.spi.Notifications;
import org.parley.app.spi.Words;

/** Shows the news as notifications, and takes back those that the user has dealt with. A locked screen shows none. */
public final class Notifier {
    /** To be asked for from Android 13 on. */
    public static final String PERMISSION = "android.permission.POST_NOTIFICATIONS";

    private static final String KEPT_AS = "news/1";

    private final Context context;
    private final Notifications news;

    public Notifier(Context context, AppModel model) {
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

    public static void clear(Context context) {
        manager(context).cancelAll();
    }

    /** The user has opened what the notification is about. */
    public static void seen(Context context, Notifications.Subject subject, String id) {
        manager(context).cancel(tag(subject, id), 0);
    }

    /** Without {@code aloud}, the user is looking at the app and needs no notification. */
    public void update(boolean aloud) {
        List<String> before = news.told();
        List<Notifications.Item> fresh = news.update();
        if (!news.told().equals(before)) {
            Set<String> current = news.current().stream()
                    .map(item -> tag(item.subject(), item.id()))
                    .collect(toSet());
            Stream.of(manager(context).getActiveNotifications())
                    .filter(shown -> shown.getId() == 0 && !current.contains(shown.getTag()))
                    .forEach(shown -> manager(context).cancel(shown.getTag(), 0));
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
        };
        // "Private" would still show the title wherever the phone is set to show all content, as it is at first.
        manager(context)
                .notify(
                        tag(item.subject(), item.id()),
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
                                        0,
                                        route.intent(context, item.id()),
                                        PendingIntent.FLAG_IMMUTABLE | PendingIntent.FLAG_UPDATE_CURRENT))
                                .build());
    }

    private static String tag(Notifications.Subject subject, String id) {
        return subject + "/" + id;
    }

    private static NotificationManager manager(Context context) {
        return context.getSystemService(NotificationManager.class);
    }
}
