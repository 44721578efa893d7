#include "cli/access.h"

#include <string.h>

#include "files/grants.h"
#include "files/read.h"
#include "files/user_files.h"
#include "platform/places.h"

// The target itself if it is a folder, else the one that holds it.
static bool folder_of(const char *target, char *folder, Error *error) {
    if (!path_resolve(target, folder, error)) return false;
    if (path_kind(folder) != PATH_FOLDER) path_folder(folder, folder);
    return true;
}

static bool grant_folder_of(GrantKind kind, const char *target, Error *error) {
    char folder[PATH_SIZE];
    return path_kind(target) == PATH_MISSING ||
           (folder_of(target, folder, error) && grants_add(kind, folder, error));
}

// A folder that holds the user's home is no project, and all of their documents lie under it.
static bool grant_project(const char *target, GrantKind kind_for_home, Error *error) {
    char folder[PATH_SIZE], named[PATH_SIZE], home[PATH_SIZE];
    if (!folder_of(target, folder, error)) return false;
    // With no home, only a root folder is sure to hold the user's documents.
    if (!places_home(named)) snprintf(named, sizeof named, "%.*s", (int)path_root_length(folder), folder);
    if (!path_resolve(named, home, error)) return false;
    return grants_add(path_is_within(home, folder) ? kind_for_home : GRANT_READ_VISIBLE, folder, error);
}

bool access_grant_target(const char *path, Error *error) {
    PathKind kind = path_kind(path);
    if (kind == PATH_MISSING) return true;
    if (kind == PATH_FOLDER) return grant_project(path, GRANT_SEARCH_SOURCE, error);
    char resolved[PATH_SIZE];
    if (!path_resolve(path, resolved, error)) return false;
    // One of the user's own sketches has no claim on the others.
    return (grants_is_private(resolved) || grant_project(path, GRANT_READ_SOURCE, error)) &&
           (path_has_extension(path, ".lua") ? grants_add(GRANT_READ, path, error)
                                             : grants_add_document(path, error));
}

static bool resolve_script_name(const char *name, char *file, Error *error) {
    char sketch[PATH_SIZE + 8];
    snprintf(sketch, sizeof sketch, "%s%s", name, path_has_extension(name, ".lua") ? "" : ".lua");
    return path_resolve(sketch, file, error);
}

// The file need not exist yet. A bundled name stands for no file here, so it opens up no folder.
static bool grant_edited_file(const char *name, Error *error) {
    char file[PATH_SIZE];
    if (path_kind(name) != PATH_MISSING) return access_grant_target(name, error);
    if (!resolve_script_name(name, file, error)) return false;
    bool is_meant = path_has_extension(name, ".lua") || path_kind(file) == PATH_FILE;
    return (!is_meant || grants_is_private(file) || grant_project(file, GRANT_READ_SOURCE, error)) &&
           grants_add(GRANT_READ, file, error);
}

static bool grant_new_files(const char *name, Error *error) {
    char folder[PATH_SIZE], file[PATH_SIZE];
    if (!resolve_script_name(name, file, error)) return false;
    path_folder(file, folder);
    return grants_add(GRANT_WRITE, file, error) &&
           grants_add_inside(GRANT_WRITE, folder, ".luarc.json", error);
}

static bool grant_operand(const CommandLine *line, const char *operand, Error *error) {
    if (cli_is_link(operand)) return true;
    if (line->command == COMMAND_NEW) return grant_new_files(operand, error);
    if (line->command == COMMAND_EDIT) return grant_edited_file(operand, error);
    if (cli_find(line, "update") && !grant_folder_of(GRANT_WRITE_EXPECTED, operand, error)) return false;
    if (line->command == COMMAND_CHECK && !grant_folder_of(GRANT_READ_EXPECTED, operand, error)) return false;
    return access_grant_target(operand, error);
}

static bool grant_if_file(const char *text, Error *error) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s", text);
    path_adopt(path);
    return path_kind(path) != PATH_FILE || grants_add_document(path, error);
}

static bool grant_listed_files(const char *list, Error *error) {
    for (const char *at = list; *at; at += *at == ',') {
        char path[PATH_SIZE];
        int length = (int)strcspn(at, ",");
        snprintf(path, sizeof path, "%.*s", length, at);
        if (!grant_if_file(path, error)) return false;
        at += length;
    }
    return true;
}

// A folder is made for a batch of files. For a single file, a missing folder is more likely a slip.
static bool grant_output(const CommandLine *line, const char *path, Error *error) {
    if (line->command == COMMAND_RENDER && strcmp(path, "-") == 0) return true; // standard output
    if (path_ends_in_separator(path) || line->command == COMMAND_PUBLISH ||
        (line->command == COMMAND_EXPORT && path_kind(path) == PATH_FOLDER))
        return grants_add(GRANT_WRITE, path, error);
    char folder[PATH_SIZE];
    if (!path_resolve(path, folder, error)) return false;
    path_folder(folder, folder);
    bool is_batch = strchr(path, '%') || cli_find(line, "sweep") || cli_find(line, "tiles");
    if (!is_batch && path_kind(folder) == PATH_MISSING)
        return error_set(error, "cannot write '%s': there is no folder '%s'", path, path_shown(folder));
    return grants_add(GRANT_WRITE_SIBLINGS, path, error);
}

static bool grant_argument(const CommandLine *line, const Argument *argument, Error *error) {
    const char *text = argument->text;
    if (!argument->flag) return grant_operand(line, text, error);
    const char *name = argument->flag->name;
    if (strcmp(name, "set") == 0) return grant_if_file(strchr(text, '=') + 1, error);
    if (strcmp(name, "sweep") == 0) return grant_listed_files(strchr(text, '=') + 1, error);
    if (strcmp(name, "preset") == 0) return grant_if_file(text, error);
    if (strcmp(name, "allow-read") == 0)
        return grants_add(GRANT_READ, text, error) && grant_if_file(text, error);
    if (strcmp(name, "runtime") == 0) return grants_add(GRANT_READ_VISIBLE, text, error);
    if (strcmp(name, "output") == 0) return grant_output(line, text, error);
    if (strcmp(name, "trust") == 0) grants_trust();
    return true;
}

static bool grant_out(const CommandLine *line, char *out, Error *error) {
    const Argument *named = cli_find(line, "out");
    if (named) return path_resolve(named->text, out, error) && grants_add(GRANT_WRITE, out, error);
    char usual[PATH_SIZE];
    if (places_output(usual)) return path_resolve(usual, out, error) && grants_add(GRANT_WRITE, out, error);
    // A folder that somebody sent may hold a link called "out".
    char working[PATH_SIZE];
    return path_resolve(".", working, error) && path_join(working, "out", out, error) &&
           grants_add_inside(GRANT_WRITE, working, "out", error);
}

static bool grant_settings(char *presets, Error *error) {
    char settings[PATH_SIZE], own[PATH_SIZE];
    presets[0] = '\0';
    if (!places_settings(settings)) return true;
    return path_join(settings, "noisebox", own, error) && user_files_set_folder(own, error) &&
           path_join(own, "presets", presets, error) && grants_add(GRANT_READ, presets, error) &&
           grants_protect(presets, error);
}

static bool grant_bundled(const char *name, Error *error) {
    char folder[PATH_SIZE];
    return path_join(files_home(), name, folder, error) && grants_add(GRANT_READ, folder, error);
}

bool access_grant(const CommandLine *line, UserFolders *folders, Error *error) {
    if (!grant_settings(folders->presets, error)) return false;
    for (int i = 0; i < line->count; i++)
        if (!grant_argument(line, &line->arguments[i], error)) return false;
    if (line->command == COMMAND_CHECK && !grant_project(".", GRANT_READ_SOURCE, error)) return false;
    if (line->command == COMMAND_PUBLISH &&
        !(grant_bundled("web", error) && grant_bundled("build/web/site", error)))
        return false;
    return grant_bundled("scripts", error) && grant_bundled("fonts", error) &&
           grant_out(line, folders->out, error);
}
