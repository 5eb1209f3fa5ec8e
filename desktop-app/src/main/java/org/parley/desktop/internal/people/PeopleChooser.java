package org.parley.desktop.internal.people;

import static org.parley.app.spi.Words.tr;

import com.formdev.flatlaf.FlatClientProperties;
import java.awt.BorderLayout;
import java.awt.Insets;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.swing.JButton;
import javax.swing.JCheckBox;
import javax.swing.JPanel;
import javax.swing.JTextField;
import org.parley.api.BadInputException;
import org.parley.app.spi.AddressSuggestions;
import org.parley.app.spi.AppModel;
import org.parley.app.spi.Words;
import org.parley.client.friends.Friend;
import org.parley.client.meeting.Invitee;
import org.parley.client.meeting.KnownAddress;
import org.parley.desktop.internal.kit.Choice;
import org.parley.desktop.internal.kit.Controls;
import org.parley.desktop.internal.kit.Flow;
import org.parley.desktop.internal.kit.LabelledField;
import org.parley.desktop.internal.kit.Region;

/** Friends to tick, a field for anyone else's address, and people from earlier meetings. */
public final class PeopleChooser extends JPanel {
    private record Entry(JCheckBox box, Choice<Invitee.Need> need) {}

    private final Map<String, Entry> entries = new LinkedHashMap<>();
    private final JPanel list = Controls.card("card");
    private final LabelledField<JTextField> typed =
            LabelledField.line("people.emails").explained();
    private final boolean withNeeds;
    private final Set<String> excluded;
    private final AddressSuggestions known;
    private final Region suggestions = new Region();

    /** With {@code withNeeds}, each person can be marked required or optional. The {@code excluded} are not offered. */
    public PeopleChooser(AppModel model, boolean withNeeds, Set<String> excluded) {
        super(new BorderLayout());
        this.excluded = excluded;
        known = AddressSuggestions.in(model);
        this.withNeeds = withNeeds;
        list.setVisible(false);
        model.friends().stream()
                .filter(friend -> friend.status() == Friend.Status.FRIEND
                        && !excluded.contains(friend.contact().email()))
                .forEach(friend -> offer(
                        friend.contact().email(),
                        friend.contact().name() + " · " + friend.contact().email()));
        typed.control().addActionListener(event -> takeTyped());
        JButton add = Controls.button("people.add", this::takeTyped);
        add.setFocusable(false);
        add.setMargin(new Insets(4, 12, 4, 12));
        add.putClientProperty(FlatClientProperties.STYLE, "font: bold; foreground: $Parley.link");
        typed.control().putClientProperty(FlatClientProperties.TEXT_FIELD_TRAILING_COMPONENT, add);
        typed.control().addCaretListener(event -> suggest());
        add(Controls.column(12, typed, suggestions, list));
        suggest();
    }

    /** Moves the typed addresses to the list. If one is no address, says so, keeps the text and returns false. */
    public boolean takeTyped() {
        typed.clear();
        try {
            Invitee.parseAll(typed.text())
                    .forEach(person ->
                            offer(person.email(), person.email()).box().setSelected(true));
            typed.control().setText("");
            suggest();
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
        suggest();
    }

    public void refuse(String message) {
        typed.refuse(message);
    }

    private void suggest() {
        Set<String> listed = new HashSet<>(excluded);
        listed.addAll(entries.keySet());
        List<KnownAddress> found = known.matching(typed.text(), listed);
        if (found.isEmpty()) {
            suggestions.clear();
        } else {
            suggestions.show(
                    found,
                    () -> Controls.column(
                            4,
                            Controls.label(tr("people.known"), "small"),
                            new Flow(found.stream().map(this::suggestion).toArray(JButton[]::new))));
        }
    }

    private JButton suggestion(KnownAddress person) {
        JButton button = Controls.button("people.known", () -> {
            typed.control().requestFocusInWindow();
            offer(person.email(), AddressSuggestions.label(person)).box().setSelected(true);
            typed.control().setText(AddressSuggestions.finishedPartOf(typed.text()));
            suggest();
        });
        button.setText(AddressSuggestions.label(person));
        return button;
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
