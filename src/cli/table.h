// The one table of commands and options.
#pragma once

#include <stdbool.h>

typedef enum {
    COMMAND_RUN,
    COMMAND_EDIT,
    COMMAND_RENDER,
    COMMAND_EXPORT,
    COMMAND_CHECK,
    COMMAND_MARK,
    COMMAND_PUBLISH,
    COMMAND_BENCH,
    COMMAND_LIST,
    COMMAND_NEW,
    COMMAND_REPL,
    COMMAND_HELP,
    COMMAND_COUNT,
} CommandId;

typedef struct {
    const char *name;
    const char *operands; // as the usage line shows them
    int fewest, most;     // operands
    const char *summary;
} Command;

typedef enum {
    VALUE_NONE,
    VALUE_TEXT,
    VALUE_PATH,
    VALUE_NUMBER,
    VALUE_INTEGER,
    VALUE_SIZE,    // WxH
    VALUE_SETTING, // NAME=VALUE
    VALUE_CHOICE,
} ValueKind;

typedef struct {
    const char *name;
    ValueKind kind;
    const char *placeholder;
    unsigned commands; // a bit for each CommandId that takes it
    const char *summary;
    double low, high;
    const char *const *choices;
    char letter;
    bool repeats;
    bool required;
} Flag;

enum { EVERY_COMMAND = (1 << COMMAND_COUNT) - 1 };

#define EXIT_STATUSES "0 fine, 1 a script error or a failed check, 2 a wrong command line, 3 a limit was hit."

extern const Command COMMANDS[COMMAND_COUNT];
extern const Flag FLAGS[]; // ends with a NULL name

static inline bool flag_applies(const Flag *flag, CommandId command) { return flag->commands >> command & 1; }
