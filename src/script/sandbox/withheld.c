#include "script/sandbox/withheld.h"

#include <stdio.h>
#include <string.h>

#include "base/limits.h"
#include "files/grants.h"

static const struct {
    const char *name, *reason;
} WITHHELD[] = {
    {"io", "--trust would, and nb.read and nb.write work without it"},
    {"os", "--trust would, and nb.clock tells the time without it"},
    {"debug", "it could undo the limits"},
    {"package", "require finds Lua modules beside the script"},
    {"loadfile", "dofile and require load Lua source"},
    // Other Luas have these.
    {"arg"},
    {"bit"},
    {"bit32"},
    {"getfenv"},
    {"jit"},
    {"loadstring"},
    {"setfenv"},
    {"unpack"},
};

static int find(const char *name) {
    for (int i = 0; i < COUNT_OF(WITHHELD); i++)
        if (strcmp(name, WITHHELD[i].name) == 0) return i;
    return -1;
}

bool withheld_has(const char *name) { return find(name) >= 0; }

void withheld_explain(lua_State *L) {
    if (lua_type(L, -1) != LUA_TSTRING) return;
    const char *message = lua_tostring(L, -1), *use = strstr(message, " a nil value (");
    char name[16];
    if (!use || strchr(use, ';') || sscanf(use, "%*[^']'%15[^']", name) != 1) return;
    int found = find(name);
    if (found < 0 || !WITHHELD[found].reason) return;
    if (grants_are_confined())
        lua_pushfstring(L, "%s; an answer cannot use '%s'", message, name);
    else
        lua_pushfstring(L, "%s; the sandbox does not allow '%s'; %s", message, name, WITHHELD[found].reason);
    lua_replace(L, -2);
}
