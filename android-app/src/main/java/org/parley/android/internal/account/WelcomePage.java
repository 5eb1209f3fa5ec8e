package org.parley.android.internal.account;

import static org.parley.client.app.Words.tr;

import android.content.Intent;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.parley.android.internal.Page;
import org.parley.android.internal.Route;
import org.parley.android.internal.Stage;
import org.parley.android.internal.kit.Field;
import org.parley.android.internal.kit.Frame;
import org.parley.android.internal.kit.Look;
import org.parley.android.internal.platform.Applicant;
import org.parley.api.BadInputException;
import org.parley.client.Client;
import org.parley.client.account.Contact;
import org.parley.client.app.Words;
import org.parley.client.meeting.Invitee;
import org.parley.wire.Refusal;

/** The first start: registering, with a code by mail if the server wants one. */
public final class WelcomePage implements Page {
    private final Stage stage;
    private final Field link;
    private final Field name;
    private final Field email;

    public WelcomePage(Stage stage, String given) {
        this.stage = stage;
        link = new Field(stage, "welcome.link", Field.Kind.LINK).explained().startingWith(given);
        name = new Field(stage, "welcome.name", Field.Kind.NAME);
        email = new Field(stage, "welcome.email", Field.Kind.EMAIL).explained();
    }

    @Override
    public void render(Frame frame) {
        frame.heading(tr("welcome.title"));
        frame.body.text(Look.BODY, tr("welcome.text"));
        List.of(link, name, email).forEach(field -> field.render(frame));
        frame.body.quiet(tr("restore"), () -> stage.open(Route.RESTORE, ""));
        frame.foot.primary(tr("welcome.start"), this::register);
    }

    private void register() {
        stage.forgive();
        if (link.isFilled()
                && name.isFilled()
                && email.isFilled()
                && passes(name, Contact::checkName)
                && passes(email, typed -> new Invitee(typed, Invitee.Need.BY_RULE))) {
            Applicant who =
                    new Applicant(link.text(), name.text().trim(), email.text().trim());
            stage.run(
                    stage.app()
                            .signIn(settings ->
                                    Optional.of(Client.register(settings, who.link(), who.name(), who.email()))),
                    done -> enter(),
                    this::refused);
        }
    }

    private static boolean passes(Field field, Consumer<String> check) {
        try {
            check.accept(field.text());
            return true;
        } catch (BadInputException e) {
            field.refuse(e);
            return false;
        }
    }

    /** The registration may stand although the link's meeting has turned the user away. */
    private void refused(RuntimeException failure) {
        Field culprit =
                failure.getCause() instanceof Refusal refusal && refusal.code() == Refusal.Code.TAKEN ? email : link;
        stage.run(
                stage.app().signIn(Client::open),
                registered -> {
                    if (registered) {
                        stage.toast(tr("welcome.unjoined") + ". " + Words.explain(failure));
                        enter();
                    } else {
                        culprit.refuse(failure);
                    }
                },
                second -> culprit.refuse(failure));
    }

    /** An invitation leads straight to its meeting. */
    private void enter() {
        stage.restart(stage.model().meetings().stream()
                .limit(1)
                .map(meeting -> Route.MEETING.intent(stage.app(), meeting.id()))
                .toArray(Intent[]::new));
    }
}
