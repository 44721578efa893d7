#include "platform/fonts.h"

// A page cannot read the system's font files.
SDL_RWops *system_font_open(uint32_t code, int choice) {
    (void)code, (void)choice;
    return NULL;
}
