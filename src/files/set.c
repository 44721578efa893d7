#include "files/set.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/ascii.h"
#include "base/dictionary.h"
#include "files/grants.h"
#include "files/inputs.h"
#include "files/ledger.h"
#include "files/watch.h"
#include "platform/thread.h"

typedef struct Member {
    struct Member *next;
    const char *temporary; // lies after the path; empty for a deletion
    char path[];
} Member;

struct FileSet {
    FileSet *next;          // among the open ones
    Member *members, **end; // in the order of writing
    Member *waiting;        // the first that has not taken its name
    Member *folders;
    Member *unmarked; // to be listed in their folders' ledgers
    Ledger ledger;
    Dictionary guarded;
    Dictionary names;     // the members' paths, by the same in lower case
    const char *twins[2]; // the first two paths that are one name
    bool replaces, refused, finished;
    char named[PATH_SIZE];
};

// Held while files take their names, so that a signal finds a set whole.
static Mutex lock;
static FileSet *open_sets;
static _Thread_local FileSet *gathering;

static Member *member_new(const char *path, const char *temporary, Member *next) {
    size_t path_size = strlen(path) + 1, temporary_size = strlen(temporary) + 1;
    Member *member = malloc(sizeof *member + path_size + temporary_size);
    if (!member) return NULL;
    member->next = next;
    memcpy(member->path, path, path_size);
    member->temporary = memcpy(member->path + path_size, temporary, temporary_size);
    return member;
}

static void members_free(Member *member) {
    for (Member *next; member; member = next) {
        next = member->next;
        free(member);
    }
}

FileSet *file_set_new(const char *named, Error *error) {
    FileSet *set = calloc(1, sizeof *set);
    if (!set) error_set(error, "out of memory");
    if (!set || (named && !path_resolve(named, set->named, error))) {
        free(set);
        return NULL;
    }
    set->end = &set->members;
    mutex_lock(&lock);
    set->next = open_sets;
    open_sets = set;
    mutex_unlock(&lock);
    return set;
}

static void drop_waiting(const FileSet *set) {
    for (const Member *member = set->waiting; member; member = member->next) disk_delete(member->temporary);
    for (const Member *folder = set->folders; folder; folder = folder->next) disk_delete_folder(folder->path);
}

// Lists the first one and those that follow it in the same folder, and gives the next.
static const Member *list_one_folder(const Member *member, const char **paths) {
    char first[PATH_SIZE], folder[PATH_SIZE];
    size_t count = 0;
    for (path_folder(member->path, first); member; member = member->next) {
        path_folder(member->path, folder);
        if (strcmp(folder, first) != 0) break;
        if (grants_was_written(member->path) && path_kind(member->path) == PATH_FILE)
            paths[count++] = member->path;
    }
    if (count) ledger_add(paths, count);
    return member;
}

// Also for a set that failed, since its first tiles stay.
static void list_unmarked(FileSet *set) {
    size_t count = 0;
    for (const Member *member = set->unmarked; member; member = member->next) count++;
    const char **paths = count ? (const char **)calloc(count, sizeof *paths) : NULL;
    for (const Member *member = set->unmarked; paths && member;) member = list_one_folder(member, paths);
    free((void *)paths);
    members_free(set->unmarked);
    set->unmarked = NULL;
}

void file_set_drop(FileSet *set) {
    list_unmarked(set);
    mutex_lock(&lock);
    drop_waiting(set);
    set->waiting = NULL;
    set->finished = true;
    members_free(set->folders);
    set->folders = NULL;
    mutex_unlock(&lock);
}

void file_set_free(FileSet *set) {
    file_set_drop(set);
    mutex_lock(&lock);
    FileSet **link = &open_sets;
    while (*link != set) link = &(*link)->next;
    *link = set->next;
    mutex_unlock(&lock);
    dictionary_clear(&set->names);
    members_free(set->members);
    dictionary_clear(&set->guarded);
    ledger_clear(&set->ledger);
    free(set);
}

void file_set_abandon_all(void) {
    mutex_lock(&lock);
    for (const FileSet *set = open_sets; set; set = set->next) drop_waiting(set);
}

FileSet *file_set_gather(FileSet *set) {
    FileSet *before = gathering;
    gathering = set;
    return before;
}

bool file_set_was_refused(const FileSet *set) { return set->refused; }

static bool prepend(Member **list, const char *path) {
    Member *member = member_new(path, "", *list);
    if (member) *list = member;
    return member != NULL;
}

bool file_set_guard(const char *path, Error *error) {
    char resolved[PATH_SIZE];
    if (!path_resolve(path, resolved, error)) return false;
    return !gathering || dictionary_add(&gathering->guarded, resolved, strlen(resolved)) ||
           error_set(error, "out of memory");
}

bool file_set_guard_unlisted(const char *path, Error *error) {
    char resolved[PATH_SIZE];
    if (!gathering) return true;
    if (!grants_check_write(path, resolved, error)) return false;
    if (!prepend(&gathering->unmarked, resolved)) return error_set(error, "out of memory");
    return path_kind(resolved) == PATH_MISSING || ledger_lists(&gathering->ledger, resolved) ||
           file_set_guard(resolved, error);
}

void file_set_note_folder(const char *path) {
    mutex_lock(&lock);
    if (gathering) prepend(&gathering->folders, path);
    mutex_unlock(&lock);
}

static bool take_name(const char *temporary, const char *path, Error *error) {
    watch_forget(path);
    inputs_forget(path);
    if (!temporary[0])
        return disk_delete(path) ||
               error_set(error, "cannot delete '%s': %s", path_shown(path), strerror(errno));
    if (disk_replace(temporary, path)) {
        grants_note_written(path);
        return true;
    }
    error_set(error, "cannot write '%s': %s", path_shown(path), strerror(errno));
    disk_delete(temporary);
    return false;
}

static bool note_name(FileSet *set, char *path) {
    char lower[PATH_SIZE];
    path_fold(path, lower);
    size_t length = strlen(lower);
    for (size_t i = 0; i < length; i++) lower[i] = ascii_lower(lower[i]);
    void **first = dictionary_add(&set->names, lower, length);
    if (!first) return false;
    if (!*first)
        *first = path;
    else if (!set->twins[0])
        set->twins[0] = *first, set->twins[1] = path;
    return true;
}

bool file_set_deliver(const char *temporary, const char *path, Error *error) {
    FileSet *set = gathering;
    if (!temporary) temporary = "";
    if (!set) return take_name(temporary, path, error);
    Member *member = member_new(path, temporary, NULL);
    if (!member || !note_name(set, member->path)) {
        free(member);
        disk_delete(temporary);
        return error_set(error, "out of memory");
    }
    set->replaces |= path_kind(path) != PATH_MISSING;
    mutex_lock(&lock);
    *set->end = member;
    set->end = &member->next;
    if (!set->waiting) set->waiting = member;
    mutex_unlock(&lock);
    return true;
}

static bool changes_bytes(const Member *member) {
    FILE *before = disk_open(member->path), *after = disk_open(member->temporary);
    bool same = before && after;
    for (int byte = 0; same && byte != EOF;) same = (byte = getc(before)) == getc(after);
    if (before) fclose(before);
    if (after) fclose(after);
    return !same;
}

static bool may_replace(const FileSet *set, const Member *member, Error *error) {
    const char *path = member->path, *shown = path_shown(path);
    if (path_kind(path) == PATH_MISSING || strcmp(path, set->named) == 0) return true;
    // A script that loads a file and saves it again renews its companions too, as does one that saves twice.
    bool is_renewal = set->named[0] && (inputs_include(set->named) || grants_was_written(path));
    if (inputs_include(path) && !is_renewal)
        return error_set(error, "'%s' is an input, and would be lost; write to another name", shown);
    if (!set->named[0] && grants_was_written(path) && changes_bytes(member))
        return error_set(error, "the script saves '%s' itself, and that would be lost; write to another name",
                         shown);
    if (dictionary_find(&set->guarded, path, strlen(path)) && changes_bytes(member))
        return error_set(
            error,
            "'%s' is not from an earlier save of this, and would be lost; move it, or write to another name",
            shown);
    return true;
}

static bool names_are_distinct(const FileSet *set, Error *error) {
    if (!set->twins[0]) return true;
    const char *first = path_shown(set->twins[0]), *second = path_shown(set->twins[1]);
    if (strcmp(first, second) == 0)
        return error_set(error, "two things would be written to '%s'; give one of them another name", first);
    return error_set(error, "'%s' and '%s' are one file on many systems; give one of them another name",
                     first, second);
}

// The files that have taken their names early replaced nothing, so deleting them puts everything back.
static bool refuse(FileSet *set) {
    for (const Member *member = set->members; member != set->waiting; member = member->next)
        disk_delete(member->path);
    file_set_drop(set);
    set->refused = true;
    return false;
}

static bool settle(FileSet *set, Error *error) {
    bool going = names_are_distinct(set, error);
    for (const Member *member = set->waiting; member && going; member = member->next)
        going = may_replace(set, member, error);
    if (!going) return refuse(set);
    mutex_lock(&lock);
    for (; set->waiting && going; set->waiting = set->waiting->next)
        going = take_name(set->waiting->temporary, set->waiting->path, error);
    mutex_unlock(&lock);
    return going;
}

bool file_set_commit(FileSet *set, Error *error) {
    if (set->finished) return error_set(error, "these files are finished");
    set->finished = true;
    return settle(set, error);
}

bool file_set_commit_new(FileSet *set, Error *error) {
    if (set->finished) return error_set(error, "these files are finished");
    return (set->replaces && !set->twins[0]) || settle(set, error);
}
