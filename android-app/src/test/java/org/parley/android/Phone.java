package org.parley.android;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.robolectric.Shadows.shadowOf;

import android.app.Activity;
import android.app.AlertDialog;
import android.app.Application;
import android.app.Notification;
import android.app.NotificationManager;
import android.app.job.JobInfo;
import android.app.job.JobParameters;
import android.app.job.JobScheduler;
import android.content.DialogInterface;
import android.content.Intent;
import android.content.pm.PackageManager;
import android.content.pm.ResolveInfo;
import android.net.Uri;
import android.os.Bundle;
import android.os.Looper;
import android.os.Parcel;
import android.view.View;
import android.view.ViewGroup;
import android.widget.EditText;
import android.widget.ListView;
import android.widget.ProgressBar;
import android.widget.TextView;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.parley.android.internal.TurnService;
import org.parley.android.internal.platform.AppProcess;
import org.parley.app.spi.AppModel;
import org.robolectric.Robolectric;
import org.robolectric.RuntimeEnvironment;
import org.robolectric.android.controller.ActivityController;
import org.robolectric.shadows.ShadowAlertDialog;
import org.robolectric.shadows.ShadowDialog;
import org.robolectric.util.ReflectionHelpers;

/** What Android and a user's finger do to the app: a stack of real activities, jobs, and the end of the process. */
final class Phone implements AutoCloseable {
    static final Duration PATIENCE = Duration.ofSeconds(60);

    final Application application = RuntimeEnvironment.getApplication();

    private final Deque<ActivityController<? extends Activity>> stack = new ArrayDeque<>();
    private final Deque<Intent> toOtherApps = new ArrayDeque<>();

    AppProcess app() {
        return AppProcess.of(application);
    }

    Activity top() {
        return stack.getLast().get();
    }

    void launch() {
        open(application.getPackageManager().getLaunchIntentForPackage(application.getPackageName()));
    }

    /** Starts whichever of the app's activities the manifest has for the intent. */
    void open(Intent intent) {
        application.startActivity(intent.addFlags(Intent.FLAG_ACTIVITY_NEW_TASK));
        settle();
    }

    /** What the app has last asked of another app. */
    Intent handedOver() {
        eventually(() -> assertThat(toOtherApps).isNotEmpty());
        return toOtherApps.removeLast();
    }

    /** The text that the app has offered to other apps. */
    @SuppressWarnings("deprecation") // Its successor needs Android 13.
    String shared() {
        return handedOver().<Intent>getParcelableExtra(Intent.EXTRA_INTENT).getStringExtra(Intent.EXTRA_TEXT);
    }

    void pickFile(Uri file) {
        shadowOf(top()).receiveResult(handedOver(), Activity.RESULT_OK, new Intent().setData(file));
        settle();
    }

    /** Answers the question that the app has put. */
    void permit(String permission, boolean granted) {
        assertThat(shadowOf(top()).getLastRequestedPermission().requestedPermissions)
                .containsExactly(permission);
        if (granted) {
            shadowOf(application).grantPermissions(permission);
        }
        top().onRequestPermissionsResult(1, new String[] {permission}, new int[] {
            granted ? PackageManager.PERMISSION_GRANTED : PackageManager.PERMISSION_DENIED
        });
        settle();
    }

    void eventually(Runnable assertion) {
        await().pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(20))
                .atMost(PATIENCE)
                .untilAsserted(() -> {
                    settle();
                    assertion.run();
                });
    }

    void shows(String text) {
        eventually(() -> assertThat(texts()).contains(text));
    }

    String texts() {
        return views().map(Phone::wordsOf).filter(words -> !words.isEmpty()).collect(joining("\n"));
    }

    /** Taps what starts with those words, once the page is at rest. */
    void tap(String words) {
        find(words).performClick();
        settle();
    }

    View find(String words) {
        eventually(() -> assertThat(target(words).isPresent() && !isBusy())
                .as("%s in:%n%s", words, texts())
                .isTrue());
        return target(words).orElseThrow();
    }

    void type(String label, String text) {
        eventually(
                () -> assertThat(field(label)).as("%s in:%n%s", label, texts()).isPresent());
        field(label).orElseThrow().setText(text);
    }

    /** Picks from the list that is open. */
    void choose(String option) {
        ListView list = ShadowAlertDialog.getLatestAlertDialog().getListView();
        int index = IntStream.range(0, list.getCount())
                .filter(each -> list.getItemAtPosition(each).toString().startsWith(option))
                .findFirst()
                .orElseThrow();
        list.performItemClick(list, index, index);
        settle();
    }

    void confirm() {
        Inspector.portray(
                ShadowDialog.getLatestDialog().getWindow().getDecorView(),
                "dialog" + ShadowDialog.getShownDialogs().size());
        ((AlertDialog) ShadowDialog.getLatestDialog())
                .getButton(DialogInterface.BUTTON_POSITIVE)
                .performClick();
        settle();
    }

    @SuppressWarnings("deprecation")
    void back() {
        top().onBackPressed();
        settle();
    }

    /** Turns or restyles the phone, which makes the activity anew. */
    void configure(String qualifiers, float fontScale) {
        RuntimeEnvironment.setQualifiers(qualifiers);
        RuntimeEnvironment.setFontScale(fontScale);
        shadowOf(stack.getLast().recreate().get()).setIsTaskRoot(stack.size() == 1);
        settle();
    }

    /** The user swipes the app away. */
    void leave() {
        stack.getLast().pause().stop();
        stack.forEach(ActivityController::destroy);
        stack.clear();
    }

    /** The user goes to another app, Android ends the process, and the user comes back. */
    void dieAndReturn() {
        stack.getLast().pause().stop();
        List<Runnable> revivals = new ArrayList<>();
        for (ActivityController<? extends Activity> activity : stack) {
            Bundle saved = new Bundle();
            activity.saveInstanceState(saved).destroy();
            Parcel parcel = Parcel.obtain();
            parcel.writeBundle(saved);
            parcel.setDataPosition(0);
            revivals.add(() -> push(
                    activity.get().getClass(),
                    activity.get().getIntent(),
                    parcel.readBundle(getClass().getClassLoader())));
        }
        stack.clear();
        die();
        revivals.forEach(Runnable::run);
        settle();
    }

    /** Ends the process, and starts another with nothing but the files. */
    void die() {
        app().models().forEach(AppModel::close);
        application.onCreate();
    }

    /** Runs the job that the app has asked for on leaving, and tells whether it wants another run. */
    boolean runJob() {
        TurnService service = Robolectric.setupService(TurnService.class);
        assertThat(service.onStartJob(job())).isTrue();
        eventually(() -> assertThat(shadowOf(service).getIsJobFinished()).isTrue());
        return shadowOf(service).getIsRescheduleNeeded();
    }

    JobParameters job() {
        JobInfo scheduled = application.getSystemService(JobScheduler.class).getAllPendingJobs().stream()
                .filter(job -> !job.isPeriodic())
                .findFirst()
                .orElseThrow();
        assertThat(scheduled.getService().getClassName()).isEqualTo(TurnService.class.getName());
        // Only the system makes these. An empty parcel reads as zeros and nulls.
        JobParameters parameters = JobParameters.CREATOR.createFromParcel(Parcel.obtain());
        ReflectionHelpers.setField(parameters, "jobId", scheduled.getId());
        return parameters;
    }

    List<Notification> notifications() {
        return shadowOf(application.getSystemService(NotificationManager.class)).getAllNotifications();
    }

    /** All that is visible on the top screen. */
    Stream<View> views() {
        return within(top().getWindow().getDecorView());
    }

    static Stream<View> within(View view) {
        if (view.getVisibility() != View.VISIBLE) {
            return Stream.empty();
        }
        return view instanceof ViewGroup group
                ? Stream.concat(
                        Stream.of(view),
                        IntStream.range(0, group.getChildCount())
                                .mapToObj(group::getChildAt)
                                .flatMap(Phone::within))
                : Stream.of(view);
    }

    static String wordsOf(View view) {
        return Objects.toString(
                view.getContentDescription(),
                view instanceof TextView text ? text.getText().toString() : "");
    }

    @Override
    public void close() {
        if (!stack.isEmpty()) {
            leave();
        }
        app().models().forEach(AppModel::close);
    }

    private boolean isBusy() {
        return views().anyMatch(view -> view instanceof ProgressBar && view.getTag() == null);
    }

    private Optional<View> target(String words) {
        return views().filter(view -> view.hasOnClickListeners()
                        && view.isEnabled()
                        && within(view).anyMatch(part -> wordsOf(part).startsWith(words)))
                .findFirst();
    }

    private Optional<EditText> field(String label) {
        return views().filter(EditText.class::isInstance)
                .map(EditText.class::cast)
                .filter(box -> label.equals(Objects.toString(box.getHint(), ""))
                        || views().anyMatch(view -> view.getLabelFor() > 0
                                && view.getLabelFor() == box.getId()
                                && wordsOf(view).equals(label)))
                .findFirst();
    }

    /** Runs what is due on the main thread, then starts and ends activities as the app has asked. */
    private void settle() {
        shadowOf(Looper.getMainLooper()).idleFor(Duration.ofMillis(20));
        Deque<Intent> asked = new ArrayDeque<>();
        for (Intent intent; (intent = shadowOf(application).getNextStartedActivity()) != null; ) {
            asked.addFirst(intent);
        }
        boolean changed = !asked.isEmpty();
        asked.forEach(this::start);
        for (ActivityController<? extends Activity> ended : List.copyOf(stack)) {
            if (ended.get().isFinishing()) {
                end(ended);
                changed = true;
            }
        }
        if (changed) {
            settle();
        }
    }

    private void start(Intent intent) {
        ResolveInfo found = application.getPackageManager().resolveActivity(intent, 0);
        if (found == null || !found.activityInfo.name.startsWith("org.parley.")) {
            toOtherApps.add(intent);
            return;
        }
        if ((intent.getFlags() & Intent.FLAG_ACTIVITY_CLEAR_TASK) != 0) {
            stack.forEach(each -> each.get().finish());
        }
        push(
                ReflectionHelpers.loadClass(getClass().getClassLoader(), found.activityInfo.name)
                        .asSubclass(Activity.class),
                intent,
                null);
    }

    private void push(Class<? extends Activity> type, Intent intent, Bundle saved) {
        Optional<ActivityController<? extends Activity>> below = Optional.ofNullable(stack.peekLast());
        ActivityController<? extends Activity> next = Robolectric.buildActivity(type, intent);
        shadowOf(next.get())
                .setIsTaskRoot(stack.stream().allMatch(each -> each.get().isFinishing()));
        if (next.create(saved).get().isFinishing()) {
            next.destroy();
            return;
        }
        below.ifPresent(ActivityController::pause);
        stack.add(next.start().postCreate(saved).resume().visible());
        below.ifPresent(ActivityController::stop);
    }

    private void end(ActivityController<? extends Activity> ended) {
        boolean wasTop = ended.equals(stack.getLast());
        stack.remove(ended);
        if (wasTop) {
            ended.pause();
            Optional.ofNullable(stack.peekLast())
                    .ifPresent(below -> below.restart().resume());
            ended.stop();
        }
        ended.destroy();
    }
}
