package org.parley.android.internal;

import org.parley.android.internal.account.AskPage;
import org.parley.android.internal.account.BackupPage;
import org.parley.android.internal.account.LockedPage;
import org.parley.android.internal.account.PersonalLinkPage;
import org.parley.android.internal.account.RestorePage;
import org.parley.android.internal.account.WelcomePage;
import org.parley.android.internal.home.HomePage;
import org.parley.android.internal.meeting.AnswerPage;
import org.parley.android.internal.meeting.InvitePage;
import org.parley.android.internal.meeting.MeetingPage;
import org.parley.android.internal.meeting.MessagePage;
import org.parley.android.internal.page.Page;
import org.parley.android.internal.page.PageContext;
import org.parley.android.internal.people.ChatPage;
import org.parley.android.internal.people.FriendPage;
import org.parley.android.internal.people.GroupPage;
import org.parley.android.internal.people.NewGroupPage;
import org.parley.android.internal.people.SafetyPage;
import org.parley.android.internal.platform.AppProcess;
import org.parley.android.internal.platform.Route;
import org.parley.android.internal.proposal.ProposalPage;
import org.parley.app.spi.AppAccounts;
import org.parley.client.meeting.MeetingMessage;

/** Which page each route leads to. */
final class Pages {
    private Pages() {}

    /** Until somebody has registered, every route but those that restore leads to the welcome. */
    static Page of(Route route, PageContext stage) {
        if (stage.app().phase() != AppProcess.Phase.OPENING
                && (route == Route.USE_PERSONAL_LINK
                        || (route == Route.JOIN && AppAccounts.isPersonalLink(stage.argument())))) {
            return PersonalLinkPage.use(stage);
        }
        return switch (stage.app().phase()) {
            case OPENING -> frame -> frame.busy(true);
            case FAILED -> route == Route.RESTORE ? new RestorePage(stage) : new LockedPage(stage);
            case UNREGISTERED ->
                route == Route.RESTORE
                        ? new RestorePage(stage)
                        : new WelcomePage(stage, route == Route.JOIN ? stage.argument() : "");
            case READY -> ofRegistered(route, stage);
        };
    }

    private static Page ofRegistered(Route route, PageContext stage) {
        return switch (route) {
            case HOME, NOTICE -> new HomePage(stage);
            case ADD_SERVER -> new WelcomePage(stage, stage.argument());
            case RENAME -> AskPage.rename(stage);
            case CONFIRM -> AskPage.confirmAddress(stage);
            case RESTORE -> new RestorePage(stage);
            case BACKUP -> new BackupPage(stage);
            case PERSONAL_LINK -> new PersonalLinkPage(stage);
            case USE_PERSONAL_LINK -> PersonalLinkPage.use(stage);
            case MOVED -> AskPage.newAddress(stage);
            case DELETE -> AskPage.deleteAccount(stage);
            case JOIN -> AskPage.join(stage);
            case PROPOSAL -> new ProposalPage(stage, false);
            case COPY -> new ProposalPage(stage, true);
            case MEETING -> new MeetingPage(stage);
            case ANSWER -> new AnswerPage(stage);
            case INVITATION -> new MessagePage(stage, MeetingMessage.Kind.INVITATION);
            case REMINDER -> new MessagePage(stage, MeetingMessage.Kind.REMINDER);
            case RESULT -> new MessagePage(stage, MeetingMessage.Kind.RESULT);
            case INVITE -> new InvitePage(stage);
            case ADD_FRIEND -> AskPage.addFriend(stage);
            case FRIEND -> new FriendPage(stage);
            case SAFETY -> new SafetyPage(stage);
            case CHAT -> new ChatPage(stage);
            case NEW_GROUP -> new NewGroupPage(stage);
            case GROUP -> new GroupPage(stage);
        };
    }
}
