package dev.docsim.nightly;

/** Thrown by a hook to end a command's run early, when there is nothing left to do. It is no failure. */
final class StopRun extends RuntimeException {
    StopRun(String report) {
        super(report, null, false, false);
    }
}
