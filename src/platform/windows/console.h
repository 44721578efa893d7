// The console. noisebox.exe is a console program, so that shells wait for it. When it is started from the
// desktop, Windows makes a console for it alone, which it gives up.
#pragma once

#include <stdbool.h>

// Makes the standard streams binary, and a console UTF-8 until the program ends. `is_for_window` says that a
// console of the program's own would have nothing to show.
void console_prepare(bool is_for_window);

// Closes the console, unless a shell shares it or a stream is redirected. Errors are then kept for a box.
void console_leave(void);
bool console_was_left(void);
// Shows the last of what was written to stderr since the console was left.
void console_show_errors(void);

// The next byte of what is typed, as UTF-8, or EOF after Ctrl+Z or Ctrl+D.
int console_next_typed(void);
