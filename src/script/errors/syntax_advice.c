#include "script/errors/syntax_advice.h"

#include <stdint.h>
#include <string.h>

#include "base/limits.h"

enum { RECENT = 5 };

// What the tokens up to the one that was refused have shown.
typedef struct {
    Token recent[RECENT]; // the refused one, then those before it
    Tokens rest;          // after the refused one
    Tokens slashes;       // after the first // of the last line that had one
    Token slashes_token;
    Tokens header;   // after an if, while or for that has had no then or do; else its `at` is NULL
    uint64_t braces; // a bit for each open bracket, set for a brace; the innermost is lowest
    bool has_open_else_if;
    bool is_indexing; // the last square bracket followed a value
} Context;

#define TYPES "float int bool void double vec2 vec3 vec4 ivec2 ivec3 mat2 mat3 mat4"

static const char COMMENT[] = "for a comment write `-- note`, since // divides in Lua";
static const char COLON[] = "a block opens with then or do, and closes with end; write `if x > 0 then y = 1 "
                            "else y = 2 end` or `for i = 0, n - 1 do print(i) end`";
static const char FUNCTION[] = "write `local function f(a, b) return a + b end`, with no types";
static const char BLOCK[] = "Lua has no braces round blocks; write `if x > 0 then y = 1 else y = 2 end`, "
                            "`while x < 9 do x = x + 1 end` or `function f(x) return x end`";
static const char LIST[] = "write a list in braces, as `{ 1, 2 }`; its first item is `list[1]`";
static const char MEMBER[] = "in a table write `{ seed = 7 }`, with = for the colon";
static const char DECREMENT[] = "write `x = x - 1`, since -- starts a comment in Lua";

// The first row that fits is taken. A column lists the tokens that may stand there, and NULL is any.
static const struct {
    const char *before, *refused, *after, *message, *advice;
} HABITS[] = {
    {NULL, "!= !==", .advice = "for != write `a ~= b`"},
    {NULL, "===", .advice = "for === write `a == b`"},
    {NULL, "&&", .advice = "for && write `a and b`"},
    {NULL, "||", .advice = "for || write `a or b`"},
    {NULL, "!", .advice = "for ! write `not a`"},
    {NULL, "**", .advice = "for a power write `a ^ b`"},
    {NULL, "+=", .advice = "Lua has no +=; write `x = x + step`, or for text `s = s .. more`"},
    {NULL, "-=", .advice = "Lua has no -=; write `x = x - step`"},
    {NULL, "*=", .advice = "Lua has no *=; write `x = x * 2`"},
    {NULL, "/=", .advice = "Lua has no /=; write `x = x / 2`"},
    {NULL, "%=", .advice = "Lua has no %=; write `x = x % 2`"},
    {NULL, "^=", .advice = "Lua has no ^=; write `x = x ^ 2` for a power, or `i = i ~ 2` for exclusive or"},
    {NULL, "..=", .advice = "Lua has no ..=; write `s = s .. more`"},
    {NULL, "++", .advice = "Lua has no ++; write `x = x + 1`"},
    {NULL, "/*", .advice = "for a comment write `--[[ note ]]`, or `-- note` to the end of the line"},
    {NULL, "?", .advice = "Lua has no ?:; write `x > 0 and a or b`, or for fields `f:above(0):select(a, b)`"},
    {NULL, "=>", .advice = "for => write `function(x) return x * 2 end`"},
    {"(", ")", "=>", .advice = "for => write `function() return 1 end`"},
    {NULL, "`", .advice = "write a string in quotes, and join with two dots: `\"x is \" .. x`"},
    {NULL, "#", "define", .advice = "for #define write `local SIZE = 4`"},
    {"for", "(",
     .advice = "write `for i = 0, n - 1 do print(i) end`, which includes its last value, or "
               "`for i, item in ipairs(list) do print(item) end`"},
    {TYPES " def", "<name>", "(", .advice = FUNCTION},
    {TYPES, "<name>", .message = "')' expected", .advice = FUNCTION},
    {"let var const", "<name> [ {", .advice = "to declare a variable write `local x = 1`"},
    {"vec2 vec3 vec4", "<name>", .advice = "Lua has no types or vectors; write `local x, y = 1, 2`"},
    {TYPES, "<name>", .advice = "Lua has no types; write `local x = 1`"},
    {"uniform", "<name>", .advice = "for a uniform write a parameter, `nb.param.number(\"speed\", 1)`"},
    {"elif elsif", "<name> <number> not",
     .advice = "write elseif: `if a then x = 1 elseif b then x = 2 end`"},
    {"class", "<name>",
     .advice =
         "Lua has no classes; write a table, `local ball = { x = 0, y = 0 }`, and functions that take it"},
    {"continue", .message = "syntax error",
     .advice =
         "Lua has no continue; write `for i = 1, n do if i == 2 then goto next end print(i) ::next:: end`"},
    {"import from", "<name>",
     .advice = "for import write `local nb = require \"noisebox\"`; math is always there"},
    {"else", ":", .advice = COLON},
    {"case", .message = "'}' expected",
     .advice = "Lua has no switch; write `if x == 1 then y = 1 elseif x == 2 then y = 4 end`"},
    {"else do then )", "{", .advice = BLOCK},
    {NULL, "=", .message = "'then' expected", .advice = "to compare write `a == b`"},
    {NULL, "[", .message = "unexpected symbol", .advice = LIST},
};

static bool fits(Token token, const char *words) { return !words || token_is(token, words); }

static const char *listed_advice(const Context *context, const char *message) {
    for (int i = 0; i < COUNT_OF(HABITS); i++)
        if (fits(context->recent[1], HABITS[i].before) && fits(context->recent[0], HABITS[i].refused) &&
            fits(tokens_peek(context->rest), HABITS[i].after) &&
            (!HABITS[i].message || strstr(message, HABITS[i].message)))
            return HABITS[i].advice;
    return NULL;
}

// After a value, "// note" is read as a division, and the parser goes on until the words stop making sense.
// So it counts as a comment if what was refused is among them or comes next, and they read as prose and not
// as arithmetic.
static bool is_slash_comment(const Context *context) {
    Token slashes = context->slashes_token, refused = context->recent[0], last = slashes;
    if (slashes.kind == TOKEN_END) return false;
    if (slashes.start == refused.start) return true;
    if (slashes.line != refused.line && slashes.line != context->recent[1].line) return false;
    if (slashes.starts_line) return true;
    Tokens words = context->slashes;
    for (Token word; (word = tokens_next(&words)).kind != TOKEN_END && word.line == slashes.line;
         last = word) {
        bool is_word = token_is(word, "<name> <number>"), is_refused = word.start == refused.start;
        if (token_is(last, "<name> <number>") && (is_word || (*word.start == '\'' && word.start == last.end)))
            return true;
        if (token_is(last, ":") && is_word && word.start != last.end) return true;
        if (is_refused && (word.kind == TOKEN_KEYWORD || (unsigned char)*word.start >= 128)) return true;
        if (is_refused && token_is(word, "? !") && tokens_peek(words).line != word.line) return true;
        if (!is_word && word.kind != TOKEN_KEYWORD && !token_is(word, ". , : -")) return false;
        if (is_refused) return token_is(last, ":");
    }
    return token_is(last, "// . :");
}

// `if (a) { ... }` is read as a call of (a) with a table, so what is refused may lie far inside the braces,
// or after them. They are a real table only if the condition goes on.
static bool has_braces_for_block(const Context *context) {
    Tokens tokens = context->header;
    Token last = {0}, token;
    int depth = 0;
    if (!tokens.at) return false;
    for (; (token = tokens_next(&tokens)).kind != TOKEN_END; last = token) {
        if (token.start > context->recent[0].start) return false;
        if (depth == 0 && token_is(token, "{") &&
            token_is(last, ") ] <name> <number> <string> true false nil"))
            break;
        depth += token_is(token, "( [ {") - token_is(token, ") ] }");
    }
    if (token.kind == TOKEN_END || token_is(last, "pairs ipairs")) return false;
    for (depth = 1; depth > 0 && (token = tokens_next(&tokens)).kind != TOKEN_END;)
        depth += token_is(token, "{") - token_is(token, "}");
    return !token_is(tokens_peek(tokens), "then do and or == ~= < > <= >= + - * / . : ( [ ,");
}

// Python's `if x:` is read as the start of a method's call, which may go on into the next line.
static bool has_colon_for_block(const Context *context) {
    Tokens tokens = context->header;
    if (!tokens.at) return false;
    for (Token token;
         (token = tokens_next(&tokens)).kind != TOKEN_END && token.start <= context->recent[0].start;)
        if (token_is(token, ":") &&
            (tokens_peek(tokens).starts_line || tokens_peek(tokens).kind == TOKEN_END))
            return true;
    return false;
}

// `{ seed: 7 }` is read as the start of a method's call.
static bool has_colon_in_table(const Context *context) {
    const Token *recent = context->recent;
    if (!(context->braces & 1)) return false;
    if (token_is(recent[0], ":") && token_is(recent[1], "<string> <number>")) return true;
    int colon = token_is(recent[1], ":") ? 1 : 2;
    return token_is(recent[colon], ":") && token_is(recent[colon + 1], "<name>") &&
           token_is(recent[colon + 2], "{ ,");
}

static bool has_decrement(const Context *context) {
    Token name = context->recent[1];
    return token_is(name, "<name> ]") && strncmp(name.end, "--", 2) == 0 &&
           strchr(";\r\n", name.end[2 + strspn(name.end + 2, " ")]);
}

// `else if` opens a second block. Whoever means that ends both: on one line, or with a second `end` that is
// indented as the `else` is. `tokens` is after the `if`.
static bool is_left_open(Tokens tokens, Token word_else) {
    Token token;
    for (int depth = 1; depth > 0;) {
        if ((token = tokens_next(&tokens)).kind == TOKEN_END) return true;
        depth += token_is(token, "if do function") - token_is(token, "end");
    }
    Token next = tokens_peek(tokens);
    return !token_is(next, "end") || (next.line != token.line && next.indent < word_else.indent);
}

static void take_in(Context *context, Token token, bool lacks_end) {
    Token last = context->recent[1];
    if (token_is(token, "if elseif while for")) context->header = context->rest;
    if (token_is(token, "then do")) context->header.at = NULL;
    if (token_is(token, "( [ {")) context->braces = context->braces << 1 | token_is(token, "{");
    if (token_is(token, "[")) context->is_indexing = token_is(last, "<name> ) ]");
    if (token_is(token, ") ] }")) context->braces >>= 1;
    if (lacks_end && !context->has_open_else_if && token_is(token, "if") && token_is(last, "else") &&
        last.line == token.line)
        context->has_open_else_if = is_left_open(context->rest, last);
}

static Context context_at(Tokens tokens, const char *stop, bool lacks_end) {
    Context context = {.rest = tokens};
    for (;;) {
        memmove(context.recent + 1, context.recent, (RECENT - 1) * sizeof(Token));
        Token token = context.recent[0] = tokens_next(&context.rest);
        if (token_is(token, "//") && (token.line != context.slashes_token.line || token.end > stop))
            context.slashes_token = token, context.slashes = context.rest;
        if (token.kind == TOKEN_END || token.end > stop) return context;
        take_in(&context, token, lacks_end);
    }
}

const char *syntax_advice(Tokens tokens, const char *stop, const char *message) {
    // A function that is left open in a table or a call runs on into the comma or bracket.
    bool lacks_end = strstr(message, "'end' expected") != NULL;
    Context context = context_at(tokens, stop, lacks_end || strstr(message, "unexpected symbol"));
    lacks_end |= token_is(context.recent[1], "end") && token_is(context.recent[0], ", } )");
    if (is_slash_comment(&context)) return COMMENT;
    if (has_decrement(&context)) return DECREMENT;
    const char *advice = listed_advice(&context, message);
    if (advice) return advice;
    Token refused = context.recent[0];
    if (token_is(refused, "#") && (refused.starts_line || *refused.end == ' '))
        return "for a comment write `-- note`";
    if (token_is(refused, ",") && strstr(message, "']' expected") && !context.is_indexing) return LIST;
    if (has_braces_for_block(&context)) return BLOCK;
    if (has_colon_for_block(&context)) return COLON;
    if (has_colon_in_table(&context)) return MEMBER;
    if (lacks_end && context.has_open_else_if)
        return "'else if' needs an end of its own; write one word, as in `if a then x = 1 elseif b then x = "
               "2 end`";
    if (strstr(message, "malformed number") && message[strlen(message) - 2] == 'f')
        return "a number takes no f; write `0.5`";
    // Lua shows such a byte as '<\226>'. Code pasted from a web page is the usual source.
    if (refused.kind == TOKEN_SYMBOL && (unsigned char)*refused.start >= 128)
        return "outside strings and comments Lua takes only ASCII: look for a curly quote, an accent or a "
               "no-break space";
    return NULL;
}
