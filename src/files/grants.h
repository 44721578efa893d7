// What may be read and written. Nothing may until it is granted, and only the user's own acts grant anything.
#pragma once

#include "files/path.h"

typedef enum {            // those for reading come first
    GRANT_READ,           // a file, or a folder and all under it
    GRANT_READ_VISIBLE,   // the same, without what is hidden below it: a name that starts with a dot
    GRANT_READ_SOURCE,    // only the visible .lua files under a folder
    GRANT_SEARCH_SOURCE,  // the same, and the names of the folders
    GRANT_READ_EXPECTED,  // the visible PNG and EXR files of any folder named expected/ under this one
    GRANT_WRITE,          // a file, or a folder and all under it
    GRANT_WRITE_SIBLINGS, // a.png, and beside it a.json, a-0001.png, a-sheet.png; "%04d" in the name stands
                          // for digits
    GRANT_WRITE_EXPECTED, // the files of any folder named expected/ under this one
} GrantKind;

bool grants_add(GrantKind kind, const char *path, Error *error);
// Grants `folder`/`name` without following it if it is a link, for a place that the user did not name.
bool grants_add_inside(GrantKind kind, const char *folder, const char *name, Error *error);
// Grants reading a file that the user named, and the sidecars that may describe it, such as a .json or .prj.
bool grants_add_document(const char *path, Error *error);
void grants_trust(void); // grants everything
bool grants_are_trusted(void);
void grants_clear(void);

// Each resolves `path` and refuses it, naming the option that would allow it, if no grant covers it.
bool grants_check_read(const char *path, char *resolved, Error *error);
bool grants_check_write(const char *path, char *resolved, Error *error);

// A script may read back what this run wrote.
void grants_note_written(const char *resolved);
bool grants_was_written(const char *resolved);

// Whether a folder's listing may show this entry, which is not followed if it is a link.
bool grants_allow_listing(const char *entry);

// No grant allows writing in the protected folder. While it is open, nothing else may be written.
bool grants_protect(const char *folder, Error *error);
void grants_open_protected(bool open);

// Nor does any allow writing in the private folder, and only one for a place inside it allows reading there.
bool grants_make_private(const char *folder, Error *error);
bool grants_is_private(const char *resolved);

// Lets this thread read and write one file whatever the grants, until it is called with NULL. That is no act
// of a script's, so the file does not count as one that the run has read or written.
void grants_lift_for(const char *resolved);
bool grants_are_lifted(void);

// While this thread is confined, it writes nothing, and reads only the library and the fonts of the program
// whose files are in `home`, whatever the grants. NULL ends that. Returns what was given before.
const char *grants_confine(const char *home);
bool grants_are_confined(void);

// A guest is code that came in a link. While this thread has one, it reads only the scripts and the fonts of
// the program whose files are in `home`, and replaces only what -o names, whatever the grants. NULL ends
// that.
void grants_admit_guest(const char *home);
bool grants_have_guest(void);
// Refuses a guest a file that exists.
bool grants_check_replace(const char *resolved, Error *error);
