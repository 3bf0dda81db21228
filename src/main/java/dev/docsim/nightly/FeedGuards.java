package dev.docsim.nightly;

import dev.docsim.Plural;
import dev.docsim.UserError;
import dev.docsim.option.Option;
import dev.docsim.output.Manifest;

/**
 * Refuses an input that looks broken next to the last run's, so that it does not replace a good result.
 *
 * @param allowMissing go on although half of the documents are gone
 * @param allowDegraded go on although the share of empty or identical texts has jumped
 */
record FeedGuards(boolean allowMissing, boolean allowDegraded) {

    /** The manifest's count of documents that are empty or share their text. */
    static final String DEGRADED = "empty-or-identical";

    private static final int JUMP_PERCENT = 20;

    /** {@code removed} ids are known to be gone. Each input is also checked alone, as a total can hide a small one. */
    void checkMissing(InputSize before, InputSize now, long removed) {
        String unit = before.pairs() > 0 ? "pairs" : "documents";
        long nowInInput = now.inCorpus() > 0 ? now.inInput() : now.records();
        checkMissing(before.inInput() - nowInInput, before.inInput(), unit + " in the input");
        checkMissing(before.inCorpus() - now.inCorpus(), before.inCorpus(), "documents in the corpus");
        String totalUnit = before.pairs() > 0 && before.inCorpus() > 0 ? "pairs and documents" : unit;
        checkMissing(Math.max(removed, before.records() - now.records()), before.records(), totalUnit);
    }

    private void checkMissing(long gone, long before, String what) {
        if (!allowMissing && before > 0 && 2 * gone >= before) {
            String share = Plural.number((double) gone) + " of the last run's " + Plural.number((double) before);
            throw refusal(share + " " + what + " are gone. Is the input all there?", JobOptions.ALLOW_MISSING);
        }
    }

    void checkDegraded(Manifest earlier, long documents, long degraded) {
        long before = InputSize.of(earlier).texts();
        long degradedBefore = earlier.count(DEGRADED);
        if (!allowDegraded
                && 100 * (degraded * before - degradedBefore * documents) >= JUMP_PERCENT * documents * before
                && documents > 0) {
            String jump = "from " + Plural.number(100.0 * degradedBefore / before) + "% to "
                    + Plural.number(100.0 * degraded / documents) + "%";
            String cause = "The share of empty or identical texts has jumped " + jump + ".";
            throw refusal(cause + " Did the feed save error pages?", JobOptions.ALLOW_DEGRADED);
        }
    }

    private static UserError refusal(String cause, Option<Boolean> override) {
        return new UserError(cause + " The last result stays. If this is right, run once with --force, or set "
                + override.name() + " = true in the job.");
    }
}
