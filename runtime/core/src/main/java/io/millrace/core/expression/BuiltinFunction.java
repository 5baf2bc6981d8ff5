package io.millrace.core.expression;

import static io.millrace.core.expression.FunctionParameter.any;
import static io.millrace.core.expression.FunctionParameter.date;
import static io.millrace.core.expression.FunctionParameter.number;
import static io.millrace.core.expression.FunctionParameter.real;
import static io.millrace.core.expression.FunctionParameter.text;
import static io.millrace.core.expression.FunctionParameter.textOrBytes;
import static io.millrace.core.expression.FunctionParameter.timestamp;
import static io.millrace.core.expression.FunctionParameter.varargs;
import static io.millrace.core.expression.FunctionParameter.whole;

import io.millrace.api.Wording;
import io.millrace.api.data.DataType;
import io.millrace.api.data.ProperCase;
import io.millrace.core.expression.eval.CoalesceStep;
import io.millrace.core.expression.eval.Term;
import io.millrace.core.expression.syntax.ExpressionException;
import io.millrace.core.expression.syntax.SyntaxNode;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * The built-in functions of the expression language, each with its description and typed parameters. {@link #bind}
 * selects the implementation with a switch, so that a run loads only the classes that it calls.
 */
enum BuiltinFunction {
    ABS("Returns the absolute value.", number("number")),
    CEILING("Rounds up to a whole number.", number("number")),
    COALESCE("Returns the first value that is not NULL.", varargs("value")),
    CODEPOINT("Returns the Unicode number of the first character, or NULL for empty text.", text("text")),
    CONCAT("Joins values of any type as text, leaving out NULL.", varargs("value")),
    CONNECTION_VALUE(
            "Returns the value of a keyword, such as \"Server\", in a connection string.",
            text("text"),
            text("keyword")),
    DATEADD(
            "Adds a count of parts, such as \"month\", to a date.",
            text("part"),
            whole("count"),
            timestamp("timestamp")),
    DATEDIFF(
            "Counts the boundaries of a part, such as \"day\", between two dates.",
            text("part"),
            timestamp("from"),
            timestamp("to")),
    DATEPART("Returns a part, such as \"weekday\", of a date or time.", text("part"), any("value")),
    DAY("Returns the day of the month.", date("date")),
    EXP("Raises e to a power.", real("real")),
    FINDSTRING(
            "Returns the position of an occurrence, from 1, or 0 if there is none.",
            text("text"),
            text("search"),
            whole("occurrence")),
    FLOOR("Rounds down to a whole number.", number("number")),
    FORMAT(
            "Formats a date or number by a pattern such as \"yyyyMMdd\" or \"#,##0.00\".",
            any("value"),
            text("pattern")),
    GETDATE("Returns the local date and time."),
    GETUTCDATE("Returns the date and time in UTC."),
    HEX("Writes a whole number in hexadecimal.", whole("integer")),
    ISNULL("Tests whether a value is NULL.", any("value")),
    LEFT("Returns the first characters.", text("text"), whole("count")),
    LEN("Counts the characters of text, or bytes.", textOrBytes("data")),
    LN("Returns the natural logarithm.", real("real")),
    LOG("Returns the logarithm to base 10.", real("real")),
    LOWER("Converts text to lower case.", text("text")),
    LTRIM("Removes leading spaces.", text("text")),
    MD5("Returns the MD5 hash of text or bytes, in hexadecimal.", textOrBytes("data")),
    MONTH("Returns the month, from 1 to 12.", date("date")),
    PARSE_DATE("Parses a date by a pattern such as \"dd/MM/yyyy\".", text("text"), text("pattern")),
    PARSE_NUMBER(
            "Parses a number with a given decimal point and thousands separator.",
            text("text"),
            text("point"),
            text("separator")),
    PARSE_TIME("Parses a time by a pattern such as \"h:mm a\".", text("text"), text("pattern")),
    PARSE_TIMESTAMP("Parses a date and time by a pattern such as \"yyyyMMdd HHmmss\".", text("text"), text("pattern")),
    PLAIN_DATE(
            "Converts a date or time of a locale such as \"en-US\" to text that a cast accepts.",
            text("text"),
            text("locale")),
    PLAIN_NUMBER(
            "Converts a number of a locale such as \"de-DE\" to text that a cast accepts.",
            text("text"),
            text("locale")),
    POWER("Raises a number to a power.", real("real"), real("exponent")),
    PROPER("Gives each word a capital, as in Anne-Marie O'Brien.", text("text")),
    REGEX_CONTAINS("Tests whether a regular expression matches some part of the text.", text("text"), text("pattern")),
    REGEX_EXTRACT(
            "Returns a group of the first match, 0 for all of it, or NULL without one.",
            text("text"),
            text("pattern"),
            whole("group")),
    REGEX_MATCH("Tests whether a regular expression matches the whole text.", text("text"), text("pattern")),
    REGEX_REPLACE(
            "Replaces every match; $1 stands for its first group.", text("text"), text("pattern"), text("replacement")),
    REPLACE("Replaces every occurrence.", text("text"), text("search"), text("replacement")),
    REPLACENULL(
            "Returns the value or, if it is NULL, the fallback cast to the value's type.",
            any("value"),
            any("fallback")),
    REPLICATE("Repeats text.", text("text"), whole("count")),
    REVERSE("Reverses the characters.", text("text")),
    RIGHT("Returns the last characters.", text("text"), whole("count")),
    ROUND("Rounds half up to a number of decimal places.", number("number"), whole("places")),
    RTRIM("Removes trailing spaces.", text("text")),
    SHA1("Returns the SHA-1 hash of text or bytes, in hexadecimal.", textOrBytes("data")),
    SHA256("Returns the SHA-256 hash of text or bytes, in hexadecimal.", textOrBytes("data")),
    SHA512("Returns the SHA-512 hash of text or bytes, in hexadecimal.", textOrBytes("data")),
    SIGN("Returns -1, 0 or 1.", number("number")),
    SQRT("Returns the square root.", real("real")),
    SQUARE("Multiplies a number by itself.", real("real")),
    SUBSTRING("Returns the characters from a position, counted from 1.", text("text"), whole("start"), whole("count")),
    TOKEN(
            "Returns one of the parts between delimiters, counted from 1.",
            text("text"),
            text("delimiters"),
            whole("occurrence")),
    TOKENCOUNT("Counts the parts between delimiters.", text("text"), text("delimiters")),
    TRIM("Removes leading and trailing spaces.", text("text")),
    UPPER("Converts text to upper case.", text("text")),
    YEAR("Returns the year.", date("date"));

    private final String description;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<FunctionParameter> parameters;

    BuiltinFunction(String description, FunctionParameter... parameters) {
        this.description = description;
        this.parameters = List.of(parameters);
    }

    static BuiltinFunction of(SyntaxNode.CallNode invocation) {
        try {
            return valueOf(invocation.name().toUpperCase(Locale.ROOT));
        } catch (IllegalArgumentException e) {
            throw new ExpressionException(
                    invocation.offset(),
                    "There is no function " + Wording.quote(invocation.name()) + "."
                            + Wording.suggest(
                                    invocation.name(),
                                    Arrays.stream(values())
                                            .map(BuiltinFunction::name)
                                            .toList()));
        }
    }

    List<FunctionParameter> parameters() {
        return parameters;
    }

    FunctionInfo info() {
        String signature = parameters.stream()
                .map(FunctionParameter::signature)
                .collect(Collectors.joining(", ", name() + "(", ")"));
        return new FunctionInfo(name(), signature, description);
    }

    Term bind(FunctionCall call) {
        return switch (this) {
            case ABS -> MathFunctions.abs(call);
            case CEILING -> MathFunctions.toWhole(call, RoundingMode.CEILING);
            case FLOOR -> MathFunctions.toWhole(call, RoundingMode.FLOOR);
            case ROUND -> MathFunctions.round(call);
            case SIGN -> MathFunctions.sign(call);
            case EXP -> MathFunctions.real(call, StrictMath::exp);
            case LN -> MathFunctions.real(call, StrictMath::log);
            case LOG -> MathFunctions.real(call, StrictMath::log10);
            case SQRT -> MathFunctions.real(call, Math::sqrt);
            case SQUARE -> MathFunctions.real(call, x -> x * x);
            case POWER -> call.returning(DataType.DOUBLE, row -> row.setReal(StrictMath.pow(row.real(0), row.real(1))));
            case HEX -> MathFunctions.hex(call);
            case CODEPOINT -> call.returning(DataType.INT, TextFunctions::codePoint);
            case CONCAT -> call.returningNullAware(DataType.TEXT, TextFunctions::concatenate);
            case CONNECTION_VALUE ->
                call.returning(DataType.TEXT, row -> row.setObject(new ConnectionString(row.text(0)).get(row.text(1))));
            case FINDSTRING -> call.returning(DataType.INT, TextFunctions::find);
            case LEFT -> call.returning(DataType.TEXT, TextFunctions::left);
            case LEN -> call.returning(DataType.INT, TextFunctions::length);
            case LOWER -> call.returning(DataType.TEXT, row -> TextFunctions.changeCase(row, false));
            case PROPER -> call.returning(DataType.TEXT, row -> row.setObject(ProperCase.of(row.text(0))));
            case UPPER -> call.returning(DataType.TEXT, row -> TextFunctions.changeCase(row, true));
            case LTRIM, RTRIM, TRIM ->
                call.returning(DataType.TEXT, row -> TextFunctions.trim(row, this != RTRIM, this != LTRIM));
            case REPLACE -> call.returning(DataType.TEXT, TextFunctions::replace);
            case REPLICATE -> call.returning(DataType.TEXT, TextFunctions::replicate);
            case REVERSE -> call.returning(DataType.TEXT, TextFunctions::reverse);
            case RIGHT -> call.returning(DataType.TEXT, TextFunctions::right);
            case SUBSTRING -> call.returning(DataType.TEXT, TextFunctions::substring);
            case TOKEN -> call.returning(DataType.TEXT, TextFunctions::token);
            case TOKENCOUNT -> call.returningNullAware(DataType.INT, TextFunctions::tokenCount);
            case MD5, SHA1, SHA256, SHA512 -> TextFunctions.hash(call, name().replace("SHA", "SHA-"));
            case REGEX_MATCH -> RegexFunctions.test(call, true);
            case REGEX_CONTAINS -> RegexFunctions.test(call, false);
            case REGEX_EXTRACT -> RegexFunctions.extract(call);
            case REGEX_REPLACE -> RegexFunctions.replace(call);
            case DATEADD -> DateFunctions.add(call);
            case DATEDIFF -> DateFunctions.difference(call);
            case DATEPART -> DateFunctions.part(call);
            case DAY -> DateFunctions.ofDay(call, EpochDays::dayOfMonth);
            case MONTH -> DateFunctions.ofDay(call, EpochDays::month);
            case YEAR -> DateFunctions.ofDay(call, EpochDays::year);
            case GETDATE -> DateFunctions.now(call, call.timeZone());
            case GETUTCDATE -> DateFunctions.now(call, ZoneOffset.UTC);
            case FORMAT -> FormatFunctions.format(call);
            case PARSE_DATE -> FormatFunctions.parse(call, DataType.DATE, LocalDate::from);
            case PARSE_TIME -> FormatFunctions.parse(call, DataType.TIME, LocalTime::from);
            case PARSE_TIMESTAMP -> FormatFunctions.parse(call, DataType.TIMESTAMP, LocalDateTime::from);
            case PARSE_NUMBER -> FormatFunctions.parseNumber(call);
            case PLAIN_DATE -> FormatFunctions.plain(call, DataType.TIMESTAMP);
            case PLAIN_NUMBER -> FormatFunctions.plain(call, DataType.DOUBLE);
            case ISNULL -> call.returningNullAware(DataType.BOOLEAN, row -> row.setBoolean(row.isNull(0)));
            case COALESCE -> CoalesceStep.of(call.unified());
            case REPLACENULL -> CoalesceStep.of(List.of(call.argument(0), call.converted(1, call.type(0))));
        };
    }
}
