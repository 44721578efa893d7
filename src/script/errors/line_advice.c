#include "script/errors/line_advice.h"

#include <ctype.h>
#include <string.h>

#include "script/errors/foreign_names.h"

typedef struct {
    lua_State *L;
    lua_Debug *frame;
    const char *message;
    Token culprit;
} Failure;

// Replaces the value on top with its member. Nothing here runs a metamethod.
static void take_member(lua_State *L, Token name) {
    lua_pushlstring(L, name.start, (size_t)(name.end - name.start));
    if (lua_istable(L, -2))
        lua_rawget(L, -2);
    else
        lua_pop(L, 1), lua_pushnil(L);
    lua_remove(L, -2);
}

static void push_variable(const Failure *failure, Token name) {
    lua_State *L = failure->L;
    const char *own;
    int innermost = 0;
    for (int i = 1; (own = lua_getlocal(L, failure->frame, i)); i++, lua_pop(L, 1))
        if (own[0] != '(' && token_is(name, own)) innermost = i;
    if (innermost && lua_getlocal(L, failure->frame, innermost)) return;
    lua_pushnil(L);
    lua_getinfo(L, "f", failure->frame);
    for (int i = 1; (own = lua_getupvalue(L, -1, i)); i++) {
        bool is_globals = strcmp(own, "_ENV") == 0 && lua_isnil(L, -3);
        if (is_globals) take_member(L, name);
        if (is_globals || token_is(name, own)) lua_copy(L, -1, -3);
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
}

static bool has_item(lua_State *L, lua_Integer index) {
    if (!lua_istable(L, -1)) return false;
    bool has = lua_rawgeti(L, -1, index) != LUA_TNIL;
    lua_pop(L, 1);
    return has;
}

// Reads the `i]` or `0]` that `tokens` is at. Gives -1 for any other index.
static lua_Integer read_index(const Failure *failure, Tokens *tokens) {
    Tokens ahead = *tokens;
    Token index = tokens_next(&ahead);
    if (!token_is(index, "<name> <number>") || !token_is(tokens_next(&ahead), "]")) return -1;
    *tokens = ahead;
    if (index.kind == TOKEN_NAME)
        push_variable(failure, index);
    else
        lua_pushlstring(failure->L, index.start, (size_t)(index.end - index.start));
    int is_whole;
    lua_Integer number = lua_tointegerx(failure->L, -1, &is_whole);
    lua_pop(failure->L, 1);
    return is_whole ? number : -1;
}

// Replaces the value on top with the member that follows a dot or a colon.
static const char *follow_member(const Failure *failure, Token owner, Token separator, Token name) {
    lua_State *L = failure->L;
    // As in `canvas.lineWidth = 2`.
    if (lua_isuserdata(L, -1) && strstr(failure->message, "attempt to index a image value"))
        return foreign_global(name);
    bool is_table = lua_istable(L, -1), is_string = lua_type(L, -1) == LUA_TSTRING, is_list = has_item(L, 1);
    if (is_table && !is_list) {
        lua_pushnil(L);
        is_list = !lua_next(L, -2);
        if (!is_list) lua_pop(L, 2);
    }
    take_member(L, name);
    if (is_string && token_is(separator, ".") && strstr(failure->message, "bad argument #1") &&
        token_is(name, "upper lower len sub rep find format gsub match gmatch byte reverse"))
        return "call a string's method with a colon, as in `s:upper()`";
    if (token_is(separator, ":") && lua_iscfunction(L, -1) &&
        token_is(owner, "nb math table string noise color param field image grid mesh parts plot"))
        return "call a library's function with a dot, as in `nb.noise.perlin {}` and `math.floor(x)`; the "
               "colon is for methods";
    if (!lua_isnil(L, -1) || !strstr(failure->message, "nil")) return NULL;
    if (is_table && token_is(owner, "math")) return foreign_global(name);
    return is_list || is_string ? foreign_list_member(name) : NULL;
}

// Follows each chain such as a.b[i].c along a line, with its value so far on top of the stack.
static const char *follow_chains(const Failure *failure, Tokens tokens, int line) {
    lua_State *L = failure->L;
    const char *advice = NULL;
    Token token, last = {0};
    lua_pushnil(L);
    for (; !advice && (token = tokens_next(&tokens)).kind != TOKEN_END && token.line <= line; last = token) {
        if (token.line < line) continue;
        if (token_is(token, ". :")) {
            Token name = tokens_next(&tokens);
            advice = follow_member(failure, last, token, name);
            token = name;
            continue;
        }
        lua_Integer index = token_is(token, "[") ? read_index(failure, &tokens) : -1;
        bool is_assigned = token_is(tokens_peek(tokens), "=");
        if (index == 0 && !is_assigned && !has_item(L, 0) && has_item(L, 1) &&
            strstr(failure->message, "nil"))
            return "a list starts at 1 in Lua; write `list[1]` for its first item, and `for i = 1, #list do "
                   "print(list[i]) end`";
        if (token.kind == TOKEN_NAME)
            push_variable(failure, token);
        else if (index >= 0 && lua_istable(L, -1))
            lua_rawgeti(L, -1, index);
        else
            lua_pushnil(L);
        lua_remove(L, -2);
    }
    return advice;
}

static bool is_culprit(const Failure *failure, Token token) {
    Token culprit = failure->culprit;
    return token.kind == TOKEN_NAME && culprit.kind == TOKEN_NAME &&
           token.end - token.start == culprit.end - culprit.start &&
           memcmp(token.start, culprit.start, (size_t)(token.end - token.start)) == 0;
}

// Whether what follows `word` is spaced as in "radius (px)" or "half-width", and not as arithmetic is.
static bool goes_on_as_prose(Token word, Token after) {
    if (token_is(after, "(")) return after.start != word.end;
    return token_is(after, "-") && after.start == word.end && isalpha((unsigned char)*after.end);
}

// `x = 1 // note` divides by a variable that does not exist, and a line such as `// print(x)` by nothing.
static bool has_slash_comment(const Failure *failure, Tokens tokens) {
    const char *message = failure->message;
    bool is_unknown = strstr(message, "there is no variable") || strstr(message, "nil value (global");
    bool is_division = strstr(message, "attempt to perform arithmetic") || strstr(message, "attempt to idiv");
    int line = failure->frame->currentline;
    for (Token token; (token = tokens_next(&tokens)).kind != TOKEN_END && token.line <= line;) {
        if (!token_is(token, "//")) continue;
        Tokens ahead = tokens;
        Token word = tokens_next(&ahead), after = tokens_next(&ahead);
        if (token.starts_line && (token.line == line || word.line == line) && (is_unknown || is_division))
            return true;
        if (token.line < line) continue;
        if (token_is(word, "(") && token_is(tokens_peek(ahead), ")")) // as in "// (pixels)"
            word = after, tokens_next(&ahead), after = tokens_next(&ahead);
        bool is_alone = after.kind == TOKEN_END || after.line != line || token_is(after, ",");
        if (is_unknown && is_culprit(failure, word) && (is_alone || goes_on_as_prose(word, after)))
            return true;
        if (is_alone && strstr(message, "attempt to idiv a 'string'")) return true;
        if (is_division && is_alone && !strstr(message, "nil") && is_culprit(failure, word)) return true;
    }
    return false;
}

// A nil is often stored in a variable some lines before it is used. Gives 0 if it was not.
static int line_that_set_culprit(const Failure *failure, Tokens tokens) {
    int line = 0;
    for (Token token;
         (token = tokens_next(&tokens)).kind != TOKEN_END && token.line < failure->frame->currentline;)
        if (is_culprit(failure, token) && token_is(tokens_peek(tokens), "=")) line = token.line;
    return line;
}

const char *line_advice(lua_State *L, lua_Debug *frame, Tokens source, const char *message, Token culprit) {
    Failure failure = {L, frame, message, culprit};
    if (has_slash_comment(&failure, source))
        return "// divides in Lua; if you meant a comment, write `-- note`";
    if (strstr(message, "there is no variable")) return NULL;
    const char *advice = follow_chains(&failure, source, frame->currentline);
    return advice ? advice : follow_chains(&failure, source, line_that_set_culprit(&failure, source));
}
