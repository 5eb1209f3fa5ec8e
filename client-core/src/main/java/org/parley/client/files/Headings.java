package org.parley.client.files;

import static java.util.stream.Collectors.toList;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The words by which people head columns, in English, German, French, Spanish, Italian and Dutch. */
final class Headings {
    /** Nobody lists these as elements. */
    private static final Set<String> SURE = words("""
            name names surname firstname lastname fullname username email emails mail address addresses contact contacts
            id ids identifier uid candidate candidates option options choice choices preference preferences ranking rank
            ballot vote votes nominee item items element elements entry entries value values city cities country countries
            destination destinations location locations venue member members customer customers participant participants
            attendee attendees user users employee employees product products sku isbn domain domains url keyword keywords
            title timestamp column pay salary salaries amount bid bids price wage wages income
            namen vorname nachname adresse adressen mailadresse emailadresse kontakt kandidat kandidaten kandidatin optionen
            auswahl vorschlag vorschlage rang rangfolge eintrag wert stadt ort land reiseziel mitglied mitglieder kunde kunden
            kundennummer teilnehmer mitarbeiter produkt artikel titel zeitstempel spalte gehalt lohn betrag gebot preis
            nom noms prenom courriel candidat candidats choix ville pays membre valeur salaire montant prix
            nombre apellido correo candidato candidatos opcion ciudad pais valor salario importe
            nome cognome indirizzo citta scelta stipendio importo naam kandidaat keuze stad bedrag""");

    /** These can be a heading or an element. */
    private static final Set<String> POSSIBLE = words("""
            restaurant restaurants place places movie movies film films book books song songs game games team teams company
            companies person people friend friends guest guests client clients project projects topic topics proposal
            proposals answer answers response responses date dates day days time times slot slots number numbers no nr code
            codes phone telephone mobile list word words tag tags label category type color colour fruit food dish town
            state account key text data description favorite favourite favorites favourites subject skill skills language
            position order platz datum termin nummer telefon firma liste thema antwort favorit ziel wahl lieu numero""");

    /** These only qualify another word, as in "First name". */
    private static final Set<String> QUALIFIERS =
            words("e first last full given family display my your our work primary"
                    + " preferred annual gross net of de der meine electronique electronico");

    private static final Pattern NUMBERING = Pattern.compile("(?i)(#|no\\.?|nr\\.?|n°|id|index|row|)");
    private static final Pattern ASIDE = Pattern.compile(
            "(?i)notes?|comments?|remarks?|timestamp|notiz(en)?|bemerkung(en)?|kommentare?|zeitstempel|remarques?");
    private static final Pattern RANK = Pattern.compile("(?i)rank(ing)?|rang|platz|position|priority|preference|order");
    private static final Pattern TOTAL = Pattern.compile(
            "(?i)((grand |sub)?totals?|sum|average|mean|score|summe|gesamt(summe)?|mittelwert|somme|moyenne|totale|totaal):?");

    private Headings() {}

    static boolean isSure(String cell) {
        List<String> words = significant(cell);
        return words.stream().anyMatch(SURE::contains) && isPossible(cell);
    }

    static boolean isPossible(String cell) {
        List<String> words = significant(cell);
        return cell.endsWith("?")
                || cell.endsWith(":")
                || (!words.isEmpty()
                        && words.stream().allMatch(word -> SURE.contains(word) || POSSIBLE.contains(word)));
    }

    static boolean isNumbering(String cell) {
        return NUMBERING.matcher(cell).matches();
    }

    /** Whether a column with this heading only accompanies the one that matters. */
    static boolean isAside(String cell) {
        return ASIDE.matcher(cell).matches();
    }

    static boolean isRank(String cell) {
        return RANK.matcher(cell).matches();
    }

    static boolean isTotal(String cell) {
        return TOTAL.matcher(cell).matches();
    }

    /** Whether the user means this heading by what they typed. */
    static boolean same(String cell, String typed) {
        return plain(cell).equals(plain(typed));
    }

    /** A digit stays a word of its own, since "Option 1" is an element. A unit in brackets is left out. */
    private static List<String> significant(String cell) {
        return Stream.of(plain(cell).replaceFirst(" ?[(\\[].*", "").split("[ _:?*-]+", -1))
                .filter(word -> !word.isEmpty() && !QUALIFIERS.contains(word))
                .collect(toList());
    }

    private static String plain(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFKD)
                .replaceAll("\\p{M}", "")
                .replaceAll("\\s+", " ")
                .trim()
                .toLowerCase(Locale.ROOT);
    }

    private static Set<String> words(String text) {
        return Set.copyOf(List.of(text.split("\\s+", -1)));
    }
}
