package org.parley.web.internal.substitutes.javax.security.auth;

/** Bouncy Castle's private keys declare this. */
public interface WebDestroyable {}
