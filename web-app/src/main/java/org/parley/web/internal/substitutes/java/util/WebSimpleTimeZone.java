package org.parley.web.internal.substitutes.java.util;

import java.util.Date;
import java.util.TimeZone;

/** A fixed offset, which Bouncy Castle needs to print an ASN.1 time. */
public final class WebSimpleTimeZone extends TimeZone {
    private int offset;

    public WebSimpleTimeZone(int offset, String id) {
        this.offset = offset;
        setID(id);
    }

    @Override
    public int getOffset(int era, int year, int month, int day, int weekday, int millis) {
        return offset;
    }

    @Override
    public int getRawOffset() {
        return offset;
    }

    @Override
    public void setRawOffset(int millis) {
        offset = millis;
    }

    @Override
    public boolean useDaylightTime() {
        return false;
    }

    @Override
    public boolean inDaylightTime(Date date) {
        return false;
    }
}
