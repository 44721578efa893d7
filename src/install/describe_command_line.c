// Run by the build: writes the man page or the bash completion from the table of commands and options.
#include <stdio.h>
#include <string.h>

#include "cli/table.h"

static void print_roff(const char *text) {
    for (; *text; text++) {
        if (*text == '-') putchar('\\');
        putchar(*text);
    }
}

static void print_man_flag(const Flag *flag) {
    printf(".TP\n.B ");
    if (flag->letter) printf("\\-%c, ", flag->letter);
    printf("\\-\\-");
    print_roff(flag->name);
    printf(" %s\n", flag->placeholder ? flag->placeholder : "");
    print_roff(flag->summary);
    for (int i = 0; flag->choices && flag->choices[i]; i++) printf("%s%s", i ? ", " : ": ", flag->choices[i]);
    puts(flag->repeats ? "; may be repeated." : ".");
}

static void print_man_page(void) {
    puts(".TH NOISEBOX 1 \"\" \"noisebox " NOISEBOX_VERSION "\"\n"
         ".SH NAME\nnoisebox \\- a Lua\\-scriptable sandbox for procedural noise\n"
         ".SH SYNOPSIS\n.B noisebox\n[COMMAND] [OPTION...]\n"
         ".SH DESCRIPTION\nWith no command, it opens the gallery.\n"
         "A TARGET is a file, or a name from\n.BR \"noisebox list\" .\n"
         ".SH COMMANDS");
    for (CommandId id = 0; id < COMMAND_COUNT; id++) {
        printf(".SS \"%s ", COMMANDS[id].name);
        print_roff(COMMANDS[id].operands);
        printf("\"\n%s.\n", COMMANDS[id].summary);
        for (const Flag *flag = FLAGS; flag->name; flag++)
            if (flag->commands != EVERY_COMMAND && flag_applies(flag, id)) print_man_flag(flag);
    }
    puts(".SH OPTIONS OF EVERY COMMAND");
    for (const Flag *flag = FLAGS; flag->name; flag++)
        if (flag->commands == EVERY_COMMAND) print_man_flag(flag);
    puts(".SH EXIT STATUS\n" EXIT_STATUSES "\n"
         ".SH FILES\n.TP\n.I $XDG_CONFIG_HOME/noisebox/presets\n"
         "Saved presets; by default under\n.IR ~/.config .\n"
         ".SH SEE ALSO\n.B noisebox help nb\nlists the Lua API.\n"
         "The manual is in\n.I share/doc/noisebox\nunder the prefix.");
}

// The command that has a flag of its own in place of the usual one of that name, or else any.
static const char *sole_command(const Flag *flag) {
    for (const Flag *later = flag + 1; later->name; later++)
        for (CommandId id = 0; id < COMMAND_COUNT; id++)
            if (strcmp(later->name, flag->name) == 0 && flag_applies(flag, id)) return COMMANDS[id].name;
    return "*";
}

static void print_value_cases(void) {
    for (const Flag *flag = FLAGS; flag->name; flag++) {
        if (flag->kind == VALUE_NONE) continue;
        const char *command = sole_command(flag);
        printf("  %s:--%s", command, flag->name);
        if (flag->letter) printf(" | %s:-%c", command, flag->letter);
        printf(") words='");
        for (int i = 0; flag->choices && flag->choices[i]; i++) printf("%s ", flag->choices[i]);
        printf("'%s ;;\n", flag->kind == VALUE_PATH ? " files=-f" : "");
    }
}

static void print_command_cases(void) {
    for (CommandId id = 0; id < COMMAND_COUNT; id++) {
        printf("    %s:-*) words='", COMMANDS[id].name);
        for (const Flag *flag = FLAGS; flag->name; flag++)
            if (flag_applies(flag, id)) printf("--%s ", flag->name);
        puts("' ;;");
        if (strstr(COMMANDS[id].operands, "TARGET"))
            printf("    %s:*) words=$(_noisebox_targets \"$1\") files=-f ;;\n", COMMANDS[id].name);
    }
}

static void print_bash_completion(void) {
    puts("_noisebox_targets() { \"$1\" list 2>/dev/null | awk '/--preset/ { exit } /^  / { print $1 }'; }\n\n"
         "_noisebox() {\n"
         "  local words='' files='' command=${COMP_WORDS[1]}\n"
         "  [[ $command == -* || $command == *.* ]] && command=run\n"
         "  case $command:$3 in");
    print_value_cases();
    puts("  *)\n    ((COMP_CWORD == 1)) && [[ $2 != -* ]] && command=help files=-f\n    case $command:$2 in");
    print_command_cases();
    printf("    help:*) words='");
    for (CommandId id = 0; id < COMMAND_COUNT; id++) printf("%s ", COMMANDS[id].name);
    puts("' ;;\n    esac\n    ;;\n  esac\n"
         "  mapfile -t COMPREPLY < <(compgen $files -W \"$words\" -- \"$2\")\n"
         "}\n\n"
         "complete -o filenames -F _noisebox noisebox");
}

int main(int argc, char **argv) {
    if (argc != 2) return 2;
    (strcmp(argv[1], "man") == 0 ? print_man_page : print_bash_completion)();
    return fflush(stdout) != 0;
}
