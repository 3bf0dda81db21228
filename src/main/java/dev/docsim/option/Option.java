package dev.docsim.option;

import dev.docsim.UserError;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The declaration of an option: a public constant, such as {@code Option.of(…).byDefault(…).help(…)}.
 *
 * @param name the long name, without its dashes
 * @param label stands for the value in the help, as K does in {@code --top-k=K}
 */
public record Option<T>(
        OptionGroup group,
        String name,
        ValueType<T> type,
        Set<Trait> traits,
        @Nullable String defaultValue,
        String label,
        String help) {

    /** What sets an option apart from an ordinary one. */
    public enum Trait {
        /** On the command line it has no name, and is known by its position. It is required, unless it is repeated. */
        POSITIONAL,
        REQUIRED,
        /** It also has a short name: {@code -} and its first letter. */
        SHORT_NAME,
        /** Names a file to read, unless it is one of the type's choices. A job file's paths are relative to it. */
        INPUT_PATH,
        /** The input that it names may be a table of pairs, which has no column of one text. */
        MAY_HOLD_PAIRS,
        OUTPUT_PATH,
        /** It cannot change the result, so a manifest leaves it out and a job does not run again for it. */
        OPERATIONAL,
        HIDDEN
    }

    public static <T> Option<T> of(OptionGroup group, String name, ValueType<T> type, Trait... traits) {
        return new Option<>(group, name, type, Set.of(traits), null, "", "");
    }

    public static Option<Boolean> flag(OptionGroup group, String name, Trait... traits) {
        return of(group, name, ValueType.FLAG, traits).byDefault("false");
    }

    public Option<T> byDefault(String value) {
        return new Option<>(group, name, type, traits, value, label, help);
    }

    public Option<T> help(String text) {
        return help("", text);
    }

    /** The text need not give the choices or the default, which {@link #description} adds. */
    public Option<T> help(String valueLabel, String text) {
        return new Option<>(group, name, type, traits, defaultValue, valueLabel, text);
    }

    /** The options that are public constants of these classes, in the order of their declaration. */
    public static List<Option<?>> declaredIn(Class<?>... holders) {
        return Stream.of(holders)
                .flatMap(holder -> Stream.of(holder.getFields()))
                .filter(field -> field.getType() == Option.class)
                .<Option<?>>map(Option::valueOf)
                .toList();
    }

    private static Option<?> valueOf(Field constant) {
        try {
            return (Option<?>) constant.get(null);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(constant + " must be in a public class", e);
        }
    }

    /** Refuses a value that is not of the option's type. */
    public T parse(String text) {
        T value;
        try {
            value = type.parser().apply(text);
        } catch (UserError explained) {
            throw explained;
        } catch (IllegalArgumentException e) {
            value = null;
        }
        if (value == null) {
            throw new UserError(this + " must be " + type.expected() + ", not '" + text + "'.");
        }
        return value;
    }

    /** Whether the value names a file or folder, rather than one of the choices, a table or a query. */
    public boolean isPath(String value) {
        return (is(Trait.INPUT_PATH) || is(Trait.OUTPUT_PATH))
                && !type.choices().contains(value)
                && !SqlLocations.isSql(value);
    }

    /** The help, with the values that may be chosen and the default. */
    public String description() {
        boolean listsChoices = !type.choices().isEmpty() && !is(Trait.INPUT_PATH);
        boolean showsDefault = defaultValue != null && type.shape() != ValueType.Shape.FLAG;
        return help
                + (listsChoices ? " " + StringUtils.capitalize(type.expected()) + "." : "")
                + (showsDefault ? " Default: " + defaultValue + "." : "");
    }

    public boolean is(Trait trait) {
        boolean isOneArgument = traits.contains(Trait.POSITIONAL) && type.shape() != ValueType.Shape.REPEATED;
        return traits.contains(trait) || (trait == Trait.REQUIRED && isOneArgument);
    }

    /** The option as messages name it, such as {@code --top-k}. */
    @Override
    public String toString() {
        return is(Trait.POSITIONAL) ? label : "--" + name;
    }
}
