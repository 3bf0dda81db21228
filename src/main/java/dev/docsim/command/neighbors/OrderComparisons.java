package dev.docsim.command.neighbors;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.catalyst.analysis.UnresolvedAttribute;
import org.apache.spark.sql.catalyst.analysis.UnresolvedFunction;
import org.apache.spark.sql.catalyst.expressions.BinaryComparison;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.types.StringType;
import scala.jdk.javaapi.CollectionConverters;

/** Finds where a SQL condition compares a column by order, as with {@code <} or {@code BETWEEN}. */
final class OrderComparisons {
    private static final Set<String> ORDER_OPERATORS = Set.of("<", "<=", ">", ">=");

    private OrderComparisons() {}

    /** The expressions that the bare {@code column} is compared with. */
    static List<Expression> findBounds(Expression condition, String column) {
        List<Expression> bounds = new ArrayList<>();
        collectBounds(condition, column, bounds);
        return bounds;
    }

    /** Whether Spark might compare a text column with this bound as text, without a cast. */
    static boolean mayBeText(Expression bound) {
        return bound instanceof UnresolvedAttribute
                || (bound instanceof Literal && bound.dataType() instanceof StringType);
    }

    private static void collectBounds(Expression node, String column, List<Expression> bounds) {
        List<Expression> operands = CollectionConverters.asJava(node.children());
        boolean comparesOrder =
                (node instanceof BinaryComparison comparison && ORDER_OPERATORS.contains(comparison.symbol()))
                        || (node instanceof UnresolvedFunction function
                                && function.nameParts().last().equalsIgnoreCase("between"));
        if (comparesOrder && operands.stream().anyMatch(operand -> isColumn(operand, column))) {
            operands.stream().filter(operand -> !isColumn(operand, column)).forEach(bounds::add);
        }
        operands.forEach(operand -> collectBounds(operand, column, bounds));
    }

    private static boolean isColumn(Expression node, String column) {
        return node instanceof UnresolvedAttribute attribute
                && attribute.name().replace("`", "").equalsIgnoreCase(column);
    }
}
