// Reads the command line by the table.
#pragma once

#include "base/error.h"
#include "cli/table.h"

typedef struct {
    const Flag *flag;  // NULL for an operand
    const char *text;  // points into argv
    double numbers[2]; // a number, a size, or the index of a choice
} Argument;

typedef struct {
    CommandId command;
    bool command_is_named; // `noisebox` and `noisebox x.lua` mean run
    Argument *arguments;
    int count;
} CommandLine;

// Call cli_free afterwards, even after a failure.
bool cli_parse(int argc, char **argv, CommandLine *line, Error *error);
void cli_free(CommandLine *line);

// The last use of an option, or NULL.
const Argument *cli_find(const CommandLine *line, const char *name);
const char *cli_first_operand(const CommandLine *line); // or NULL
int cli_command_named(const char *name);                // a CommandId, or -1
// Whether an operand is a shared link, and so no path.
bool cli_is_link(const char *word);
