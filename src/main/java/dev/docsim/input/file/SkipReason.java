package dev.docsim.input.file;

import java.io.Serializable;

/** Why a file, a sheet or a row gives no document. The status is {@code IGNORED} or {@code UNREADABLE}. */
public record SkipReason(ReadStatus status, String reason) implements Serializable {
    private static final String LINK = "a link to ";

    static SkipReason link(String target) {
        return ignored(LINK + target);
    }

    public boolean isLink() {
        return reason.startsWith(LINK);
    }

    public static SkipReason ignored(String reason) {
        return new SkipReason(ReadStatus.IGNORED, reason);
    }

    public static SkipReason unreadable(String reason) {
        return new SkipReason(ReadStatus.UNREADABLE, reason);
    }
}
