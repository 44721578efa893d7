#include "files/user_files.h"

#include <string.h>

#include "files/grants.h"
#include "files/write.h"

enum { LARGEST_FILE = 16 << 20 };

static char user_folder[PATH_SIZE];

bool user_files_set_folder(const char *folder, Error *error) {
    return path_resolve(folder, user_folder, error) && grants_make_private(user_folder, error);
}

const char *user_files_folder(void) { return user_folder; }

static bool stays_inside(const char *name) {
    if (path_is_absolute(name) || name[0] == '.') return false;
    while ((name = path_next_separator(name)))
        if (*++name == '.') return false;
    return true;
}

bool user_files_locate(const char *name, char *path, Error *error) {
    char joined[PATH_SIZE];
    if (!user_folder[0]) return error_set(error, "there is no folder for your files, since HOME is not set");
    if (!stays_inside(name)) return error_set(error, "'%s' is not a name among your files", name);
    return path_join(user_folder, name, joined, error) && path_resolve(joined, path, error);
}

bool user_files_locate_script(const char *script, bool for_writing, char *path, Error *error) {
    char bundled[PATH_SIZE];
    if (!grants_check_read(script, path, error) || !path_join(files_home(), "scripts", bundled, error))
        return false;
    return !for_writing || !path_is_within(path, bundled) ||
           error_set(error, "cannot write '%s': it is among the bundled scripts", path_shown(path));
}

bool user_files_read(const char *path, Bytes *bytes, Error *error) {
    *bytes = (Bytes){0};
    if (path_kind(path) == PATH_MISSING) return true;
    grants_lift_for(path);
    bool read = files_read_up_to(path, LARGEST_FILE, bytes, error);
    grants_lift_for(NULL);
    return read;
}

bool user_files_write(const char *path, const char *data, size_t size, bool hurried, Error *error) {
    FileWriter writer;
    grants_lift_for(path);
    bool written = files_begin(&writer, path, error);
    if (written) {
        writer.is_hurried = hurried;
        fwrite(data, 1, size, writer.stream);
        written = files_commit(&writer, error);
    }
    grants_lift_for(NULL);
    return written;
}

bool user_files_remove(const char *path, Error *error) {
    grants_lift_for(path);
    bool removed = path_kind(path) == PATH_MISSING || files_remove(path, error);
    grants_lift_for(NULL);
    return removed;
}
