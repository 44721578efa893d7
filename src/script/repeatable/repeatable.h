// Replaces the parts of Lua's library whose results change from run to run, or from processor to processor.
#pragma once

#include <lua.h>

// pairs and next visit numbers, then strings, then booleans, each in rising order, then other keys by age.
void repeatable_install_pairs(lua_State *L);
// table.sort keeps ties in their order.
void repeatable_install_sort(lua_State *L);
// math.random starts from a fixed seed; `^`, math.sin and its kin give the same bits everywhere.
void repeatable_install_math(lua_State *L);
void repeatable_install_old_math(lua_State *L); // into the table on top of the stack
// Raises an error if the value is a float so large that it may have been rounded.
void repeatable_check_seed(lua_State *L, int index, const char *name);
// A Lua function: gives the state of math.random as a string, and then sets it to its argument, if any.
int repeatable_random_state(lua_State *L);
