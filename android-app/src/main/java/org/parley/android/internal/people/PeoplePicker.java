package org.parley.android.internal.people;

import static java.util.stream.Collectors.toList;
import static org.parley.app.spi.Words.tr;

import android.os.Bundle;
import android.view.View;
import android.widget.CheckBox;
import android.widget.LinearLayout;
import android.widget.TextView;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.parley.android.internal.kit.PageLayout;
import org.parley.android.internal.kit.TextStyle;
import org.parley.android.internal.kit.Views;
import org.parley.android.internal.page.PageContext;
import org.parley.android.internal.page.TextField;
import org.parley.api.BadInputException;
import org.parley.app.spi.AddressSuggestions;
import org.parley.app.spi.Words;
import org.parley.client.friends.Friend;
import org.parley.client.meeting.Invitee;
import org.parley.client.meeting.KnownAddress;

/** Friends to tick, a field for anyone else's address, and people from earlier meetings. */
public final class PeoplePicker {
    private static final String PEOPLE = "people";
    private static final String UNTICKED = "";

    private final PageContext stage;
    private final boolean withNeeds;
    private final Set<String> excluded;
    private final TextField typed;
    private final AddressSuggestions known;

    /** With {@code withNeeds}, each person can be marked required or optional. */
    public PeoplePicker(PageContext stage, boolean withNeeds, Set<String> excluded) {
        this.stage = stage;
        this.withNeeds = withNeeds;
        this.excluded = excluded;
        typed = new TextField(stage, "phone.emails", TextField.Kind.EMAIL)
                .explained()
                .onChange(stage::refresh);
        known = AddressSuggestions.in(stage.model());
    }

    public void render(PageLayout frame) {
        Views ui = frame.ui;
        typed.render(frame);
        frame.body.tonal(tr("people.add"), this::takeTyped);
        Map<String, String> names = new LinkedHashMap<>();
        stage.model().friends().stream()
                .filter(friend -> friend.status() == Friend.Status.FRIEND
                        && !excluded.contains(friend.contact().email()))
                .forEach(friend ->
                        names.put(friend.contact().email(), friend.contact().name()));
        new TreeSet<>(needs().keySet()).forEach(email -> names.putIfAbsent(email, email));
        suggest(frame, names.keySet());
        names.forEach((email, name) -> {
            Optional<Invitee.Need> need = needOf(email);
            LinearLayout row = frame.body.put(email, () -> row(ui, email, name));
            ((CheckBox) row.getChildAt(0)).setChecked(need.isPresent());
            TextView button = (TextView) row.getChildAt(1);
            String label = Words.of("need", need.orElse(Invitee.Need.BY_RULE));
            button.setVisibility(withNeeds && need.isPresent() ? View.VISIBLE : View.GONE);
            button.setContentDescription(tr("need") + ", " + name + ": " + label);
            TextField.show(button, label + " ▾");
        });
    }

    /** Moves the typed addresses to the list. If one is no address, says so, keeps the text and returns false. */
    public boolean takeTyped() {
        try {
            Invitee.parseAll(typed.text()).forEach(this::tick);
            typed.set("");
            stage.forgive();
            return true;
        } catch (BadInputException e) {
            typed.refuse(e);
            return false;
        }
    }

    public List<Invitee> invitees() {
        return needs().keySet().stream()
                .sorted()
                .filter(email -> needOf(email).isPresent())
                .map(email -> new Invitee(email, needOf(email).get()))
                .collect(toList());
    }

    public void tick(Invitee person) {
        needs().putString(person.email(), person.need().name());
    }

    public void refuse(String message) {
        typed.refuse(message);
    }

    private void suggest(PageLayout frame, Set<String> shown) {
        Set<String> listed = new HashSet<>(excluded);
        listed.addAll(shown);
        List<KnownAddress> found = known.matching(typed.text(), listed);
        frame.body.text(TextStyle.SMALL, found.isEmpty() ? "" : tr("people.known"));
        found.forEach(person -> frame.body.quiet(AddressSuggestions.label(person), () -> {
            tick(new Invitee(person.email(), Invitee.Need.BY_RULE));
            typed.set(AddressSuggestions.finishedPartOf(typed.text()));
            stage.forgive();
        }));
    }

    private LinearLayout row(Views ui, String email, String name) {
        View box = ui.tile(new CheckBox(ui.context()), name, name.equals(email) ? "" : email, on -> {
            needs().putString(email, on ? Invitee.Need.BY_RULE.name() : UNTICKED);
            stage.forgive();
        });
        View button = ui.padded(
                ui.quiet(
                        "",
                        () -> stage.choose(
                                name,
                                List.of(Invitee.Need.values()),
                                needOf(email).orElse(null),
                                need -> Words.of("need", need),
                                need -> tick(new Invitee(email, need)))),
                8,
                0);
        return ui.hasLargeFont() ? ui.column(0, box, button) : ui.line(4, 0, box, button);
    }

    private Optional<Invitee.Need> needOf(String email) {
        return Optional.of(needs().getString(email, UNTICKED))
                .filter(need -> !need.equals(UNTICKED))
                .map(Invitee.Need::valueOf);
    }

    /** By address. Someone who is unticked again stays in the list. */
    private Bundle needs() {
        if (!stage.state().containsKey(PEOPLE)) {
            stage.state().putBundle(PEOPLE, new Bundle());
        }
        return stage.state().getBundle(PEOPLE);
    }
}
