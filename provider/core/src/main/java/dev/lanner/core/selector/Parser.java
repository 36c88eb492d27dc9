package dev.lanner.core.selector;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanner.core.message.PropertyNames;
import dev.lanner.core.name.Quoted;
import dev.lanner.core.selector.Comparison.Operator;
import dev.lanner.core.selector.Expression.Kind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Recursive descent, with one method for each level of precedence, loosest first. */
final class Parser {
    private final Lexer lexer;
    private int nesting;

    private Parser(String text) {
        lexer = new Lexer(text);
    }

    static Expression parse(String text) {
        Parser parser = new Parser(text);
        Expression selector = parser.or();
        parser.lexer.expect(Token.END, "an operator or the end");
        return parser.require(Kind.CONDITION, selector, 0);
    }

    private Expression or() {
        return junction(Token.OR, this::and);
    }

    private Expression and() {
        return junction(Token.AND, this::not);
    }

    private Expression junction(Token keyword, Supplier<Expression> operand) {
        int position = lexer.position();
        Expression first = operand.get();
        if (lexer.token() != keyword) {
            return first;
        }
        List<Expression> operands = new ArrayList<>();
        operands.add(require(Kind.CONDITION, first, position));
        while (lexer.accept(keyword)) {
            operands.add(next(Kind.CONDITION, operand));
        }
        return new Condition.Junction(keyword == Token.AND, operands);
    }

    private Expression not() {
        return lexer.accept(Token.NOT) ? new Condition.Not(nested(() -> next(Kind.CONDITION, this::not))) : test();
    }

    private Expression test() {
        int position = lexer.position();
        Expression left = sum();
        Operator operator = comparisonOperator();
        if (operator != null) {
            lexer.advance();
            return comparison(left, position, operator);
        }
        if (lexer.accept(Token.IS)) {
            boolean negated = lexer.accept(Token.NOT);
            lexer.expect(Token.NULL, "NULL");
            Expression isNull = new Condition.IsNull(left);
            return negated ? new Condition.Not(isNull) : isNull;
        }
        boolean negated = lexer.accept(Token.NOT);
        if (lexer.accept(Token.BETWEEN)) {
            return between(require(Kind.NUMBER, left, position), negated);
        }
        if (lexer.accept(Token.IN)) {
            return new Condition.TextTest(require(Kind.TEXT, left, position), strings()::contains, negated);
        }
        if (lexer.accept(Token.LIKE)) {
            return new Condition.TextTest(require(Kind.TEXT, left, position), pattern()::matches, negated);
        }
        if (negated) {
            throw lexer.expected("BETWEEN, IN or LIKE");
        }
        return left;
    }

    private @Nullable Operator comparisonOperator() {
        return switch (lexer.token()) {
            case EQUAL -> Operator.EQUAL;
            case NOT_EQUAL -> Operator.NOT_EQUAL;
            case LESS -> Operator.LESS;
            case LESS_OR_EQUAL -> Operator.LESS_OR_EQUAL;
            case GREATER -> Operator.GREATER;
            case GREATER_OR_EQUAL -> Operator.GREATER_OR_EQUAL;
            default -> null;
        };
    }

    private Expression comparison(Expression left, int position, Operator operator) {
        if (operator.orders()) {
            return new Comparison(require(Kind.NUMBER, left, position), operator, next(Kind.NUMBER, this::sum));
        }
        Expression right = left.kind() == Kind.CONDITION ? next(Kind.CONDITION, this::sum) : sum();
        if (right.kind() == Kind.CONDITION) {
            require(Kind.CONDITION, left, position);
        }
        return new Comparison(left, operator, right);
    }

    private Expression between(Expression value, boolean negated) {
        Expression low = next(Kind.NUMBER, this::sum);
        lexer.expect(Token.AND, "AND");
        Expression high = next(Kind.NUMBER, this::sum);
        return new Condition.Junction(
                !negated,
                List.of(
                        new Comparison(value, negated ? Operator.LESS : Operator.GREATER_OR_EQUAL, low),
                        new Comparison(value, negated ? Operator.GREATER : Operator.LESS_OR_EQUAL, high)));
    }

    private Set<String> strings() {
        Set<String> strings = new HashSet<>();
        lexer.expect(Token.OPEN, "'('");
        do {
            strings.add(lexer.expect(Token.STRING, "a string"));
        } while (lexer.accept(Token.COMMA));
        lexer.expect(Token.CLOSE, "',' or ')'");
        return strings;
    }

    private LikePattern pattern() {
        int position = lexer.position();
        String text = lexer.expect(Token.STRING, "a pattern in single quotes");
        LikePattern pattern = LikePattern.compile(text, lexer.accept(Token.ESCAPE) ? escape() : LikePattern.NO_ESCAPE);
        if (pattern == null) {
            throw lexer.error(position, "this pattern ends in its escape character");
        }
        return pattern;
    }

    private int escape() {
        String text = lexer.text();
        if (lexer.token() != Token.STRING || text.codePointCount(0, text.length()) != 1) {
            throw lexer.expected("one character in single quotes");
        }
        lexer.advance();
        return text.codePointAt(0);
    }

    private Expression sum() {
        return chain(Token.PLUS, Token.MINUS, this::product);
    }

    private Expression product() {
        return chain(Token.STAR, Token.SLASH, this::signed);
    }

    private Expression chain(Token one, Token other, Supplier<Expression> operand) {
        int position = lexer.position();
        Expression first = operand.get();
        List<Arithmetic.Step> steps = new ArrayList<>();
        while (lexer.token() == one || lexer.token() == other) {
            Arithmetic.Operator operator = switch (lexer.token()) {
                case PLUS -> Arithmetic.Operator.ADD;
                case MINUS -> Arithmetic.Operator.SUBTRACT;
                case STAR -> Arithmetic.Operator.MULTIPLY;
                default -> Arithmetic.Operator.DIVIDE;
            };
            lexer.advance();
            steps.add(new Arithmetic.Step(operator, next(Kind.NUMBER, operand)));
        }
        return steps.isEmpty() ? first : new Arithmetic(require(Kind.NUMBER, first, position), steps);
    }

    private Expression signed() {
        boolean negative = lexer.accept(Token.MINUS);
        if (!negative && !lexer.accept(Token.PLUS)) {
            return primary();
        }
        if (lexer.token() == Token.NUMBER) {
            return number(negative);
        }
        Expression operand = nested(() -> next(Kind.NUMBER, this::signed));
        return new Arithmetic(
                new Literal(negative ? -1L : 1L), List.of(new Arithmetic.Step(Arithmetic.Operator.MULTIPLY, operand)));
    }

    private Expression primary() {
        return switch (lexer.token()) {
            case NUMBER -> number(false);
            case STRING -> taken(new Literal(lexer.text()));
            case TRUE, FALSE -> taken(new Literal(lexer.token() == Token.TRUE));
            case IDENTIFIER -> taken(identifier(lexer.text()));
            case OPEN -> {
                lexer.advance();
                Expression inner = nested(this::or);
                lexer.expect(Token.CLOSE, "an operator or ')'");
                yield inner;
            }
            case NULL -> throw lexer.error(lexer.position(), "NULL is not a value. Use IS NULL or IS NOT NULL");
            default -> throw lexer.expected("a value");
        };
    }

    private Expression number(boolean negative) {
        try {
            return taken(new Literal(NumberLiterals.parse(lexer.text(), negative)));
        } catch (NumberFormatException e) {
            throw lexer.error(lexer.position(), Quoted.of(lexer.text()) + " is not a number, or is out of range");
        }
    }

    private Expression identifier(String name) {
        if (Header.isUnselectable(name)) {
            throw lexer.error(lexer.position(), "a selector cannot use the header " + name);
        }
        if (PropertyNames.PROVIDER_SET.contains(name)) {
            return new Supplied(name);
        }
        Header header = Header.named(name);
        return header != null ? header : new Property(name.getBytes(UTF_8));
    }

    private Expression taken(Expression ofCurrentToken) {
        lexer.advance();
        return ofCurrentToken;
    }

    private Expression nested(Supplier<Expression> inner) {
        if (++nesting > Selector.NESTING_MAX) {
            throw lexer.error(lexer.position(), "it nests more than " + Selector.NESTING_MAX + " levels deep");
        }
        Expression expression = inner.get();
        nesting--;
        return expression;
    }

    private Expression next(Kind kind, Supplier<Expression> rule) {
        int position = lexer.position();
        return require(kind, rule.get(), position);
    }

    /** Refuses what could never have the right type, whatever the message. */
    private Expression require(Kind kind, Expression expression, int position) {
        if (expression.kind() != kind && expression.kind() != Kind.ANY) {
            throw lexer.error(
                    position, "expected " + kind.description + ", but found " + expression.kind().description);
        }
        return expression;
    }
}
