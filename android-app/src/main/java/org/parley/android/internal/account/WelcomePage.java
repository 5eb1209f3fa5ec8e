package org.parley.android.internal.account;

import static org.parley.app.spi.Words.tr;

import android.content.Intent;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.parley.android.internal.kit.PageLayout;
import org.parley.android.internal.kit.TextStyle;
import org.parley.android.internal.page.Page;
import org.parley.android.internal.page.PageContext;
import org.parley.android.internal.page.TextField;
import org.parley.android.internal.platform.AppProcess;
import org.parley.android.internal.platform.PendingRegistration;
import org.parley.android.internal.platform.Route;
import org.parley.api.BadInputException;
import org.parley.app.spi.AppAccounts;
import org.parley.app.spi.UiJob;
import org.parley.app.spi.Words;
import org.parley.client.account.CodeNeededException;
import org.parley.client.account.Contact;
import org.parley.client.meeting.Invitee;
import org.parley.wire.Refusal;

/** Registering, at the first start or on a further server, with a code by mail if the server wants one. */
public final class WelcomePage implements Page {
    private final PageContext stage;
    private final TextField link;
    private final TextField name;
    private final TextField email;
    private final TextField code;
    private final boolean further;
    private final String given;
    private String server = "";

    public WelcomePage(PageContext stage, String given) {
        this.stage = stage;
        link = new TextField(stage, "welcome.link", TextField.Kind.LINK)
                .explained()
                .startingWith(given);
        name = new TextField(stage, "welcome.name", TextField.Kind.NAME);
        email = new TextField(stage, "welcome.email", TextField.Kind.EMAIL).explained();
        code = new TextField(stage, "code", TextField.Kind.CODE);
        this.given = given;
        further = stage.app().phase() == AppProcess.Phase.READY;
        if (further) {
            name.startingWith(stage.model().me().name());
            email.startingWith(stage.model().me().email());
        }
        if (further && !given.isEmpty()) {
            stage.app()
                    .accounts()
                    .serverOf(given)
                    .start(
                            address -> {
                                server = tr("servers.new", address);
                                stage.refresh();
                            },
                            link::refuse);
        }
    }

    @Override
    public void render(PageLayout frame) {
        Optional<PendingRegistration> waiting = stage.app().applicant();
        if (waiting.isPresent()) {
            askForCode(frame, waiting.get());
        } else {
            askWho(frame);
        }
    }

    @Override
    public boolean back() {
        Optional<PendingRegistration> waiting = stage.app().applicant();
        waiting.ifPresent(this::reconsider);
        return waiting.isPresent();
    }

    private void askWho(PageLayout frame) {
        if (further) {
            frame.bar(tr("servers.add.title"));
            frame.body.text(TextStyle.HEADING, link.text().equals(given) ? server : "");
        } else {
            frame.heading(tr("welcome.title"));
        }
        frame.body.text(TextStyle.BODY, tr(further ? "servers.add.text" : "welcome.text"));
        List.of(link, name, email).forEach(field -> field.render(frame));
        frame.body.quiet(tr("restore"), () -> stage.open(Route.RESTORE, ""));
        frame.foot.primary(tr("welcome.start"), this::register);
    }

    private void askForCode(PageLayout frame, PendingRegistration who) {
        frame.bar(tr("code.title"));
        frame.body.text(TextStyle.BODY, tr("phone.code", who.email()));
        code.render(frame);
        frame.body.quiet(tr("phone.code.again"), () -> reconsider(who));
        frame.foot.primary(tr("code.do"), () -> confirm(who));
    }

    /** The form may be a new one, if the app was closed for the mail's sake. */
    private void reconsider(PendingRegistration who) {
        if (link.text().isEmpty()) {
            link.set(who.link());
        }
        name.set(who.name());
        email.set(who.email());
        code.set("");
        stage.run(stage.app().remember(Optional.empty()), done -> stage.turn());
    }

    private void confirm(PendingRegistration who) {
        if (code.isFilled()) {
            stage.run(signUp(who, Optional.of(code.text())), this::enter, code::refuse);
        }
    }

    private void register() {
        stage.forgive();
        if (AppAccounts.isPersonalLink(link.text())) {
            String personal = link.text();
            link.set("");
            stage.open(Route.USE_PERSONAL_LINK, personal);
        } else if (link.isFilled()
                && passes(link, AppAccounts::refuseRunLink)
                && name.isFilled()
                && email.isFilled()
                && passes(name, Contact::checkName)
                && passes(email, typed -> new Invitee(typed, Invitee.Need.BY_RULE))) {
            PendingRegistration who = new PendingRegistration(
                    link.text(), name.text().trim(), email.text().trim());
            stage.run(signUp(who, Optional.empty()), this::enter, failure -> notYet(who, failure));
        }
    }

    private UiJob<Optional<RuntimeException>> signUp(PendingRegistration who, Optional<String> typed) {
        return stage.app().signIn(stage.app().accounts().register(who.link(), who.name(), who.email(), typed));
    }

    private void notYet(PendingRegistration who, RuntimeException failure) {
        if (failure instanceof CodeNeededException) {
            stage.run(stage.app().remember(Optional.of(who)), done -> stage.turn());
        } else {
            boolean taken = failure.getCause() instanceof Refusal refusal && refusal.code() == Refusal.Code.TAKEN;
            (taken ? email : link).refuse(failure);
        }
    }

    private static boolean passes(TextField field, Consumer<String> check) {
        try {
            check.accept(field.text());
            return true;
        } catch (BadInputException e) {
            field.refuse(e);
            return false;
        }
    }

    /** An invitation leads straight to its meeting, unless that has turned the user away. */
    private void enter(Optional<RuntimeException> unjoined) {
        unjoined.ifPresent(failure -> stage.toast(tr("welcome.unjoined") + ". " + Words.explain(failure)));
        stage.restart(stage.app().model().orElseThrow(IllegalStateException::new).meetings().stream()
                .limit(1)
                .map(meeting -> Route.MEETING.intent(stage.app(), meeting.id()))
                .toArray(Intent[]::new));
    }
}
