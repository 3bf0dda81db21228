package dev.docsim.engine;

/** Runs warm-up work on a daemon thread. Nothing waits for it, and a failure is left for the real attempt to report. */
public final class BackgroundWork {
    private BackgroundWork() {}

    public static void run(Runnable work) {
        Thread thread = new Thread(work, "docsim-background");
        thread.setDaemon(true);
        thread.setUncaughtExceptionHandler((failed, cause) -> {});
        thread.start();
    }
}
