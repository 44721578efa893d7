#include "platform/places.h"

#include <SDL.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef __APPLE__
static const char SETTINGS_IN_HOME[] = "/Library/Application Support";
#else
static const char SETTINGS_IN_HOME[] = "/.config";
#endif

static bool fill(char *folder, const char *start, const char *rest) {
    return start && start[0] && snprintf(folder, PATH_SIZE, "%s%s", start, rest) < PATH_SIZE;
}

bool places_home(char *folder) { return fill(folder, getenv("HOME"), ""); }

// By the XDG Base Directory Specification, which says to ignore a relative path.
bool places_settings(char *folder) {
    const char *settings = getenv("XDG_CONFIG_HOME"), *home = getenv("HOME");
    if (settings && settings[0] == '/') return fill(folder, settings, "");
    return home && home[0] == '/' && fill(folder, home, SETTINGS_IN_HOME);
}

bool places_program(char *folder) {
    char *found = SDL_GetBasePath();
    bool fits = fill(folder, found, "");
    SDL_free(found);
    return fits;
}

// A desktop starts programs in the user's home, which will do.
bool places_output(char *folder) {
    folder[0] = '\0';
    return false;
}
