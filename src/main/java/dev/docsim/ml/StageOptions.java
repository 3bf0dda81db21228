package dev.docsim.ml;

import dev.docsim.method.Method;
import dev.docsim.method.MethodOptions;
import dev.docsim.method.Presets;
import dev.docsim.option.Option;
import dev.docsim.option.OptionGroup;
import dev.docsim.option.Options;
import dev.docsim.option.ValueType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.apache.spark.ml.param.BooleanParam;
import org.apache.spark.ml.param.DoubleParam;
import org.apache.spark.ml.param.IntParam;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.Params;
import org.apache.spark.ml.param.StringArrayParam;

/** Makes a stage's parameters from a group of method options, and reads them back as those options. */
final class StageOptions {
    private StageOptions() {}

    /** The stage's two columns, and a parameter for each option of the group. */
    static Param<?>[] params(ColumnParams stage, OptionGroup group) {
        Stream<Param<?>> ofOptions = MethodOptions.ALL.stream()
                .filter(option -> option.group() == group)
                .map(option -> param(stage, option));
        return Stream.concat(Stream.of(stage.inputCol(), stage.outputCol()), ofOptions)
                .sorted(Comparator.comparing(Param::name))
                .toArray(Param<?>[]::new);
    }

    /** Where the command line takes a file of words, a stage takes the words themselves. */
    private static Param<?> param(Params stage, Option<?> option) {
        String name = paramName(option);
        if (option.is(Option.Trait.INPUT_PATH) || option.type().shape() == ValueType.Shape.REPEATED) {
            return new StringArrayParam(stage, name, option.description());
        }
        return switch (option.type().shape()) {
            case INTEGER -> new IntParam(stage, name, option.description());
            case NUMBER -> new DoubleParam(stage, name, option.description());
            case FLAG -> new BooleanParam(stage, name, option.description());
            default -> new Param<String>(stage, name, option.description());
        };
    }

    /** The parameter for an option, as the type that the option's declaration gives it. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    static <P extends Param<?>> P of(Params stage, Option<?> option) {
        return (P) param(stage, option);
    }

    private static String paramName(Option<?> option) {
        return Spelling.CAMEL_CASE.of(option.name());
    }

    /** Passes on the options' defaults, which the stage must hold so that they are saved with it. */
    static void forEachDefault(Params stage, BiConsumer<Param<Object>, Object> setDefault) {
        for (Option<?> option : MethodOptions.ALL) {
            if (option.defaultValue() != null
                    && stage.hasParam(paramName(option))
                    && !option.is(Option.Trait.INPUT_PATH)) {
                Param<Object> param = stage.getParam(paramName(option));
                boolean isText = option.type().shape() == ValueType.Shape.TEXT;
                setDefault.accept(param, isText ? option.defaultValue() : param.jsonDecode(option.defaultValue()));
            }
        }
    }

    static Method method(Params stage) {
        Map<String, String> given = new HashMap<>();
        List<String> stopWords = new ArrayList<>();
        for (Option<?> option : MethodOptions.ALL) {
            if (stage.hasParam(paramName(option)) && stage.isDefined(stage.getParam(paramName(option)))) {
                Object value = stage.getOrDefault(stage.getParam(paramName(option)));
                List<String> values = value instanceof String[] several ? List.of(several) : List.of(value.toString());
                boolean isWordList = option.is(Option.Trait.INPUT_PATH);
                stopWords.addAll(isWordList ? values : List.of());
                String text =
                        isWordList ? "the stage's own list" : option.type().join(values);
                given.put(option.name(), text);
            }
        }
        return Spelling.CAMEL_CASE.inErrorsOf(() ->
                Method.of(Presets.forVectors(Options.of(MethodOptions.ALL, given), "documents"), list -> stopWords));
    }
}
