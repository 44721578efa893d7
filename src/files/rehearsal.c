#include "files/rehearsal.h"

static _Thread_local bool is_on, held_back, may_print, spares_terminal;

bool rehearsal_set(bool on) {
    bool before = held_back;
    is_on = on;
    held_back = may_print = spares_terminal = false;
    return before;
}

bool rehearsal_holds_back(void) {
    held_back |= is_on;
    return is_on;
}

void rehearsal_allow_printing(bool on_terminal) {
    may_print = true;
    spares_terminal = !on_terminal;
}

bool rehearsal_spares_terminal(void) { return spares_terminal; }
bool rehearsal_holds_back_printing(void) { return !may_print && rehearsal_holds_back(); }
