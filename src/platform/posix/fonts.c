#include "platform/fonts.h"

#include <stdio.h>

#ifdef __APPLE__

SDL_RWops *system_font_open(uint32_t code, int choice) {
    (void)code;
    return choice == 0 ? SDL_RWFromFile("/System/Library/Fonts/Supplemental/Arial Unicode.ttf", "rb") : NULL;
}

#else

// Fontconfig is loaded when it is first needed, like Xlib, so that the program runs on a machine without it.
SDL_RWops *system_font_open(uint32_t code, int choice) {
    static void *library;
    if (!library) library = SDL_LoadObject("libfontconfig.so.1");
    if (!library || choice > 0) return NULL;
    void *(*parse)(const char *) = SDL_LoadFunction(library, "FcNameParse");
    void (*add_defaults)(void *) = SDL_LoadFunction(library, "FcDefaultSubstitute");
    void *(*match)(void *, void *, int *) = SDL_LoadFunction(library, "FcFontMatch");
    int (*get_string)(void *, const char *, int, char **) = SDL_LoadFunction(library, "FcPatternGetString");
    void (*destroy)(void *) = SDL_LoadFunction(library, "FcPatternDestroy");
    char name[64], *path = NULL;
    snprintf(name, sizeof name, ":charset=%x:color=false:scalable=true", (unsigned)code);
    void *wanted = parse(name);
    if (!wanted) return NULL;
    add_defaults(wanted);
    void *found = match(NULL, wanted, &(int){0});
    if (found) get_string(found, "file", 0, &path);
    SDL_RWops *file = path ? SDL_RWFromFile(path, "rb") : NULL;
    if (found) destroy(found);
    destroy(wanted);
    return file;
}

#endif
