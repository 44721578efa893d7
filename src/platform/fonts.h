// The system's own fonts, for characters that the bundled ones lack. For the main thread.
#pragma once

#include <SDL.h>

// Opens a font that may have a shape for `code`, for the caller to close. Count `choice` up from 0: it gives
// NULL once there are no more.
SDL_RWops *system_font_open(uint32_t code, int choice);
