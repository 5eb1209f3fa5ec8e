package org.parley.desktop.internal.people;

import static org.parley.app.spi.Words.tr;

import com.formdev.flatlaf.FlatClientProperties;
import java.awt.BorderLayout;
import java.awt.Insets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.swing.JButton;
import javax.swing.JCheckBox;
import javax.swing.JPanel;
import javax.swing.JTextField;
import org.parley.api.BadInputException;
import org.parley.app.spi.Words;
import org.parley.client.friends.Friend;
import org.parley.client.meeting.Invitee;
import org.parley.desktop.internal.kit.Choice;
import org.parley.desktop.internal.kit.Controls;
import org.parley.desktop.internal.kit.LabelledField;

/** Friends to tick, and a field for anyone else's address. */
public final class PeopleChooser extends JPanel {
    private record Entry(JCheckBox box, Choice<Invitee.Need> need) {}

    private final Map<String, Entry> entries = new LinkedHashMap<>();
    private final JPanel list = Controls.card("card");
    private final LabelledField<JTextField> typed =
            LabelledField.line("people.emails").explained();
    private final boolean withNeeds;

    /** With {@code withNeeds}, each person can be marked required or optional. */
    public PeopleChooser(List<Friend> friends, boolean withNeeds) {
        super(new BorderLayout());
        this.withNeeds = withNeeds;
        list.setVisible(false);
        friends.stream()
                .filter(friend -> friend.status() == Friend.Status.FRIEND)
                .forEach(friend -> offer(
                        friend.contact().email(),
                        friend.contact().name() + " · " + friend.contact().email()));
        typed.control().addActionListener(event -> takeTyped());
        JButton add = Controls.button("people.add", this::takeTyped);
        add.setFocusable(false);
        add.setMargin(new Insets(4, 12, 4, 12));
        add.putClientProperty(FlatClientProperties.STYLE, "font: bold; foreground: $Parley.link");
        typed.control().putClientProperty(FlatClientProperties.TEXT_FIELD_TRAILING_COMPONENT, add);
        add(Controls.column(12, typed, list));
    }

    /** Moves the typed addresses to the list. If one is no address, says so, keeps the text and returns false. */
    public boolean takeTyped() {
        typed.clear();
        try {
            Invitee.parseAll(typed.text())
                    .forEach(person ->
                            offer(person.email(), person.email()).box().setSelected(true));
            typed.control().setText("");
            return true;
        } catch (BadInputException e) {
            typed.refuse(e);
            return false;
        }
    }

    public List<Invitee> invitees() {
        return entries.entrySet().stream()
                .filter(entry -> entry.getValue().box().isSelected())
                .map(entry ->
                        new Invitee(entry.getKey(), entry.getValue().need().value()))
                .toList();
    }

    public void tick(Invitee person) {
        Entry entry = offer(person.email(), person.email());
        entry.box().setSelected(true);
        entry.need().choose(person.need());
    }

    public void refuse(String message) {
        typed.refuse(message);
    }

    private Entry offer(String email, String caption) {
        return entries.computeIfAbsent(email, key -> {
            JCheckBox box = Controls.check("people.person", false);
            box.setText(caption);
            Choice<Invitee.Need> need = Controls.named(
                    new Choice<>(List.of(Invitee.Need.values()), each -> Words.of("need", each)), "need");
            need.getAccessibleContext().setAccessibleName(tr("need") + ": " + caption);
            need.setVisible(withNeeds);
            need.setEnabled(false);
            box.addItemListener(event -> need.setEnabled(box.isSelected()));
            list.add(Controls.spread(box, need));
            list.setVisible(true);
            list.revalidate();
            return new Entry(box, need);
        });
    }
}
