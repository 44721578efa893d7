#include "platform/path_syntax.h"

#include <string.h>

const char PATH_SEPARATORS[] = "/";

size_t path_root_length(const char *path) { return path[0] == '/'; }
int path_compare(const char *a, const char *b, size_t length) { return strncmp(a, b, length); }
void path_fold(const char *path, char folded[PATH_SIZE]) { memcpy(folded, path, strlen(path) + 1); }
void path_adopt(char *path) { (void)path; } // NOLINT(readability-non-const-parameter)
