#include "script/errors/advice.h"

#include <lauxlib.h>
#include <string.h>

#include "base/limits.h"
#include "script/errors/foreign_names.h"
#include "script/errors/library_chunk.h"
#include "script/errors/line_advice.h"
#include "script/errors/syntax_advice.h"

static const char SOURCES[] = "noisebox.sources";

enum { DEEPEST_LEVEL = 40 };

static bool is_ours(const char *chunk_name) {
    return strncmp(chunk_name, LIBRARY_CHUNK, strlen(LIBRARY_CHUNK)) == 0;
}

typedef struct {
    const char *at, *end;
    bool has_ended;
} Trickle;

static const char *read_one_byte(lua_State *L, void *data, size_t *size) {
    (void)L;
    Trickle *trickle = data;
    trickle->has_ended = trickle->at == trickle->end;
    *size = trickle->has_ended ? 0 : 1;
    return trickle->has_ended ? NULL : trickle->at++;
}

// Lua's message gives only a line. Fed a byte at a time, its parser shows how far it got: one byte past the
// token that it refused.
static const char *find_stop(lua_State *L, const char *code, size_t size, const char *message) {
    if (strstr(message, "near <eof>")) return code + size;
    Trickle trickle = {code, code + size};
    lua_load(L, read_one_byte, &trickle, "=", "t");
    lua_pop(L, 1);
    const char *stop = trickle.has_ended ? trickle.at : trickle.at - 1;
    return stop > code ? stop - 1 : code;
}

int advice_compile(lua_State *L, const char *code, size_t size, const char *chunk_name) {
    int status = luaL_loadbufferx(L, code, size, chunk_name, "t");
    if (status == LUA_OK && (chunk_name[0] == '@' || chunk_name[0] == '=') && !is_ours(chunk_name)) {
        luaL_getsubtable(L, LUA_REGISTRYINDEX, SOURCES);
        lua_pushlstring(L, code, size);
        lua_setfield(L, -2, chunk_name);
        lua_pop(L, 1);
    }
    if (status != LUA_ERRSYNTAX || !strstr(lua_tostring(L, -1), " near ")) return status;
    const char *message = lua_tostring(L, -1);
    const char *advice = syntax_advice(tokens_of(code, size), find_stop(L, code, size, message), message);
    if (advice) {
        lua_pushfstring(L, "%s; %s", message, advice);
        lua_remove(L, -2);
    }
    return status;
}

// Leaves the text on the stack. A chunk that was not kept has no tokens.
static Tokens push_source(lua_State *L, const char *chunk_name) {
    luaL_getsubtable(L, LUA_REGISTRYINDEX, SOURCES);
    if (lua_getfield(L, -1, chunk_name) != LUA_TSTRING) return tokens_of("", 0);
    return tokens_of(lua_tostring(L, -1), lua_rawlen(L, -1));
}

// The name that follows `lead` in the message, or a token of the kind TOKEN_END.
static Token name_after(const char *message, const char *lead) {
    const char *start = strstr(message, lead);
    if (!start) return (Token){TOKEN_END};
    start += strlen(lead);
    return token_named(start, strcspn(start, "';"));
}

static Token culprit_of(const char *message) {
    static const char *const leads[] = {"there is no variable '", "(global '", "(local '", "(upvalue '"};
    Token name = {TOKEN_END};
    for (int i = 0; i < COUNT_OF(leads) && name.kind == TOKEN_END; i++) name = name_after(message, leads[i]);
    return name;
}

static const char *push_name(lua_State *L, Token name) {
    return lua_pushlstring(L, name.start, (size_t)(name.end - name.start));
}

// Pushes the message with advice about `name` in place of what it had. A guess at one of the user's own
// variables stays.
static bool push_advised(lua_State *L, const char *message, const char *advice, Token name) {
    if (!advice) return false;
    const char *tail = name.kind == TOKEN_END ? NULL : strstr(name.end, "; ");
    Token guess = name_after(message, "did you mean '");
    if (guess.kind != TOKEN_END && strstr(message, "there is no variable") &&
        lua_getglobal(L, push_name(L, guess)) == LUA_TNIL)
        tail = guess.end + strlen("'");
    if (name.kind != TOKEN_END) advice = luaL_gsub(L, advice, "$", push_name(L, name));
    lua_pushlstring(L, message, tail ? (size_t)(tail - message) : strlen(message));
    lua_pushfstring(L, tail && tail[0] == '?' ? "? If not, %s" : "; %s", advice);
    lua_concat(L, 2);
    return true;
}

static bool push_name_advice(lua_State *L, const char *message) {
    static const struct {
        const char *lead;
        const char *(*find)(Token name);
    } LEADS[] = {
        {"there is no variable '", foreign_global},
        {"a nil value (global '", foreign_global},
        {"there is no nb.", foreign_global},
        {"an image has no method '", foreign_global},
        {"a frame has no '", foreign_global},
        {"a field has no method '", foreign_field_function},
        {"a grid has no method '", foreign_grid_function},
    };
    for (int i = 0; i < COUNT_OF(LEADS); i++) {
        Token name = name_after(message, LEADS[i].lead);
        if (push_advised(L, message, LEADS[i].find(name), name)) return true;
    }
    const char *call = strstr(message, "attempt to call a table value");
    Token name = name_after(call ? call : "", "'");
    return token_is(name, "noise color") && push_advised(L, message, foreign_global(name), name);
}

// "field" or "grid", if a C function was given one.
static const char *kind_of_argument(lua_State *L, lua_Debug *call) {
    for (int i = 1; lua_getlocal(L, call, i); i++, lua_pop(L, 1)) {
        if (luaL_getmetafield(L, -1, "__name") == LUA_TNIL) continue;
        const char *kind = lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "";
        if (strcmp(kind, "field") == 0 || strcmp(kind, "grid") == 0) return kind;
        lua_pop(L, 1);
    }
    return NULL;
}

// Goes by the function itself, which the script may know under any name.
static bool push_math_advice(lua_State *L, lua_Debug *call) {
    const char *name = NULL, *kind = kind_of_argument(L, call);
    if (!kind || !lua_getinfo(L, "f", call) || lua_getglobal(L, "math") != LUA_TTABLE) return false;
    for (lua_pushnil(L); !name && lua_next(L, -2); lua_pop(L, 1))
        if (lua_type(L, -2) == LUA_TSTRING && lua_rawequal(L, -1, -4)) name = lua_tostring(L, -2);
    if (!name) return false;
    Token function = token_named(name, strlen(name));
    const char *advice = (kind[0] == 'f' ? foreign_field_function : foreign_grid_function)(function);
    return push_advised(L, lua_pushfstring(L, "math.%s takes numbers, not a %s", name, kind), advice,
                        function);
}

// A method that is called with a dot gets its first argument as `self`.
static bool lacks_self(lua_State *L, lua_Debug *call) {
    if (strcmp(call->namewhat, "field") != 0 || call->nparams == 0) return false;
    const char *first = lua_getlocal(L, call, 1);
    return first && strcmp(first, "self") == 0 && !lua_istable(L, -1) && !lua_isuserdata(L, -1);
}

static const char *message_advice(const char *message) {
    static const char JOIN[] = "to join text write two dots: `\"x is \" .. x`";
    static const char SAMPLE[] = "write `f(x, y)` for a field's value at a point";
    static const char MASKS[] =
        "to combine masks write `f:min(other)` for and, `f:max(other)` for or, and `1 - f` for not";
    static const char DRAW[] =
        "nb.random makes a generator; write `local rng = nb.random(1)` once, and then `rng:range(low, high)`";
    static const struct {
        const char *first, *second, *advice;
    } SIGNS[] = {
        {"attempt to add a ", "'string'", JOIN},
        {"attempt to compare ", "grid", "write `g:below(x)` or `g:above(x)`, which give masks of 0 and 1"},
        {"arithmetic on a field value", "", "for // write `(f / n):floor()`"},
        {"arithmetic on a grid value", "", "for // write `(g / n):floor()`"},
        {"bitwise operation on a field", "", MASKS},
        {"bitwise operation on a grid", "", MASKS},
        {"bitwise operation on a boolean", "", "write `a and b`, `a or b` and `not a`"},
        {"attempt to call a grid value", "", "write `g:get(i, j)`"},
        {"must be a number", ", not a field", SAMPLE},
        {"number expected, got field", "", SAMPLE},
        {"arithmetic on a random value", "", DRAW},
        {"must be a number", ", not a random", DRAW},
        {"to 'random' (number has no integer", "",
         "for a fraction write `low + (high - low) * math.random()`"},
        {"index a nil value (local 'self')", "",
         "call a method with a colon, as in `s:upper()`, which gives it its self"},
        {"index a nil value (field 'pointer')", "",
         "the pointer may be elsewhere; write `local pointer = frame.pointer or { x = 0, y = 0 }`"},
        {"not the string \"", "],",
         "two square brackets start a string; write a list of lists as `{ { 1, 2 }, { 3, 4 } }`"},
    };
    for (int i = 0; i < COUNT_OF(SIGNS); i++) {
        const char *first = strstr(message, SIGNS[i].first);
        if (first && strstr(first, SIGNS[i].second)) return SIGNS[i].advice;
    }
    return NULL;
}

// Looks at each call from the one that failed out to the user's own line.
static bool push_stack_advice(lua_State *L, const char *message) {
    lua_Debug call;
    for (int level = 1, top = lua_gettop(L); level < DEEPEST_LEVEL && lua_getstack(L, level, &call);
         level++) {
        lua_settop(L, top);
        lua_getinfo(L, "Slnu", &call);
        if (call.currentline < 0 && push_math_advice(L, &call)) return true;
        if (lacks_self(L, &call)) {
            const char *advice =
                lua_pushfstring(L, "call %s with a colon, as in thing:%s(...)", call.name, call.name);
            return push_advised(L, message, strstr(message, advice) ? NULL : advice, (Token){TOKEN_END});
        }
        if (call.currentline < 0 || is_ours(call.source)) continue;
        Token culprit = culprit_of(message);
        return push_advised(L, message, line_advice(L, &call, push_source(L, call.source), message, culprit),
                            culprit);
    }
    return false;
}

void advice_explain(lua_State *L) {
    const char *message = lua_tostring(L, -1);
    // An error may pass through several handlers.
    bool has_advice = strchr(message, '`') && !strstr(message, "`noisebox ");
    int top = lua_gettop(L);
    if (has_advice || !lua_checkstack(L, 2 * LUA_MINSTACK)) return;
    bool advised = push_stack_advice(L, message) || push_name_advice(L, message) ||
                   push_advised(L, message, message_advice(message), (Token){TOKEN_END});
    if (advised) lua_copy(L, -1, top + 1);
    lua_settop(L, top + advised);
}

bool advice_push_uncalled(lua_State *L, const char *chunk_name) {
    static const char SKETCH[] =
        "write `return nb.sketch { build = setup, draw = draw }`, where draw takes (canvas, model, frame)";
    static const struct {
        const char *name, *advice;
    } ENTRIES[] = {
        {"setup", SKETCH},
        {"draw", "write `return nb.sketch { draw = draw }`, where draw takes (canvas, model, frame)"},
        {"mainImage", "write the picture as a field of `nb.field.x` and `nb.field.y`, and return that"},
    };
    Tokens source = push_source(L, chunk_name);
    for (int i = 0; i < COUNT_OF(ENTRIES); i++) {
        Tokens tokens = source;
        int line = 0, uses = 0;
        for (Token last = {0}, token; (token = tokens_next(&tokens)).kind != TOKEN_END; last = token) {
            // A module, or code that looks names up, might call it.
            uses += token_is(token, "_G _ENV dofile load") ||
                    (token_is(token, "require") &&
                     strncmp(token.end + strspn(token.end, " (\"'"), "noisebox", strlen("noisebox")) != 0);
            if (!token_is(token, ENTRIES[i].name)) continue;
            uses++;
            if (token_is(last, "function")) line = token.line;
        }
        if (!line || uses > 1) continue;
        lua_pushfstring(L, "nothing calls the function %s of line %d; %s", ENTRIES[i].name, line,
                        ENTRIES[i].advice);
        return true;
    }
    return false;
}
