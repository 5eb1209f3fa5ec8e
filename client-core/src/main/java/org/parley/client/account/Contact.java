package org.parley.client.account;

/** A registered person. Both fields are their own words: show them as text, never as markup. */
public record Contact(String name, String email) {
    @Override
    public String toString() {
        return name + " <" + email + ">";
    }
}
