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
            ballot vote votes nominee item items element elements entry entries cities countries
            destination destinations locations member members participant participants
            attendee attendees user users sku isbn domain domains url keyword keywords timestamp column
            namen vorname nachname adresse adressen mailadresse emailadresse kontakt kandidat kandidaten kandidatin optionen
            auswahl vorschlag vorschlage rang rangfolge eintrag reiseziel mitglied mitglieder
            kundennummer teilnehmer artikel zeitstempel spalte
            nom noms prenom courriel candidat candidats choix membre
            nombre apellido correo candidato candidatos opcion nome cognome indirizzo scelta naam kandidaat keuze""");

    /** These head amounts, but people also rank them: "Salary, Holiday, Team spirit". */
    private static final Set<String> AMOUNTS = words("""
            value values pay salary salaries amount bid bids price wage wages income wert gehalt lohn betrag gebot preis
            valeur salaire montant prix valor salario importe stipendio importo bedrag""");

    /** Other usual headings that people also rank: "Hip Hop, Country, Jazz". */
    private static final Set<String> RANKED = words("""
            city country location venue customer customers employee employees product products title
            stadt ort land kunde kunden mitarbeiter produkt titel ville pays ciudad pais citta stad""");

    /** These tell the headings of a table of numbers from a row that lacks its number. */
    private static final Set<String> OF_FIGURES = words("""
            department division region branch office supplier bidder who year quarter month week budget cost costs revenue
            sales profit expenses payroll bonus compensation earnings offer rate score points hours age weight height count
            quantity total eur usd chf gbp abteilung wer jahr monat kosten umsatz einkommen jahresgehalt brutto netto angebot
            punkte stunden alter anzahl menge""");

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
    private static final Pattern NAMES_A_TOTAL = Pattern.compile(
            "\\b((sub|sous-)?tota(l|ls|le|al|ux)|sum of|^sum|\\w*summe|(ins)?gesamt\\w*|average|durchschnitt|^som(me|ma)|^suma)\\b");
    private static final Pattern NAMES_A_BALLOT = Pattern.compile(
            ".* (picks|choices|options|favou?rites|preferences|ranking|ballot|votes|favoriten|auswahl|rangfolge)");

    private Headings() {}

    /** Whether the cell is a heading if it stands above numbers. */
    static boolean isUsual(String cell) {
        return significant(cell).stream().anyMatch(Headings::isUsualWord) && isPossible(cell);
    }

    /** Whether the cell is a heading even at the top of a list of words. */
    static boolean isSure(String cell) {
        return significant(cell).stream().anyMatch(SURE::contains) && isPossible(cell);
    }

    static boolean isPossible(String cell) {
        List<String> words = significant(cell);
        return cell.endsWith("?")
                || cell.endsWith(":")
                || (!words.isEmpty() && words.stream().allMatch(word -> isUsualWord(word) || POSSIBLE.contains(word)));
    }

    static boolean isAmount(String cell) {
        return significant(cell).stream().anyMatch(AMOUNTS::contains) && isPossible(cell);
    }

    /** Whether any of the cell's words is found in headings above numbers. */
    static boolean hasKnownWord(String cell) {
        return significant(cell).stream()
                .anyMatch(word -> isUsualWord(word) || POSSIBLE.contains(word) || OF_FIGURES.contains(word));
    }

    /** Such as "Ada's picks". */
    static boolean namesABallot(String cell) {
        return NAMES_A_BALLOT.matcher(plain(cell)).matches();
    }

    /** Such as "Total salaries". */
    static boolean namesATotal(String cell) {
        return NAMES_A_TOTAL.matcher(plain(cell)).find();
    }

    private static boolean isUsualWord(String word) {
        return SURE.contains(word) || AMOUNTS.contains(word) || RANKED.contains(word);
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
