package org.parley.android.internal;

import android.content.Context;
import android.content.Intent;
import java.util.function.Function;
import org.parley.android.internal.account.AskPage;
import org.parley.android.internal.account.BackupPage;
import org.parley.android.internal.account.LockedPage;
import org.parley.android.internal.account.RestorePage;
import org.parley.android.internal.account.WelcomePage;
import org.parley.android.internal.home.HomePage;
import org.parley.android.internal.meeting.AnswerPage;
import org.parley.android.internal.meeting.InvitationPage;
import org.parley.android.internal.meeting.InvitePage;
import org.parley.android.internal.meeting.MeetingPage;
import org.parley.android.internal.people.ChatPage;
import org.parley.android.internal.people.FriendPage;
import org.parley.android.internal.people.GroupPage;
import org.parley.android.internal.people.NewGroupPage;
import org.parley.android.internal.people.SafetyPage;
import org.parley.android.internal.proposal.ProposalPage;

/** The pages that an intent can name. Each takes one argument, such as a meeting's id. */
public enum Route {
    HOME(HomePage::new),
    RESTORE(RestorePage::new),
    BACKUP(BackupPage::new),
    MOVED(AskPage::newAddress),
    DELETE(AskPage::deleteAccount),
    JOIN(AskPage::join),
    PROPOSAL(ProposalPage::new),
    MEETING(MeetingPage::new),
    ANSWER(AnswerPage::new),
    INVITATION(InvitationPage::new),
    INVITE(InvitePage::new),
    ADD_FRIEND(AskPage::addFriend),
    FRIEND(FriendPage::new),
    SAFETY(SafetyPage::new),
    CHAT(ChatPage::new),
    NEW_GROUP(NewGroupPage::new),
    GROUP(GroupPage::new);

    static final String ROUTE = "route";
    static final String ARGUMENT = "argument";

    @SuppressWarnings("ImmutableEnumChecker") // Each is a reference to a constructor or a static method.
    private final Function<Stage, Page> maker;

    Route(Function<Stage, Page> maker) {
        this.maker = maker;
    }

    public Intent intent(Context context, String argument) {
        Intent intent = new Intent(context, this == HOME ? HomeActivity.class : PageActivity.class);
        // The system tells intents apart by their action, not their extras. It also logs it, so no argument is in
        // there.
        return intent.setAction(name() + "/" + argument.hashCode())
                .putExtra(ROUTE, name())
                .putExtra(ARGUMENT, argument);
    }

    /** Until somebody has registered, every route but the backup's leads to the welcome. */
    Page page(Stage stage, Parley.Phase phase) {
        return switch (phase) {
            case OPENING -> frame -> frame.busy(true);
            case FAILED -> this == RESTORE ? new RestorePage(stage) : new LockedPage(stage);
            case UNREGISTERED ->
                this == RESTORE ? new RestorePage(stage) : new WelcomePage(stage, this == JOIN ? stage.argument() : "");
            case READY -> this == RESTORE ? new HomePage(stage) : maker.apply(stage);
        };
    }
}
