// Splits Lua source into tokens, passing over comments as Lua does. Operators of other languages, such as
// "!=" and "+=", are one token each. It takes any bytes, and allocates nothing.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum { TOKEN_END, TOKEN_NAME, TOKEN_KEYWORD, TOKEN_NUMBER, TOKEN_STRING, TOKEN_SYMBOL } TokenKind;

typedef struct {
    TokenKind kind;
    const char *start, *end; // in the source
    int line;                // on which it starts
    int indent;              // of that line, in characters
    bool starts_line;
} Token;

// Copy one to look ahead.
typedef struct {
    const char *at, *end;
    int line, indent, last_token_line;
} Tokens;

// `code[size]` must be a zero byte, as in Lua's strings.
Tokens tokens_of(const char *code, size_t size);
Token tokens_next(Tokens *tokens);
Token tokens_peek(Tokens tokens);

// Whether it is one of the words, which have spaces between them. "<name>", "<number>" and "<string>" stand
// for any token of that kind.
bool token_is(Token token, const char *words);
// A name that is in no source.
Token token_named(const char *name, size_t length);
