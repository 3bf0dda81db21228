package dev.docsim.engine;

import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.executor.CommitDeniedException;

/** Lets only one attempt at a task give its files their final names, since Spark may run a slow task twice. */
public final class TaskCommit {
    private TaskCommit() {}

    /** Asks Spark's commit coordinator, and ends this attempt if another came first. Call it once in a task. */
    public static void authorize() {
        TaskContext task = TaskContext.get();
        if (!SparkEnv.get()
                .outputCommitCoordinator()
                .canCommit(task.stageId(), task.stageAttemptNumber(), task.partitionId(), task.attemptNumber())) {
            // Spark does not count this exception as a failure of the job. It is checked, so it is rethrown this way.
            throw ExceptionUtils.asRuntimeException(new CommitDeniedException(
                    "Another attempt commits this partition",
                    task.stageId(),
                    task.partitionId(),
                    task.attemptNumber()));
        }
    }
}
