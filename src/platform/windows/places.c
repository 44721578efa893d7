#include "platform/places.h"

#include <string.h>

#include "platform/windows/console.h"
#include "platform/windows/system.h"

#include <shlobj.h>

static bool known_folder(const KNOWNFOLDERID *which, char *folder) {
    wchar_t *wide = NULL;
    bool found =
        SHGetKnownFolderPath(which, KF_FLAG_DONT_VERIFY, NULL, &wide) == S_OK && path_from_wide(wide, folder);
    CoTaskMemFree(wide);
    return found;
}

static bool named_by(const wchar_t *variable, char *folder) {
    WidePath wide;
    DWORD length = GetEnvironmentVariableW(variable, wide.text, PATH_SIZE);
    return length > 0 && length < PATH_SIZE && path_from_wide(wide.text, folder) &&
           path_root_length(folder) > 0;
}

bool places_home(char *folder) {
    return named_by(L"USERPROFILE", folder) || known_folder(&FOLDERID_Profile, folder);
}

bool places_settings(char *folder) {
    return named_by(L"XDG_CONFIG_HOME", folder) || named_by(L"APPDATA", folder) ||
           known_folder(&FOLDERID_RoamingAppData, folder);
}

bool places_program(char *folder) {
    WidePath wide;
    DWORD length = GetModuleFileNameW(NULL, wide.text, PATH_SIZE);
    if (length == 0 || length >= PATH_SIZE || !path_from_wide(wide.text, folder)) return false;
    strrchr(folder, '/')[1] = '\0';
    return true;
}

// The desktop starts a program in its own folder or one of Windows', where users neither look nor may write.
bool places_output(char *folder) {
    char documents[PATH_SIZE];
    return console_was_left() && known_folder(&FOLDERID_Documents, documents) &&
           snprintf(folder, PATH_SIZE, "%s/noisebox/out", documents) < PATH_SIZE;
}
