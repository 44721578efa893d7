// A second Lua state, the guest, for code that must not reach the state that runs it, the host. They share no
// object: values are copied across, and a function crosses as a proxy that calls it where it lives. Both run
// on one thread. While a call into the guest lasts, files are out of reach, and the guest's allowances of
// processor time and memory apply.
#pragma once

#include "base/cancel.h"
#include "bind/core/bind.h"
#include "script/errors/blame.h"

typedef enum { SIDE_HOST, SIDE_GUEST } Side;

static inline Side other_side(Side side) { return side == SIDE_HOST ? SIDE_GUEST : SIDE_HOST; }

typedef struct {
    lua_State *guest;      // NULL once it is closed
    lua_State *entries[2]; // for each side, the coroutine that is waiting for the other
    int depth;             // of calls into the guest
    lua_CFunction open_native;
    lua_CFunction proxy; // its upvalues are the handle, the side on which the function lives, and its number
    double seconds_left, bytes_left;
    CancelReason stopped_by; // the allowance that ran out
    Place stopped_at;
} Isolate;

// Each side keeps a ledger in its registry, under the isolate's address.
enum {
    LEDGER_HANDLE = 1, // a userdata whose address is the Isolate
    LEDGER_EXPORTS,    // this side's functions and objects by number, and their numbers by them
    LEDGER_IMPORTS,    // what stands here for each of the other side's, likewise
    LEDGER_ERROR,      // in the host's: the last message that the guest raised
};

typedef struct {
    Isolate *isolate;
    lua_State *source;
    Side source_side;
    int first, count; // on the source's stack
} Transfer;

// Pushes copies of the values. Errors are raised in `target` alone, and may leave more on the source's stack.
void isolate_copy(lua_State *target, const Transfer *transfer);
