package org.parley.cli.internal;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.parley.cli.internal.l1.L1Command;
import org.parley.cli.internal.meeting.CalendarCommand;
import org.parley.cli.internal.meeting.MeetingAnswerCommand;
import org.parley.cli.internal.meeting.MeetingCommand;
import org.parley.cli.internal.meeting.MeetingCreateCommand;
import org.parley.cli.internal.meeting.MeetingEditCommand;
import org.parley.cli.internal.run.ProtocolCommand;
import org.parley.cli.internal.run.RunCommand;
import org.parley.cli.internal.run.SimulateCommand;
import org.parley.cli.internal.server.AdminCommand;
import org.parley.cli.internal.server.KeyserverCommand;
import org.parley.cli.internal.server.RelayCommand;
import org.parley.cli.internal.server.ServeCommand;
import org.parley.cli.internal.terminal.Terminal;
import org.parley.cli.internal.user.AgentCommand;
import org.parley.cli.internal.user.ChatCommand;
import org.parley.cli.internal.user.FriendsCommand;
import org.parley.cli.internal.user.IdentityCommand;
import org.parley.cli.internal.user.ParleyCommand;
import org.parley.cli.internal.user.RegisterCommand;
import org.parley.cli.internal.user.SyncCommand;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The tree of commands. Building all of it would take longer than most commands do, so it has only the branch that is asked for. */
public final class CommandTree {
    private static final List<Class<?>> COMMANDS = List.of(
            MeetingCommand.class,
            SyncCommand.class,
            FriendsCommand.class,
            ChatCommand.class,
            RegisterCommand.class,
            IdentityCommand.class,
            DesktopCommand.class,
            AgentCommand.class,
            CalendarCommand.class,
            DemoCommand.class,
            SimulateCommand.class,
            RunCommand.class,
            L1Command.class,
            ProtocolCommand.class,
            ServeCommand.class,
            RelayCommand.class,
            KeyserverCommand.class,
            AdminCommand.class,
            CompletionCommand.class);

    /** These read each other's flags, or all of them. */
    private static final Set<String> NEED_ALL = Set.of("serve", "relay", "keyserver", "admin", "completion");

    private CommandTree() {}

    /** The whole tree, unless the arguments begin with a command's name. */
    public static CommandLine of(Terminal terminal, List<String> arguments) {
        int at = !word(arguments, 0).startsWith("--home")
                ? 0
                : word(arguments, 0).contains("=") ? 1 : 2;
        String name = NEED_ALL.contains(word(arguments, at)) ? "" : word(arguments, at);
        CommandLine root = new CommandLine(new ParleyCommand(terminal));
        for (AnnotatedElement command : namedOrAll(name, COMMANDS)) {
            root.addSubcommand(
                    command.equals(MeetingCommand.class)
                            ? meeting(name.equals("meeting") ? word(arguments, at + 1) : "")
                            : command);
        }
        return root;
    }

    private static CommandLine meeting(String name) {
        List<AnnotatedElement> commands = new ArrayList<>(
                List.of(MeetingCreateCommand.class, MeetingAnswerCommand.class, MeetingEditCommand.class));
        commands.addAll(CommandLine.getCommandMethods(MeetingCommand.class, null));
        CommandLine meeting = new CommandLine(MeetingCommand.class);
        namedOrAll(name, commands).forEach(meeting::addSubcommand);
        return meeting;
    }

    private static List<? extends AnnotatedElement> namedOrAll(String name, List<? extends AnnotatedElement> commands) {
        for (AnnotatedElement command : commands) {
            String declared =
                    requireNonNull(command.getAnnotation(Command.class)).name();
            boolean unnamed = declared.equals("<main class>");
            if (name.equals(unnamed && command instanceof Method method ? method.getName() : declared)) {
                return List.of(command);
            }
        }
        return commands;
    }

    private static String word(List<String> arguments, int index) {
        return index < arguments.size() ? arguments.get(index) : "";
    }
}
