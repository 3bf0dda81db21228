package dev.docsim.ml;

import dev.docsim.UserError;
import java.util.Collection;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.text.CaseUtils;

/** How a caller spells options: {@code topK}, {@code top_k} or {@code top-k}. Messages then do so too. */
final class Spelling {
    static final Spelling CAMEL_CASE = new Spelling(name -> CaseUtils.toCamelCase(name, false, '-'));
    static final Spelling SNAKE_CASE = new Spelling(name -> name.replace('-', '_'));
    static final Spelling DASHED = new Spelling(name -> name);

    /** An option in a message. The one of spark-submit keeps its dashes. */
    private static final Pattern OPTION = Pattern.compile("(?<=^|[\\s(])--(?!packages)([a-z][a-z0-9]*(?:-[a-z]+)*)");

    private final UnaryOperator<String> style;

    private Spelling(UnaryOperator<String> style) {
        this.style = style;
    }

    /** As these were written, and any other option in this style. */
    Spelling asIn(Collection<String> written) {
        Map<String, String> byName = written.stream()
                .collect(Collectors.toMap(Spelling::nameOf, each -> each, (a, b) -> {
                    throw new UserError(a + " and " + b + " are the same option. Leave one of them out.");
                }));
        return new Spelling(name -> byName.getOrDefault(name, style.apply(name)));
    }

    /** The option's own name, from any spelling. */
    static String nameOf(String written) {
        return written.replaceFirst("^--", "")
                .replaceAll("(?<=[a-z])(?=[A-Z])|_", "-")
                .toLowerCase(Locale.ROOT);
    }

    String of(String name) {
        return style.apply(name);
    }

    String inText(String message) {
        return OPTION.matcher(message).replaceAll(option -> Matcher.quoteReplacement(of(option.group(1))));
    }

    /** A user's error comes out as such, even where Spark has wrapped it. */
    <T> T inErrorsOf(Supplier<T> work) {
        try {
            return work.get();
        } catch (Exception e) {
            UserError error = ExceptionUtils.throwableOfType(e, UserError.class);
            if (error == null) {
                throw e;
            }
            throw new UserError(inText(String.valueOf(error.getMessage())));
        }
    }
}
