package org.parley.android.internal.platform;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** The method calls something newer than Android 8, and looks at the system's version first. */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface ChecksVersion {}
