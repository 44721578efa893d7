// The command line's help, made from the table.
#pragma once

#include <stdio.h>

#include "cli/table.h"

void help_overview(FILE *stream);
void help_command(FILE *stream, CommandId id);
