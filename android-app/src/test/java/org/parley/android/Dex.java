package org.parley.android;

import static java.util.stream.Collectors.joining;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The tables of a dex file: what it defines, and what it refers to. */
final class Dex {
    /** A method as {@code name(I)V}, or a field as {@code name#I}. */
    record Member(String owner, String signature) {}

    /** Where the header has a table's length, which its offset follows, and how wide the rows are. */
    private enum Table {
        STRINGS(56, 4),
        TYPES(64, 4),
        PROTOTYPES(72, 12),
        FIELDS(80, 8),
        METHODS(88, 8),
        CLASSES(96, 32);

        private final int header;
        private final int width;

        Table(int header, int width) {
            this.header = header;
            this.width = width;
        }
    }

    private final ByteBuffer bytes;
    private final List<String> descriptors;

    Dex(byte[] file) {
        bytes = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN);
        descriptors = rows(Table.TYPES).map(row -> string(bytes.getInt(row))).toList();
    }

    Stream<String> defined() {
        return rows(Table.CLASSES).map(row -> nameOf(descriptors.get(bytes.getInt(row))));
    }

    Stream<String> mentioned() {
        return descriptors.stream().map(Dex::nameOf);
    }

    Stream<Member> members() {
        return Stream.concat(
                rows(Table.FIELDS).map(row -> member(row, "#" + typeAt(row + 2))),
                rows(Table.METHODS).map(row -> member(row, prototype(bytes.getChar(row + 2)))));
    }

    private Member member(int row, String type) {
        String owner = typeAt(row);
        return new Member(
                owner.startsWith("[") ? "java/lang/Object" : nameOf(owner), string(bytes.getInt(row + 4)) + type);
    }

    private String prototype(int index) {
        int row = row(Table.PROTOTYPES, index);
        int list = bytes.getInt(row + 8);
        return IntStream.range(0, list == 0 ? 0 : bytes.getInt(list))
                .mapToObj(each -> typeAt(list + 4 + 2 * each))
                .collect(joining("", "(", ")" + descriptors.get(bytes.getInt(row + 4))));
    }

    private String typeAt(int offset) {
        return descriptors.get(bytes.getChar(offset));
    }

    /** A length in bytes of seven bits, the text, and a zero. */
    private String string(int index) {
        int start = bytes.getInt(row(Table.STRINGS, index)) + 1;
        while (bytes.get(start - 1) < 0) {
            start++;
        }
        StringBuilder text = new StringBuilder();
        for (int at = start; bytes.get(at) != 0; at++) {
            text.append((char) bytes.get(at));
        }
        return text.toString();
    }

    private Stream<Integer> rows(Table table) {
        return IntStream.range(0, bytes.getInt(table.header)).mapToObj(index -> row(table, index));
    }

    private int row(Table table, int index) {
        return bytes.getInt(table.header + 4) + table.width * index;
    }

    private static String nameOf(String descriptor) {
        return descriptor.replaceAll("^\\[*L|;$", "");
    }
}
