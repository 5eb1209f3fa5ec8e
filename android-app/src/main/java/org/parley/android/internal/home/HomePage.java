package org.parley.android.internal.home;

import static android.view.ViewGroup.LayoutParams.WRAP_CONTENT;
import static java.util.stream.Collectors.toList;
import static org.parley.app.spi.Words.tr;

import android.content.Context;
import android.content.Intent;
import android.provider.Settings;
import android.util.TypedValue;
import android.view.Gravity;
import android.view.View;
import android.widget.LinearLayout;
import android.widget.TextView;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.parley.android.internal.R;
import org.parley.android.internal.kit.PageLayout;
import org.parley.android.internal.kit.TextStyle;
import org.parley.android.internal.kit.ViewColumn;
import org.parley.android.internal.kit.Views;
import org.parley.android.internal.page.Page;
import org.parley.android.internal.page.PageContext;
import org.parley.android.internal.platform.Notifier;
import org.parley.android.internal.platform.Route;
import org.parley.android.internal.platform.TurnScheduler;
import org.parley.app.spi.AppAccounts;
import org.parley.app.spi.AppModel;
import org.parley.app.spi.RunFeed;
import org.parley.app.spi.RunPresenter;
import org.parley.app.spi.Words;
import org.parley.client.account.Account;
import org.parley.client.account.Contact;
import org.parley.client.account.MailStatus;

/** Meetings, friends, chats and settings, behind a bar of tabs. */
public final class HomePage implements Page {
    private enum Tab {
        MEETINGS(R.drawable.meetings),
        FRIENDS(R.drawable.friends),
        CHATS(R.drawable.chats),
        SETTINGS(R.drawable.settings);

        private final int icon;

        Tab(int icon) {
            this.icon = icon;
        }
    }

    private static final String TAB = "tab";

    private final PageContext stage;
    private final AppModel model;
    private final HomeLists lists;

    public HomePage(PageContext stage) {
        this.stage = stage;
        model = stage.model();
        lists = new HomeLists(stage, model);
        if (tab() == Tab.SETTINGS) {
            model.lookAtAccount();
        }
    }

    @Override
    public void render(PageLayout frame) {
        frame.heading(Words.of("tab", tab()));
        servers(frame);
        warn(frame);
        switch (tab()) {
            case MEETINGS -> {
                frame.body.note(
                        R.color.warning_tint,
                        model.runs().all().stream()
                                .filter(RunFeed::needsMe)
                                .map(run -> tr("phone.run", new RunPresenter(run).title()))
                                .collect(Collectors.joining("\n\n")));
                lists.meetings(frame);
                SetupPrompts.backup(stage, frame);
            }
            case FRIENDS -> lists.friends(frame);
            case CHATS -> lists.chats(frame);
            case SETTINGS -> settings(frame);
        }
        frame.navigation(List.of(tab(), Stream.of(Tab.values()).map(this::due).collect(toList())), () -> {
            View tabs = frame.ui.grid(
                    Tab.values().length,
                    0,
                    Stream.of(Tab.values()).map(tab -> button(frame.ui, tab)).collect(toList()));
            tabs.setBackgroundResource(R.color.card);
            return tabs;
        });
    }

    @Override
    public boolean back() {
        boolean elsewhere = tab() != Tab.MEETINGS;
        stage.state().remove(TAB);
        return elsewhere;
    }

    /** Which server this is and what waits on the others, for a user who has several. */
    private void servers(PageLayout frame) {
        AppAccounts accounts = stage.app().accounts();
        if (accounts.all().size() > 1) {
            frame.body.text(TextStyle.SECTION, accounts.label(model));
        }
        for (AppModel other : accounts.all()) {
            if (!other.equals(model)) {
                frame.body.setting(
                        tr("servers.switch", accounts.label(other)),
                        other.pending() == 0 ? "" : tr("phone.due", other.pending()),
                        () -> stage.switchTo(other));
            }
        }
        // The mail app may have been in front for long enough that Android has dropped the page for the code.
        stage.app()
                .applicant()
                .ifPresent(who -> frame.body.tonal(tr("code.title"), () -> stage.open(Route.ADD_SERVER, "")));
        frame.body.note(R.color.warning_tint, accounts.warning());
    }

    private void warn(PageLayout frame) {
        Views ui = frame.ui;
        if (model.isRevoked()) {
            frame.body.put(
                    "revoked",
                    () -> ui.card(
                            R.color.warning_tint,
                            ui.text(TextStyle.HEADING, tr("revoked")),
                            ui.text(TextStyle.BODY, tr("revoked.text")),
                            ui.primary(tr("afresh"), this::startAfresh)));
        } else {
            frame.body.note(
                    R.color.warning_tint, model.trouble().map(Words::trouble).orElse(""));
        }
    }

    private void startAfresh() {
        stage.confirm("afresh", "", () -> stage.run(stage.app().deleteAccount(model), done -> stage.restart()));
    }

    private Tab tab() {
        return Tab.valueOf(stage.state().getString(TAB, Tab.MEETINGS.name()));
    }

    /** How many things wait for the user behind the tab. */
    private long due(Tab tab) {
        return switch (tab) {
            case MEETINGS -> model.meetings().stream().filter(AppModel::needsMe).count();
            case FRIENDS -> model.friends().stream().filter(AppModel::needsMe).count();
            case CHATS ->
                model.chats().stream().filter(chat -> chat.unread() > 0).count();
            case SETTINGS -> 0;
        };
    }

    private View button(Views ui, Tab tab) {
        boolean current = tab == tab();
        TextView pill = ui.padded(ui.styled(new TextView(ui.context()), TextStyle.DUE), 14, 3);
        pill.setText(due(tab) == 0 ? "" : " " + due(tab));
        pill.setCompoundDrawablesRelativeWithIntrinsicBounds(
                ui.drawable(tab.icon, current ? R.color.accent : R.color.muted), null, null, null);
        pill.setGravity(Gravity.CENTER);
        pill.setBackground(ui.shape(current ? R.color.tonal : R.color.card, 16));
        pill.setLayoutParams(new LinearLayout.LayoutParams(WRAP_CONTENT, WRAP_CONTENT));
        TextView label = ui.text(current ? TextStyle.DUE : TextStyle.MUTED, Words.of("tab", tab));
        // Four labels share the width, whatever size the user has chosen for text.
        pill.setTextSize(TypedValue.COMPLEX_UNIT_DIP, 14);
        label.setTextSize(TypedValue.COMPLEX_UNIT_DIP, ui.hasLargeFont() ? 13 : 12);
        label.setTextAlignment(View.TEXT_ALIGNMENT_CENTER);
        LinearLayout button = ui.padded(ui.column(2, pill, label), 0, 10);
        button.setGravity(Gravity.CENTER);
        button.setSelected(current);
        button.setContentDescription(label.getText() + (due(tab) == 0 ? "" : ", " + tr("phone.due", due(tab))));
        button.setBackground(ui.rippling(ui.shape(R.color.card, 0), 0));
        button.setOnClickListener(view -> {
            stage.state().putString(TAB, tab.name());
            if (tab == Tab.FRIENDS) {
                model.lookAtFriends();
            } else if (tab == Tab.SETTINGS) {
                model.lookAtAccount();
            }
            stage.turn();
        });
        return button;
    }

    private void settings(PageLayout frame) {
        Views ui = frame.ui;
        ViewColumn body = frame.body;
        Context context = stage.app();
        Contact me = model.me();
        body.put(
                "me",
                List.of(me, model.server()),
                () -> ui.padded(
                        ui.line(
                                14,
                                1,
                                ui.avatar(me.name()),
                                ui.caption(
                                        me.name(),
                                        TextStyle.MUTED,
                                        tr("settings.account", Words.address(me), model.server()))),
                        4,
                        4));
        body.note(
                R.color.warning_tint,
                model.unreadable().isEmpty() ? "" : tr("unreadable") + "\n" + String.join("\n", model.unreadable()));
        body.text(TextStyle.SECTION, tr("phone.settings"));
        boolean exempt = TurnScheduler.areExempt(context);
        body.setting(
                tr("phone.background"),
                tr(exempt ? "phone.background.on" : "phone.background.off"),
                () -> stage.launch(
                        exempt
                                ? new Intent(Settings.ACTION_IGNORE_BATTERY_OPTIMIZATION_SETTINGS)
                                : TurnScheduler.exemption(context)));
        body.setting(
                tr("phone.notifications"),
                tr(Notifier.isAllowed(context) ? "phone.notifications.on" : "phone.notifications.off"),
                () -> stage.launch(Notifier.settings(context)));
        body.text(TextStyle.SECTION, tr("phone.account"));
        body.setting(tr("rename"), "", () -> stage.open(Route.RENAME, ""));
        mail(body);
        body.setting(tr("backup"), tr("phone.backup.hint"), () -> stage.open(Route.BACKUP, ""));
        body.setting(tr("personal"), "", () -> stage.open(Route.PERSONAL_LINK, ""));
        body.setting(tr("servers.add"), "", () -> stage.open(Route.ADD_SERVER, ""));
        body.setting(tr("moved"), "", () -> stage.open(Route.MOVED, ""));
        body.setting(tr("delete"), "", () -> stage.open(Route.DELETE, ""));
    }

    private void mail(ViewColumn body) {
        MailStatus status = model.mail().orElse(MailStatus.NOT_OFFERED);
        if (status == MailStatus.UNCONFIRMED) {
            body.setting(
                    tr("confirm"),
                    tr("confirm.hint"),
                    () -> stage.run(model.changeAccount(Account::requestCode), sent -> {
                        if (!model.me().confirmed()) {
                            stage.open(Route.CONFIRM, "");
                        }
                    }));
        } else if (status != MailStatus.NOT_OFFERED) {
            body.check(
                    "settings.mail",
                    status == MailStatus.ON,
                    wanted -> stage.run(model.changeAccount(account -> account.wantMail(wanted))));
        }
    }

    @Override
    public void permitted(String permission, boolean granted) {
        SetupPrompts.answered(stage, granted);
    }
}
