#include "script/errors/tokens.h"

#include <ctype.h>
#include <string.h>

static const char KEYWORDS[] =
    "and break do else elseif end false for function goto if in local nil not or repeat "
    "return then true until while";
static const char LONG_SYMBOLS[] =
    "... === !== ..= == ~= <= >= << >> // :: .. != += -= *= /= %= ^= ++ && || ** => /*";

static bool is_listed(const char *text, size_t length, const char *words) {
    for (size_t span; *words; words += span + (words[span] == ' ')) {
        span = strcspn(words, " ");
        if (span == length && memcmp(words, text, length) == 0) return true;
    }
    return false;
}

bool token_is(Token token, const char *words) {
    const char *kind = token.kind == TOKEN_NAME     ? "<name>"
                       : token.kind == TOKEN_NUMBER ? "<number>"
                       : token.kind == TOKEN_STRING ? "<string>"
                                                    : NULL;
    if (kind && strstr(words, kind)) return true;
    return token.kind != TOKEN_END && is_listed(token.start, (size_t)(token.end - token.start), words);
}

Token token_named(const char *name, size_t length) { return (Token){TOKEN_NAME, name, name + length}; }

static bool is_line_end(char c) { return c == '\n' || c == '\r'; }
static bool is_in_word(char c) { return isalnum((unsigned char)c) || c == '_'; }

// Moves past one character, or a line's end of two.
static void advance(Tokens *tokens) {
    if (tokens->at == tokens->end) return;
    char c = *tokens->at++;
    if (!is_line_end(c)) return;
    if (is_line_end(*tokens->at) && *tokens->at != c) tokens->at++;
    tokens->line++;
    tokens->indent = (int)strspn(tokens->at, " \t");
}

// Moves past [[...]] or [==[...]==], if one starts here.
static bool skip_long_brackets(Tokens *tokens) {
    if (*tokens->at != '[') return false;
    size_t level = strspn(tokens->at + 1, "=");
    if (tokens->at[level + 1] != '[') return false;
    for (; tokens->at < tokens->end; advance(tokens)) {
        if (*tokens->at != ']' || strspn(tokens->at + 1, "=") != level || tokens->at[level + 1] != ']')
            continue;
        tokens->at += level + 2;
        break;
    }
    return true;
}

static void skip_spaces_and_comments(Tokens *tokens) {
    for (;;) {
        while (isspace((unsigned char)*tokens->at)) advance(tokens);
        if (strncmp(tokens->at, "--", 2) != 0) return;
        tokens->at += 2;
        if (skip_long_brackets(tokens)) continue;
        while (tokens->at < tokens->end && !is_line_end(*tokens->at)) tokens->at++;
    }
}

// An unfinished string ends with its line.
static void skip_quoted(Tokens *tokens) {
    char quote = *tokens->at++;
    while (tokens->at < tokens->end && *tokens->at != quote && !is_line_end(*tokens->at)) {
        bool is_escape = *tokens->at++ == '\\', skips_spaces = is_escape && *tokens->at == 'z';
        if (is_escape) advance(tokens);
        while (skips_spaces && isspace((unsigned char)*tokens->at)) advance(tokens);
    }
    if (*tokens->at == quote) tokens->at++;
}

static TokenKind skip_token(Tokens *tokens) {
    const char *start = tokens->at;
    if (start == tokens->end) return TOKEN_END;
    if (isdigit((unsigned char)start[start[0] == '.'])) {
        while (is_in_word(*tokens->at) || *tokens->at == '.') tokens->at++;
        return TOKEN_NUMBER;
    }
    if (is_in_word(*start)) {
        while (is_in_word(*tokens->at)) tokens->at++;
        return is_listed(start, (size_t)(tokens->at - start), KEYWORDS) ? TOKEN_KEYWORD : TOKEN_NAME;
    }
    if (*start == '"' || *start == '\'') {
        skip_quoted(tokens);
        return TOKEN_STRING;
    }
    if (skip_long_brackets(tokens)) return TOKEN_STRING;
    size_t length = tokens->end - start < 3 ? (size_t)(tokens->end - start) : 3;
    while (length > 1 && !is_listed(start, length, LONG_SYMBOLS)) length--;
    tokens->at += length;
    return TOKEN_SYMBOL;
}

Tokens tokens_of(const char *code, size_t size) {
    return (Tokens){code, code + size, .line = 1, .indent = (int)strspn(code, " \t")};
}

Token tokens_next(Tokens *tokens) {
    skip_spaces_and_comments(tokens);
    Token token = {.start = tokens->at, .line = tokens->line, .indent = tokens->indent};
    token.starts_line = tokens->line != tokens->last_token_line;
    token.kind = skip_token(tokens);
    token.end = tokens->at;
    tokens->last_token_line = tokens->line;
    return token;
}

Token tokens_peek(Tokens tokens) { return tokens_next(&tokens); }
