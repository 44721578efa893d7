#include "cli/parse.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "base/memory.h"
#include "base/suggest.h"
#include "files/path.h"

int cli_command_named(const char *name) {
    for (int id = 0; id < COMMAND_COUNT; id++)
        if (strcmp(COMMANDS[id].name, name) == 0) return id;
    return -1;
}

const Argument *cli_find(const CommandLine *line, const char *name) {
    for (int i = line->count - 1; i >= 0; i--)
        if (line->arguments[i].flag && strcmp(line->arguments[i].flag->name, name) == 0)
            return &line->arguments[i];
    return NULL;
}

const char *cli_first_operand(const CommandLine *line) {
    for (int i = 0; i < line->count; i++)
        if (!line->arguments[i].flag) return line->arguments[i].text;
    return NULL;
}

// Reads a decimal number within the flag's range. Returns what follows it, or NULL.
static const char *read_number(const char *text, const Flag *flag, double *number) {
    char digits[64], *end;
    size_t length = strspn(text, flag->kind == VALUE_NUMBER ? "0123456789.eE+-" : "0123456789");
    if (length == 0 || length >= sizeof digits) return NULL;
    snprintf(digits, sizeof digits, "%.*s", (int)length, text);
    *number = strtod(digits, &end);
    return *end == '\0' && *number >= flag->low && *number <= flag->high ? text + length : NULL;
}

static bool read_choice(Argument *argument, Error *error) {
    const Flag *flag = argument->flag;
    for (int i = 0; flag->choices[i]; i++) {
        argument->numbers[0] = i;
        if (strcmp(flag->choices[i], argument->text) == 0) return true;
    }
    char advice[256];
    return error_set(error, "--%s cannot be '%s'%s", flag->name, argument->text,
                     suggest_from(argument->text, flag->choices, advice, sizeof advice));
}

static bool read_value(Argument *argument, Error *error) {
    const Flag *flag = argument->flag;
    const char *text = argument->text, *rest;
    switch (flag->kind) {
    case VALUE_NUMBER:
    case VALUE_INTEGER:
        rest = read_number(text, flag, &argument->numbers[0]);
        return (rest && !*rest) ||
               error_set(error, "--%s must be a %snumber from %.10g to %.10g, not '%s'", flag->name,
                         flag->kind == VALUE_INTEGER ? "whole " : "", flag->low, flag->high, text);
    case VALUE_SIZE:
        rest = read_number(text, flag, &argument->numbers[0]);
        rest = rest && (*rest == 'x' || *rest == 'X') ? read_number(rest + 1, flag, &argument->numbers[1])
                                                      : NULL;
        return (rest && !*rest) ||
               error_set(error, "--%s must be WIDTHxHEIGHT, each from %.10g to %.10g, not '%s'", flag->name,
                         flag->low, flag->high, text);
    case VALUE_SETTING:
        return (text[0] != '=' && strchr(text, '=')) ||
               error_set(error, "--%s must be %s, not '%s'", flag->name, flag->placeholder, text);
    case VALUE_CHOICE: return read_choice(argument, error);
    default:
        return text[0] || error_set(error, "--%s needs %s, but it is empty", flag->name, flag->placeholder);
    }
}

static const Flag *find_flag(const char *word, CommandId command, Error *error) {
    char name[64];
    bool is_long = word[1] == '-';
    snprintf(name, sizeof name, "%.*s", (int)strcspn(word + 1 + is_long, "="), word + 1 + is_long);
    Suggestion suggestion = suggestion_for(name);
    const Flag *found = NULL;
    for (const Flag *flag = FLAGS; flag->name; flag++) {
        bool is_named = is_long ? strcmp(flag->name, name) == 0 : flag->letter == word[1] && !word[2];
        if (is_named && !(found && flag_applies(found, command))) found = flag;
        suggestion_offer(&suggestion, flag->name);
    }
    if (found) return found;
    const char *dashes = is_long ? "--" : "-";
    if (suggestion.best)
        error_set(error, "there is no option %s%s; did you mean --%s?", dashes, name, suggestion.best);
    else
        error_set(error, "there is no option %s%s; `noisebox help` lists them", dashes, name);
    return NULL;
}

// Reads the option at `**word`, moving on if its value is the next word.
static bool read_flag(char ***word, CommandId command, Argument *argument, Error *error) {
    const Flag *flag = argument->flag = find_flag(**word, command, error);
    if (!flag) return false;
    char *equals = strchr(**word, '=');
    if (flag->kind == VALUE_NONE) return !equals || error_set(error, "--%s takes no value", flag->name);
    const char *next = (*word)[1];
    if (!equals && (!next || strncmp(next, "--", 2) == 0))
        return error_set(error, "%s needs a value: %s", **word, flag->placeholder);
    char *text = equals ? equals + 1 : *++*word;
    if (flag->kind == VALUE_PATH) path_adopt(text);
    argument->text = text;
    return read_value(argument, error);
}

static bool refuse_operand(const CommandLine *line, const char *extra, Error *error) {
    const Command *command = &COMMANDS[line->command];
    return error_set(error, "'%s' is one word too many; the usage is: noisebox %s %s", extra, command->name,
                     command->operands);
}

// `noisebox rendr x` parses as a run of "rendr", and would fail for some other reason.
static bool check_command_spelling(const CommandLine *line, Error *error) {
    const char *first = cli_first_operand(line);
    if (line->command_is_named || !first) return true;
    Suggestion suggestion = suggestion_for(first);
    for (int id = 0; id < COMMAND_COUNT; id++) suggestion_offer(&suggestion, COMMANDS[id].name);
    if (strchr(first, '.') || path_next_separator(first)) return true;
    if (!suggestion.best)
        return error_set(error, "there is no command '%s'; `noisebox help` lists them", first);
    return error_set(error, "there is no command '%s'; did you mean '%s'?", first, suggestion.best);
}

static bool check_fit(const CommandLine *line, Error *error) {
    const Command *command = &COMMANDS[line->command];
    int operands = 0;
    for (const Argument *argument = line->arguments; argument < line->arguments + line->count; argument++) {
        if (!argument->flag && ++operands > command->most) return refuse_operand(line, argument->text, error);
        if (argument->flag && strcmp(argument->flag->name, "sweep") == 0 &&
            argument != cli_find(line, "sweep"))
            return error_set(error, "--sweep varies one parameter, so it can be given only once");
        if (argument->flag && !flag_applies(argument->flag, line->command))
            return error_set(error, "--%s does not apply to %s; `noisebox help %s` lists what does",
                             argument->flag->name, command->name, command->name);
    }
    if (operands < command->fewest)
        return error_set(error, "%s needs more; the usage is: noisebox %s %s", command->name, command->name,
                         command->operands);
    for (const Flag *flag = FLAGS; flag->name; flag++)
        if (flag->required && flag_applies(flag, line->command) && !cli_find(line, flag->name))
            return error_set(error, "%s needs -%c %s", command->name, flag->letter, flag->placeholder);
    return true;
}

// An option may come before its command.
static CommandId likely_command(const CommandLine *line, char **rest) {
    for (; !line->command_is_named && *rest; rest++)
        if (cli_command_named(*rest) >= 0 && rest[1]) return (CommandId)cli_command_named(*rest);
    return line->command;
}

bool cli_is_link(const char *word) {
    static const char *const schemes[] = {"http://", "https://", "noisebox:"};
    for (const char *const *scheme = schemes; scheme < schemes + COUNT_OF(schemes); scheme++)
        if (strncmp(word, *scheme, strlen(*scheme)) == 0) return true;
    return false;
}

bool cli_parse(int argc, char **argv, CommandLine *line, Error *error) {
    *line = (CommandLine){COMMAND_RUN, false, memory_zeroed(argc, sizeof(Argument), error), 0};
    if (!line->arguments) return false;
    bool options_ended = false;
    for (char **word = argv + 1; *word; word++) {
        bool may_be_command = !options_ended && !line->command_is_named && !cli_first_operand(line);
        if (!options_ended && strcmp(*word, "--") == 0) {
            options_ended = true;
        } else if (!options_ended && (*word)[0] == '-' && (*word)[1]) {
            if (!read_flag(&word, likely_command(line, word), &line->arguments[line->count++], error))
                return false;
        } else if (may_be_command && cli_command_named(*word) >= 0) {
            line->command = (CommandId)cli_command_named(*word);
            line->command_is_named = true;
        } else {
            if (!cli_is_link(*word)) path_adopt(*word);
            line->arguments[line->count++].text = *word;
        }
    }
    if (cli_find(line, "help") || cli_find(line, "version") || check_fit(line, error)) return true;
    check_command_spelling(line, error);
    return false;
}

void cli_free(CommandLine *line) { memory_free(line->arguments); }
