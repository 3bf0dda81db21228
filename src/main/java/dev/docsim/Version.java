package dev.docsim;

import java.util.Objects;

/** This release's version. */
public final class Version {
    private Version() {}

    public static String get() {
        return Objects.requireNonNullElse(Version.class.getPackage().getImplementationVersion(), "unreleased");
    }
}
