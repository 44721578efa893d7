// The folders of an instance's own file system, which common/disk.js names too.
#include "platform/places.h"

#include <stdio.h>

static bool fill(char *folder, const char *path) { return snprintf(folder, PATH_SIZE, "%s", path) > 0; }

bool places_home(char *folder) { return fill(folder, "/home"); }
bool places_settings(char *folder) { return fill(folder, "/settings"); }
bool places_program(char *folder) { return fill(folder, "/bin"); }
bool places_output(char *folder) { return false; }
