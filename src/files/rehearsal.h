// Running a script only to see what it is, or while it is being typed. What it writes and prints is thrown
// away.
#pragma once

#include <stdbool.h>

// Returns whether the rehearsal that this ends held anything back.
bool rehearsal_set(bool on);
// Lets the rest of this rehearsal print, perhaps only in the window.
void rehearsal_allow_printing(bool on_terminal);
// For code that is about to have an effect: true if it must not.
bool rehearsal_holds_back(void);
bool rehearsal_holds_back_printing(void);
bool rehearsal_spares_terminal(void);
