// Where the program starts on Windows: it gives `main` its arguments as UTF-8, and its streams as bytes.
#include <stdlib.h>
#include <string.h>

#include "platform/disk.h"
#include "platform/places.h"
#include "platform/windows/console.h"
#include "platform/windows/spelling.h"
#include "platform/windows/system.h"

int main(int argc, char **argv);

int _dowildcard = -1; // NOLINT(bugprone-reserved-identifier): Windows' shells leave "*.lua" to the program

static char *to_utf8(const wchar_t *wide) {
    int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = malloc(size);
    if (!text) abort();
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL);
    return text;
}

// Explorer shows a zip as a folder, and runs a program from it without the files beside it.
static bool is_unpacked(void) {
    char folder[PATH_SIZE], scripts[PATH_SIZE + 8];
    if (!places_program(folder)) return false;
    snprintf(scripts, sizeof scripts, "%s/scripts", folder);
    if (disk_status(scripts).kind == PATH_FOLDER) return true;
    fputs("noisebox: its scripts folder is not beside it. Unpack the whole of noisebox.zip with \"Extract "
          "All\", and start noisebox.exe from there.\n",
          stderr);
    return false;
}

int wmain(int argc, wchar_t **wide) {
    char **argv = calloc((size_t)argc + 1, sizeof *argv);
    if (!argv) abort();
    for (int i = 0; i < argc; i++) argv[i] = to_utf8(wide[i]);
    // A double-click gives no arguments, and a file dropped on the program gives its whole path.
    console_prepare(argc == 1 || spelling_root_length(argv[1]) > 0);
    int status = is_unpacked() ? main(argc, argv) : EXIT_FAILURE;
    if (status != EXIT_SUCCESS && console_was_left()) console_show_errors();
    exit(status);
}
