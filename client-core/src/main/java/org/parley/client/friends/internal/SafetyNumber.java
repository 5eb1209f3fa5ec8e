package org.parley.client.friends.internal;

import static java.util.stream.Collectors.joining;

import java.math.BigInteger;
import java.util.stream.Stream;
import org.parley.wire.spi.Bytes;
import org.parley.wire.spi.UserId;

/** Thirty digits for each of two people, from the ids that their addresses and keys hash to. */
final class SafetyNumber {
    private static final int DIGITS_EACH = 30;

    private SafetyNumber() {}

    static String between(UserId one, UserId other) {
        return Stream.of(one, other)
                .map(SafetyNumber::digitsOf)
                .sorted()
                .collect(joining())
                .replaceAll("(.{5})(?=.)", "$1 ");
    }

    static boolean matches(String number, String typed) {
        return number.replace(" ", "").equals(typed.replaceAll("[^0-9]", ""));
    }

    private static String digitsOf(UserId user) {
        BigInteger bound = BigInteger.TEN.pow(DIGITS_EACH);
        return new BigInteger(1, Bytes.hash("safety-number", user.bytes()).toArray())
                .mod(bound)
                .add(bound)
                .toString()
                .substring(1);
    }
}
