#include "platform/fonts.h"

#include <stdio.h>

#include "platform/path_syntax.h"

// These come with Windows in every language: Chinese with Japanese kana, Korean, India's scripts, Thai,
// Arabic with Hebrew, and symbols.
static const char *const NAMES[] = {"msyh.ttc",     "malgun.ttf",  "Nirmala.ttf",
                                    "LeelawUI.ttf", "segoeui.ttf", "seguisym.ttf"};

SDL_RWops *system_font_open(uint32_t code, int choice) {
    (void)code;
    const char *windows = SDL_getenv("WINDIR");
    for (size_t index = 0; windows && index < SDL_arraysize(NAMES); index++) {
        char path[PATH_SIZE];
        snprintf(path, sizeof path, "%s/Fonts/%s", windows, NAMES[index]);
        SDL_RWops *file = SDL_RWFromFile(path, "rb");
        if (file && choice-- == 0) return file;
        if (file) SDL_RWclose(file);
    }
    return NULL;
}
