// A page is closed without being asked, and cannot start itself again.
#include "platform/process.h"

#include <stdlib.h>

#include "platform/web/imports.h"

uint64_t process_id(void) { return (uint64_t)js_process_id(); }

void process_catch_endings(void) {}
bool process_is_asked_to_end(void) { return false; }
void process_end_as_asked(void) { abort(); }

void process_relaunch(char **argv, FILE *handover) {}
FILE *process_take_handover(void) { return NULL; }
